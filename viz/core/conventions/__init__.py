"""Courses' conventions: following a book's, and finding those that give a printed number."""
