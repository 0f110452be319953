"""Finding lesson files, reading them, and saying what is wrong with one."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..core.facts import PLACEHOLDER
from ..core.language import LANGUAGES, _, language
from ..core.link import Link
from ..topics import TOPICS, topic_of
from .links import LessonError, leads_to

BUILT_IN = Path(__file__).parent
EXERCISES = BUILT_IN / "exercises"  # Published ones, each a lesson with a single stop.
FOLDER_VARIABLE = "SPLITSTEP_LESSONS"
TEXTS = ("look", "question", "answer")
# A pair of braces, or else a lone one with the word that it touches.
BRACES = re.compile(r"\{\s*(?P<first>\w*)[^{}]*\}|\{[\w:@]*|[\w:@]*\}")

Words = dict[str, str]  # by language


@dataclass(frozen=True)
class Stop:
    page: str
    query: Link
    texts: dict[str, Words]  # by the names in TEXTS
    then: int | None  # the step that goes with the answer
    hide: bool  # whether the step's own result waits for the answer
    slips: list[str]  # what is wrong with it, though it opens


@dataclass(frozen=True)
class Lesson:
    name: str
    title: Words
    summary: Words
    stops: tuple[Stop, ...]
    thumbnail: Path  # which need not exist
    is_exercise: bool


def spoken(words: Words) -> str:
    """In the visitor's language, or else in English, or else in whichever there is."""
    return words.get(language.get()) or words.get("en") or next(iter(words.values()), "")


def lesson_files() -> dict[str, Path]:
    """By name, in order. A leading number only sorts, and a lecturer's file replaces ours."""
    folders = [BUILT_IN, EXERCISES, *filter(None, [_own_folder()])]
    return {
        re.sub(r"^\d+-(?=.)", "", path.stem): path
        for folder in folders
        for path in sorted(folder.glob("*.toml"))
    }


def all_lessons() -> tuple[list[Lesson], list[str]]:
    """The lessons that can be used, and a message for each that cannot, and for each slip."""
    lessons, problems = [], []
    if (folder := _own_folder()) and not folder.is_dir():
        problems.append(_("{variable} does not name a folder.").format(variable=FOLDER_VARIABLE))
    for name, path in lesson_files().items():
        try:
            lessons.append(_read(name, path))
        except LessonError as error:
            problems.append(str(error))
        else:
            problems += (slip for stop in lessons[-1].stops for slip in stop.slips)
    return lessons, problems


def load_lesson(name: str) -> Lesson:
    """Read anew each time, so that an edit shows without a restart."""
    if path := lesson_files().get(name):
        return _read(name, path)
    raise LessonError(_("There is no lesson called “{name}” here.").format(name=name[:60]))


def _own_folder() -> Path | None:
    named = os.environ.get(FOLDER_VARIABLE)
    return Path(named).expanduser() if named else None


def _read(name: str, path: Path) -> Lesson:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _check_keys(content, needed=("title", "stop"), optional=("summary",))
        if not isinstance(content["stop"], list):
            raise LessonError(_("Each stop must begin with a line [[stop]]."))
        stops = tuple(_numbered_stop(path, *each) for each in enumerate(content["stop"], 1))
        thumbnail = path.parent / "thumbnails" / f"{name}.webp"
        words = _words(content, "title"), _words(content, "summary")
        return Lesson(name, *words, stops, thumbnail, path.parent == EXERCISES)
    except (OSError, UnicodeDecodeError):
        problem = _("It cannot be read as UTF-8 text.")
    except (tomllib.TOMLDecodeError, LessonError) as error:
        problem = str(error)
    text = _("The lesson file {file} cannot be used. {problem}")
    raise LessonError(text.format(file=path.name, problem=problem))


def _numbered_stop(path: Path, number: int, entry: Any) -> Stop:
    text = _("Stop {number}: {problem}")
    try:
        stop = _stop(entry, path.parent)
    except LessonError as error:
        raise LessonError(text.format(number=number, problem=error)) from None
    slips = [f"{path.name} · {text.format(number=number, problem=slip)}" for slip in stop.slips]
    return replace(stop, slips=slips)


def _stop(entry: Any, folder: Path) -> Stop:
    if not isinstance(entry, dict):
        raise LessonError(_("Each stop must begin with a line [[stop]]."))
    _check_keys(
        entry, needed=("link", "look"), optional=("question", "answer", "then", "hide", "table")
    )
    texts = {key: _words(entry, key) for key in TEXTS}
    slips = [slip for words in texts.values() for text in words.values() for slip in _slips(text)]
    then, hide = entry.get("then"), entry.get("hide", False)
    if not isinstance(hide, bool) or not (then is None or (type(then) is int and then >= 0)):
        raise LessonError(_("“then” takes a step’s number, and “hide” takes true or false."))
    if (hide or then is not None) and not texts["answer"]:
        raise LessonError(_("“{key}” is missing.").format(key="answer"))
    table = folder / str(entry["table"]) if "table" in entry else None
    page, query, in_link = leads_to(str(entry["link"]), table)
    return Stop(page, query, texts, then, hide, list(dict.fromkeys(in_link + slips)))


def _slips(text: str) -> Iterator[str]:
    """Facts that are written wrongly. A set, such as {sunny, rainy}, is plain text."""
    facts = {name for page in TOPICS for name in topic_of(page).facts}
    for found in PLACEHOLDER.finditer(text):
        if found["name"] not in facts:
            raise LessonError(_("{fact} is not a known fact.").format(fact=found[0]))
    for found in BRACES.finditer(PLACEHOLDER.sub(" ", text)):
        if found["first"] is None or found["first"] in facts:
            problem = _("“{text}” is shown as it stands. A fact is written like {example}.")
            yield problem.format(text=found[0][:60], example="{gain:outlook@2}")


def _check_keys(entry: dict[str, Any], needed: tuple[str, ...], optional: tuple[str, ...]) -> None:
    for key in entry:
        if key not in (*needed, *optional):
            text = _("“{key}” is not one of: {keys}.")
            raise LessonError(text.format(key=key, keys=", ".join((*needed, *optional))))
    for key in needed:
        if not entry.get(key):
            raise LessonError(_("“{key}” is missing.").format(key=key))


def _words(entry: dict[str, Any], key: str) -> Words:
    words = entry.get(key, {})
    if isinstance(words, str):
        return {"en": words} if words else {}
    if isinstance(words, dict) and all(
        code in LANGUAGES and isinstance(text, str) for code, text in words.items()
    ):
        return words
    text = _("“{key}” takes a text in quotes, or one for each language: {languages}.")
    raise LessonError(text.format(key=key, languages=", ".join(LANGUAGES)))
