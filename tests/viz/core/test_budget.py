import threading

import numpy as np
import pandas as pd
import pytest

from algorithms import progress
from data import TableError
from data.table import Table
from viz.core import budget, cache
from viz.core.cache import MB, remembered
from viz.core.sizes import size_of
from viz.core.tables import upload
from viz.core.tables.source import Source
from viz.core.tables.task import CannotRunError, Task
from viz.core.tables.upload import Upload
from viz.linear import run as linear
from viz.play import play
from viz.trees import run as trees


@pytest.fixture
def small(monkeypatch):
    """A budget of 20 MB, half of it for tables."""
    monkeypatch.setattr(cache, "shared", cache.Cache(20 * MB))
    monkeypatch.setattr(budget, "_tables", {})
    monkeypatch.setattr(budget, "TABLE_BYTES", 10 * MB)
    monkeypatch.setattr(budget, "RUN_BYTES", 10 * MB)


def table(rows, features, classes=2):
    frame = pd.DataFrame(np.zeros((rows, features), np.int8)).add_prefix("q")
    target = pd.Categorical.from_codes(np.arange(rows) % classes, [f"c{k}" for k in range(classes)])
    return Table(frame.assign(y=target), (), "y")


def file_of(megabytes):
    return Upload("file", bytes(megabytes * MB - 1000))


def test_tables_are_counted_for_as_long_as_they_exist(small):
    first, second = file_of(6), file_of(6)
    budget.admit(first)
    budget.admit(first, None)
    with pytest.raises(TableError, match=r"needs 6 MB .* has 4 MB left"):
        budget.admit(second)
    del first
    budget.admit(second)
    assert cache.shared.room // MB == 14


def test_a_table_that_only_the_cache_holds_makes_way(small):
    budget.admit(remembered("run", lambda: [file_of(6)])[0])
    budget.admit(file_of(6))


def test_tables_and_runs_push_the_cache_aside(small):
    for key in "abcd":
        remembered(key, lambda: bytes(4 * MB))
    budget.admit(own := file_of(5))
    with budget.working(6 * MB):
        assert [key for key in "dcb" if remembered(key, lambda: None)] == ["d", "c"]
    assert own


def test_a_run_waits_until_there_is_room(small):
    events, waiting = [], threading.Event()

    def second():
        progress.watcher.set(lambda done: waiting.set())
        with budget.working(8 * MB):
            events.append("second")

    budget.admit(own := file_of(8))
    with budget.working(8 * MB):
        (other := threading.Thread(target=second)).start()
        assert waiting.wait(60)
        events.append("first")
    other.join()
    assert (events, own.name) == (["first", "second"], "file")


def test_a_run_within_a_board_does_not_wait_for_that_boards_share(small):
    budget.admit(own := file_of(8))
    with cache.shared.reserved(6 * MB):
        with budget.working(10 * MB):
            assert cache.shared.room // MB == 2
        assert cache.shared.room // MB == 6
    assert (cache.shared.room // MB, own.name) == (12, "file")


def test_reading_a_file_is_counted_while_it_lasts(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Cache(100 * MB))
    monkeypatch.setattr(upload, "read_table", lambda content: cache.shared.room // MB)
    assert file_of(2).read({}).table == 100 - 30 - 2 * 10
    assert cache.shared.room == 100 * MB


def test_a_run_that_outgrows_its_estimate_is_stopped(small, monkeypatch):
    monkeypatch.setattr(budget, "CHECK_SECONDS", 0)
    monkeypatch.setattr(budget, "_in_use", iter(range(0, 99 * MB, 3 * MB)).__next__)
    settings = play("/tree?data=weather&depth=0").settings
    with pytest.raises(CannotRunError, match="had used 12 MB"):
        trees.grow_tree(settings.like(settings, depth=None))
    assert cache.shared.room == 20 * MB


def test_shared_arrays_and_counted_tables_are_not_counted_again():
    rows, source = np.zeros(MB // 8), Source("t", table(MB // 4, 7))
    assert size_of([{"X": rows[:], "y": np.zeros(MB // 80)} for _ in range(100)]) // MB == 11
    assert (size_of([source]) // MB, size_of([source], [id(source)]) // MB) == (2, 0)


def test_a_task_does_not_copy_its_table():
    source = Source("t", table(10, 3))
    X = Task(source, "y", ("q0", "q1", "q2")).X
    assert np.shares_memory(X["q1"].to_numpy(), source.table.frame["q1"].to_numpy())


@pytest.mark.parametrize(
    ("link", "shape", "cause"),
    [
        ("/", (200_000, 101), "There are 101 features, and with 200000 rows at most 100"),
        # 150,000,000 / (140,000 × 20) = 53.6
        ("/", (200_000, 20, 100), "Each of the 100 classes .* at most 53"),
        # 8 × (200,000 × 20 + 140,000 × (20 + 4 × 20 + 9 × 100)) bytes
        ("/tree", (200_000, 20, 100), "about 1099 MB"),
        ("/compare", (200_000, 20, 100), "about 1099 MB"),
        ("/boosting", (200_000, 20, 100), "about 1099 MB"),
        ("/tree", (200_000, 20, 60), "20 features, on 140000 rows of 60 classes"),
    ],
)
def test_what_is_too_large_is_refused_before_it_is_encoded(link, shape, cause, monkeypatch):
    monkeypatch.delattr(linear, "encode")
    monkeypatch.delattr(trees.trees, "encode")
    with pytest.raises(CannotRunError, match=cause):
        play(link, table(*shape))


@pytest.mark.parametrize("pruning", ["none", "validation", "reduced-error", "cost-complexity"])
def test_huge_targets_work_unless_their_differences_overflow(pruning):
    link, x = f"/tree?pruning={pruning}&numbers=y", np.arange(12) % 5
    y = np.linspace(1.6e308, 1.7e308, 12)
    assert play(link, Table(pd.DataFrame({"x": x, "y": y}), (), "y")).report()
    with pytest.raises(CannotRunError, match="too large to subtract"):
        play(link, Table(pd.DataFrame({"x": x, "y": y * np.tile([1, -1], 6)}), (), "y"))
