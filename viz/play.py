"""From a link and a table to a board, with no screen.

>>> scene = play("/tree?data=weather")
>>> scene.settings.algorithm, scene.board["run"]["steps"]
('id3', 8)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from data.table import Table

from .core.board import Json
from .core.language import speaking
from .core.link import complaints, parse, position_in
from .core.settings import Notice
from .core.tables.settings import UPLOAD, TableSettings
from .core.tables.source import Source
from .core.tinkering.boards import board_of, notices_of
from .core.topic import Export
from .lessons import stops
from .topics import TOPICS, topic_of


@dataclass(frozen=True)
class Scene:
    """All that a page shows for one link, in the link's language."""

    settings: Any
    run: Any  # None for a blank sheet to draw on
    board: Json
    notices: list[Notice]
    lesson: Json | None  # the words of its bar
    report: Callable[[], list[str | Json]]  # This and the exports are made when called.
    exports: dict[Export, Callable[[], str | bytes]]


def play(link: str, table: Table | None = None, name: str = "table") -> Scene:
    """A `table` takes the place of the link's. CannotRunError says why there is no board."""
    page, query = parse(link)
    language = speaking(TableSettings.lang.found_in(query) or "en")
    if table is not None:
        query["data"] = UPLOAD
    if stops.names_only_a_stop(query):
        page, query = stops.destination(query) or (page, query)
    if page not in TOPICS:
        raise ValueError(f"{link!r} leads to no board. The pages that have one: {list(TOPICS)}.")

    @language
    def scene() -> Scene:
        kind, own = topic_of(page), {UPLOAD: Source(name, table)} if table else {}
        settings = kind.settings_class(kind.settings_class.link_in(query), own)
        topic = kind(settings.resolve())
        settings.report_idle()
        board = board_of(topic, position_in(query))
        lesson, problems = stops.bar(page, settings.link, topic)
        said = [*complaints(query, settings.declared), *problems]
        notices = [*map(Notice, said), *settings.notices, *notices_of(topic)]
        if not topic.has_run:
            return Scene(settings, None, board, notices, lesson, list, {})
        report = language(lambda: list(topic.report(topic.run)))
        return Scene(settings, topic.run, board, notices, lesson, report, topic.files())

    return scene()
