"""Everything on the screen: from a trace to a board, and from a board to the player."""

from .siblings import import_siblings_from

if parent := __name__.rpartition(".")[0]:
    import_siblings_from(parent)
