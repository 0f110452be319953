"""Ways to make a grown tree smaller. Each leaves the tree as it is, and returns a new one."""
