"""Checking an answer, making a problem, and homework for a class."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

from viz.exercise import exercise

from .measure import Line, duration, ratio_line

ROOT = Path(__file__).resolve().parents[1]
LINKS = ("/tree", "/", "/boosting")
SEEDS, STUDENTS = range(1, 41), 200


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float = 0


def lines() -> Iterator[Line]:
    for link in LINKS:
        exercise(link, seed=0)  # It loads the topic.
        checks = [_cost(_hardest_check(link, seed)) for seed in SEEDS]
        problems = [_cost(partial(exercise, link, seed=f"new {seed}")) for seed in SEEDS]
        yield _line(f"Checking an answer on `{link}`, 95th percentile", _slow(checks), 0.05)
        yield _line(f"A new problem on `{link}`, 95th percentile", _slow(problems), 0.3)
        few, many = _homework(link, STUDENTS // 10), _homework(link, STUDENTS)
        yield _line(f"Homework on `{link}` for {STUDENTS} students", many, 60)
        peak = f"{many.megabytes:.0f} MB"
        yield Line("Its peak of memory", peak, "", peak, "≤ 500 MB", many.megabytes <= 500)
        yield ratio_line("The same, against a tenth of the students", many.seconds, few.seconds, 12)


def _hardest_check(link: str, seed: int) -> Callable[[], object]:
    """The last number, wrong in no known way after an earlier error, so every slip is tried."""
    task = exercise(link, seed=seed)
    *earlier, last = (each for each in task.questions if not each.options)
    answers = {each.key: each.value for each in earlier}
    answers |= {each.key: np.add(each.value, 7.654) for each in (earlier[-1], last)}
    return partial(task.check, answers)


def _cost(work: Callable[[], object]) -> Cost:
    start, processor = time.perf_counter(), time.process_time()
    work()
    return Cost(time.perf_counter() - start, time.process_time() - processor)


def _slow(costs: list[Cost]) -> Cost:
    return Cost(*np.percentile(costs, 95, axis=0))


def _homework(link: str, students: int) -> Cost:
    """The whole command, with its start."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, str(ROOT), "homework", link, "--students", str(students)]
        start, processor, peak = time.perf_counter(), 0.0, 0
        process = psutil.Popen([*command, "-o", folder], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                processor = sum(process.cpu_times()[:2])
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return Cost(time.perf_counter() - start, processor, peak / 1e6)


def _line(what: str, cost: Cost, most: float) -> Line:
    ours = f"{duration(cost.seconds)} ({duration(cost.processor)} of processor time)"
    return Line(what, ours, "", duration(cost.seconds), f"≤ {most:g} s", cost.seconds <= most)
