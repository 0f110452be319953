"""The examples in the source run.

pytest's own collector would import a second copy of each module, named after the clone's folder.
"""

import doctest
from importlib import import_module

import pytest

from tests.conftest import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("algorithms", "data", "viz")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples_run(name):
    results = doctest.testmod(import_module(name), verbose=False, optionflags=doctest.ELLIPSIS)
    assert results.attempted
    assert not results.failed
