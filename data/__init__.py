"""Tables in: files, built-in samples and generated points."""

from .builtin import load_sample
from .messages import TableError
from .reading import read_table

__all__ = ["TableError", "load_sample", "read_table"]
