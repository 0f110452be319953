"""Which file the end of a name asks for."""

from pathlib import Path
from typing import Any

from ..core.language import _
from ..core.script import TABLE_FILE
from ..core.topic import Topic
from .markdown import markdown
from .offline import offline
from .printable import printable
from .solution import solution_of
from .steps import Steps
from .still import still_svg

Files = dict[Path, str | bytes]


def from_board(
    name: str, topic: Topic[Any, Any], steps: Steps, hiding: bool = False
) -> tuple[str, str]:
    """The offline player or the worked solution, and a note of what it leaves out."""
    if not name.endswith((".md", "solution.html")):
        return offline(topic, steps, hiding=hiding), steps.left_out()
    solution = solution_of(topic, steps)
    return markdown(solution) if name.endswith(".md") else printable(topic, solution), solution.note


def files_for(path: Path, topic: Topic[Any, Any], steps: Steps) -> tuple[Files, list[str]]:
    """The file and any that it needs beside it, with notes. Raises ValueError for a wrong name."""
    name, suffix = path.name.lower(), path.suffix.lower()
    if suffix in (".html", ".md"):
        text, note = from_board(name, topic, steps)
        return {path: text}, [note] if note else []
    makers = {each.file_name.rpartition("}")[2].lstrip("_"): m for each, m in topic.files().items()}
    table = makers.pop(TABLE_FILE, None)
    by_suffix = (ending for ending in makers if suffix and ending.endswith(suffix))
    if ending := next(filter(name.endswith, makers), None) or next(by_suffix, None):
        files: Files = {path: makers[ending]()}
        if suffix != ".py" or not table:
            return files, []
        return _with_table(files, path.with_name(TABLE_FILE), table())
    picture = still_svg(topic)
    if suffix == ".svg" and picture:
        return {path: picture}, []
    known = {".html", ".md", *[".svg"] * bool(picture), *(Path(f"_{e}").suffix for e in makers)}
    text = _("This run cannot be saved as “{name}”. End the name with one of: {endings}.")
    raise ValueError(text.format(name=path.name, endings=", ".join(sorted(known))))


def _with_table(files: Files, path: Path, table: str | bytes) -> tuple[Files, list[str]]:
    """The user did not name this file, so another of that name is not replaced."""
    if path.exists() and path.read_bytes() != table:
        text = _(
            "The script reads its table from {file}, which already holds another. Move that file, "
            "or save in another folder."
        )
        raise ValueError(text.format(file=path))
    return files | {path: table}, [_("The script reads its table from {file}.").format(file=path)]
