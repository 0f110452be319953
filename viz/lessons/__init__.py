"""Lessons: small TOML files of links and words. docs/reference/lessons.md has the format."""
