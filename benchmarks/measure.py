"""One line of the table, and timing two things side by side."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Line(NamedTuple):
    what: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def ratio_line(what: str, ours: float, baseline: float, most: float) -> Line:
    ratio = ours / baseline
    return Line(
        what, duration(ours), duration(baseline), f"{ratio:.2f}×", f"≤ {most}×", ratio <= most
    )


def side_by_side(
    ours: Callable[[], object], baseline: Callable[[], object], times: int = 3
) -> tuple[float, float]:
    """The median seconds of each, taken in turns so that both meet the same machine."""
    seconds: tuple[list[float], list[float]] = [], []
    for _ in range(times):
        for work, kept in zip((ours, baseline), seconds, strict=True):
            start = time.perf_counter()
            work()
            kept.append(time.perf_counter() - start)
    return statistics.median(seconds[0]), statistics.median(seconds[1])
