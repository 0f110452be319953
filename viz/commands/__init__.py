"""The commands that `__main__.py` lists, and how they all report."""

import sys
import time
from collections.abc import Callable

from algorithms import progress

QUIET_SECONDS = 2.0  # between two lines of progress, and before the first


def run(name: str, work: Callable[[], None]) -> int:
    """Do a command's work, with progress and any error on stderr, and give the exit code."""
    start = last = time.monotonic()

    def watch(done: float) -> None:
        nonlocal last
        if (now := time.monotonic()) - last >= QUIET_SECONDS:
            last, share = now, f", {min(done, 1):.0%} of this stage" if done else ""
            print(f"{name}: working for {now - start:.0f} s{share}", file=sys.stderr)

    watching = progress.watcher.set(watch)
    try:
        work()
    except (ValueError, OSError) as error:
        print(f"{name}: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        progress.watcher.reset(watching)
    return 0
