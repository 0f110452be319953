"""To be written."""

from .screen import Screen


def show(screen: Screen) -> None:
    """Show it."""
