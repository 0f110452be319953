"""A problem for each student of a class, the files that set it, and the marking of the answers."""
