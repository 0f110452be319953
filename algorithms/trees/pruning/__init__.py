"""Ways to make a grown tree smaller. Each leaves the tree as it is, and returns a new one."""

# The methods that judge a tree on rows that it did not grow on.
NEEDS_VALIDATION = ("validation", "reduced-error")
