"""Thin scikit-learn faces over the learning functions."""
