"""The Forest page: bagging and random forests."""
