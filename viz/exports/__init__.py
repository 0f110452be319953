"""The exports that are made from any board: the offline player, the solution and a still."""
