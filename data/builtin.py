"""Built-in tables by name, whether stored or generated."""

from .generators import GENERATORS
from .messages import Message, TableError
from .samples import SAMPLES
from .table import Table


def load_sample(name: str) -> Table:
    """A fresh copy of a sample, or a generator's points at its default settings.

    >>> table = load_sample("job-offers")
    >>> table.frame.shape, table.target
    ((10, 3), 'offer')
    """
    known = SAMPLES | GENERATORS
    if name not in known:
        raise TableError(
            Message(
                "There is no sample called “{name}”. Choose one of: {names}.",
                name=name,
                names=", ".join(known),
            )
        )
    return known[name].load()
