"""Lessons: small TOML files of links and words. `docs/teaching.md` describes the format."""
