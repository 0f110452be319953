"""From bytes to text, in whichever encoding it was saved.

General-purpose detectors misread short Chinese files. Here there are only a few candidates, and
each is scored by how much of its reading consists of characters in everyday use.
"""

import codecs
import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from statistics import fmean

from .messages import Message, TableError
from .table import Question

ENCODINGS = (
    "UTF-8",
    "GB18030",
    "Big5",
    "Windows-1252",
    "UTF-16",
    "UTF-16LE",
    "UTF-16BE",
    "UTF-32",
    "Shift_JIS",
    "EUC-KR",
    "Windows-1250",
    "Windows-1251",
)

_MARKS = {  # The UTF-32 marks come first, since one of them begins with a UTF-16 mark.
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x20)])
_CHARACTER_SETS = re.compile(
    r"utf-(8|16|32).*|ascii|cp\d+|iso8859.*|gb.*|big5.*|euc.*|shift.*|koi8.*|mac.*"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WESTERN = re.compile(r"[À-ÿŒœŠšŽž€£¥°µ²³±½¼ºª§©®™«»¿¡´·–—‘’“”„…\xa0]{1,3}")
_RUNS_SCORED = 2_000
_LEAST_SCORE = 0.4
_CLOSE_SCORE = 0.15

# Ranges of two-byte codes: punctuation and the everyday characters, then the rarer ones.
_GB2312_USE = {(0xA1A1, 0xA3FE): 1.0, (0xB0A1, 0xD7FE): 1.0, (0xD8A1, 0xF7FE): 0.5}
_BIG5_USE = {(0xA140, 0xC67E): 1.0, (0xC940, 0xF9D5): 0.2}


def decode(
    content: bytes, given: str | None, notes: list[Message]
) -> tuple[str, str, tuple[Question, ...]]:
    """The text, its encoding, and a question if another would do as well.

    The text has no byte-order marks, and its lines end in a line feed.
    """
    encodings = _likely_encodings(content) if given is None else [given]
    encoding = encodings[0]
    codec = _codec(encoding)
    if (marked := _marked(content)) and not codec.startswith(marked.lower()):
        raise TableError(
            Message(
                "The file is marked as {marked}, so it cannot be read as {encoding}.",
                marked=marked,
                encoding=encoding,
            )
        )
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        raise TableError(
            Message(
                "Line {line} is not valid {encoding} text: the file is damaged, or mixes "
                "encodings. Save it again as “CSV UTF-8”.",
                line=content[: error.start].decode(codec, "replace").count("\n") + 1,
                encoding=encoding,
            )
        ) from error
    text = text.replace("\ufeff", "").rstrip("\x1a")  # DOS ends a file with Ctrl-Z.
    suspect = any(byte in content for byte in _CONTROL_BYTES)
    if suspect and (control := _CONTROL.search(text)):
        raise TableError(
            Message(
                "Line {line} holds a control character, so this is not a plain text file. Open "
                "it in the program that made it and save it as “CSV UTF-8”.",
                line=text.count("\n", 0, control.start()) + 1,
            )
        )
    if encoding != "UTF-8" and given is None:
        notes.append(Message("The text is read as {encoding}.", encoding=encoding))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, encoding, (_question(content, encodings),) if len(encodings) > 1 else ()


def _codec(encoding: str) -> str:
    """Python's name for it. Windows adds characters to Big5 and Shift_JIS."""
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        name = ""
    if not _CHARACTER_SETS.fullmatch(name):
        raise TableError(
            Message(
                "“{encoding}” is not a known encoding. Choose one of: {names}.",
                encoding=encoding,
                names=", ".join(ENCODINGS),
            )
        )
    return {"big5": "cp950", "shift_jis": "cp932", "utf-8-sig": "utf-8"}.get(name, name)


def _question(content: bytes, encodings: list[str]) -> Question:
    answers = []
    for encoding in encodings:
        runs = islice(_NOT_ASCII.finditer(content.decode(_codec(encoding))), 3)
        words = " ".join(run[0][:8] for run in runs)
        answers.append((encoding, Message("{text} ({encoding})", text=words, encoding=encoding)))
    return Question("encoding", Message("Which of these is the file's text?"), tuple(answers))


def _marked(content: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), None)


def _likely_encodings(content: bytes) -> list[str]:
    """The best guess, and then any that come close."""
    if marked := _marked(content):
        return [marked]
    if b"\0" in content:
        return [_unmarked_utf16(content)]
    if content.isascii() or _is_mostly_utf8(content):
        return ["UTF-8"]
    scores = {  # A tie goes to the earlier.
        "GB18030": _score(content, "gb18030", partial(_chinese, "gb2312", _GB2312_USE)),
        "Windows-1252": _score(content, "cp1252", _western),
        "Big5": _score(content, "cp950", partial(_chinese, "cp950", _BIG5_USE)),
    }
    ranked = sorted(scores, key=lambda encoding: -scores[encoding])
    if (best := scores[ranked[0]]) < _LEAST_SCORE:
        raise _not_text()
    return [encoding for encoding in ranked if scores[encoding] >= best - _CLOSE_SCORE]


def _unmarked_utf16(content: bytes) -> str:
    """Only in the right byte order does the text have line ends."""
    for encoding in ("UTF-16LE", "UTF-16BE"):
        text = content.decode(encoding, "replace")
        if "\ufffd" not in text and ("\n" in text or "\r" in text):
            return encoding
    raise _not_text()


def _is_mostly_utf8(content: bytes) -> bool:
    """True of damaged UTF-8 as well, which must be refused rather than read as something else."""
    text = content.decode("utf-8", "replace")
    if "\ufffd" not in text:
        return True
    faults = text.count("\ufffd") - content.count("\ufffd".encode())
    return faults == 0 or len(text) - len(text.encode("ascii", "ignore")) >= 5 * faults


def _score(content: bytes, codec: str, usual: Callable[[str, int], float]) -> float:
    """The mean of `usual` over the stretches that are not ASCII, or 0 if decoding fails."""
    try:
        text = content.decode(codec)
    except UnicodeDecodeError:
        return 0
    scores = []
    for run in _NOT_ASCII.finditer(text):
        beside = text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]
        scores.append(usual(run[0][:20], sum(map(str.isalpha, beside))))
        if len(scores) == _RUNS_SCORED:
            break
    return fmean(scores)


def _western(run: str, letters_beside: int) -> float:
    """Accents come one or two at a time, within words."""
    return float(bool(_WESTERN.fullmatch(run)) and (len(run) == 1 or letters_beside > 0))


def _chinese(codec: str, use: dict[tuple[int, int], float], run: str, letters_beside: int) -> float:
    """Chinese is mostly everyday characters, and seldom a single one inside a Latin word."""
    if len(run) == 1 and letters_beside == 2 and run.isalpha():
        return 0
    codes = [int.from_bytes(character.encode(codec, "ignore")) for character in run]
    return fmean(
        sum(weight for (low, high), weight in use.items() if low <= code <= high) for code in codes
    )


def _not_text() -> TableError:
    return TableError(
        Message(
            "This is not a text file, or its encoding is not one that Splitstep knows. Open it "
            "in the program that made it and save it as “CSV UTF-8”."
        )
    )
