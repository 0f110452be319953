"""Files as people really save them, through every page."""

import re

import pytest

from tests.boards import payload, uploaded
from tests.conftest import ROOT

FOLDER = ROOT.parent / "shared" / "tables"
ABSENT = pytest.mark.skip(
    reason="the saved tables are not beside the checkout, in ../shared/tables"
)
FILES = [
    path for path in sorted(FOLDER.glob("*")) if path.name not in ("README.md", "expected.json")
]


@pytest.mark.parametrize(
    "path", FILES or [pytest.param(None, marks=ABSENT)], ids=lambda path: path and path.name
)
@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("", {}),
        ("tree", {"algorithm": "cart", "pruning": "cost-complexity", "row": 1}),
        ("compare", {}),
        ("boosting", {}),
    ],
    ids=["linear", "tree", "compare", "boosting"],
)
def test_a_picture_or_a_clear_message(page, query, path):
    sent = payload(uploaded(page, path.read_bytes(), **query))
    if sent["board"]:
        assert not re.search(r'"[^"]*(\bnan\b|\binf\b|np\.(int|float))[^"]*"', sent["board"])
    else:
        assert any(
            notice["tone"] == "error" and len(notice["text"]) > 30 for notice in sent["notices"]
        )
