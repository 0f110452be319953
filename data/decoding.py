"""From bytes to text, in whichever encoding it was saved."""

import codecs
import re

import chardet

from .messages import Message, Notes

ENCODINGS = (
    *("UTF-8", "GB18030", "Big5", "Windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"),
    *("Shift_JIS", "EUC-KR", "Windows-1250", "Windows-1251", "Windows-1254"),
)
_NAMES = {codecs.lookup(name).name: name for name in ENCODINGS if name[:3] in ("UTF", "Win", "GB1")}
_NAMES |= {"ascii": "UTF-8", "utf-8-sig": "UTF-8"}  # These are chardet's names for ours.
_NAMES |= {"big5hkscs": "Big5", "cp932": "Shift_JIS", "cp949": "EUC-KR"}
_CHARACTER_SETS = r"utf-(8|16|32).*|ascii|cp\d+|(iso8859|gb|big5|euc|shift|koi8|mac).*"
_CONTROLS = [*map(chr, range(0x09)), *map(chr, range(0x0E, 0x20))]
_ACCENTED = re.compile(rb"[A-Za-z]{0,9}[\x80-\xff][@-\xff]{0,16}")
_SAMPLE = 200_000
_CLOSE = 0.03  # A word or two give confidences of about this size.
_NOT_TEXT = Message(
    "This is not a text file, or its encoding is not one that Splitstep knows. Open it "
    "in the program that made it and save it as “CSV UTF-8”."
)


def decode(content: bytes, given: str | None, notes: Notes) -> str:
    """The text, with LF for line ends."""
    content = content if b"\0" in content else content.rstrip(b"\x1a")  # DOS ends with Ctrl-Z.
    encoding, *rivals = _likely_encodings(content) if given is None else [given]
    codec = _codec(encoding)
    try:
        text = content.decode(codec).replace("\ufeff", "")
    except UnicodeDecodeError as error:
        raise Message(
            "Line {line} is not valid {encoding} text: the file is damaged, or mixes "
            "encodings. Save it again as “CSV UTF-8”.",
            line=content[: error.start].decode(codec, "replace").count("\n") + 1,
            encoding=encoding,
        ).error() from error
    if any(control in text for control in _CONTROLS):
        raise _NOT_TEXT.error()
    if encoding != "UTF-8" and given is None:
        Message("The text is read as {encoding}.", encoding=encoding).note(notes)
    notes.used["encoding"] = encoding
    if rivals and (answers := _samples(content, [encoding, *rivals])):
        notes.ask("encoding", Message("Which of these is the file's text?"), answers, encoding)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _likely_encodings(content: bytes) -> list[str]:
    """The best guess, and then any that come close."""
    found = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=_NAMES,
        compat_names=False,
        no_match_encoding=None,
    )
    least = min(found[0]["confidence"] / 2, found[0]["confidence"] - _CLOSE)
    names = [_NAMES.get(each["encoding"] or "") for each in found if each["confidence"] >= least]
    if names[0] is None:
        raise _NOT_TEXT.error()
    return list(filter(None, names))


def _codec(encoding: str) -> str:
    """Python's name for it. Windows adds characters to Big5, Shift_JIS and EUC-KR."""
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        name = ""
    if not re.fullmatch(_CHARACTER_SETS, name):
        raise Message(
            "“{encoding}” is not a known encoding. Choose one of: {names}.",
            encoding=encoding,
            names=", ".join(ENCODINGS),
        ).error()
    return {"big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"}.get(name, name)


def _samples(content: bytes, encodings: list[str]) -> dict[str, Message]:
    """Show some words on which the encodings disagree, if there are any."""
    words = dict.fromkeys(_ACCENTED.findall(content[:_SAMPLE] + content[_SAMPLE:][-_SAMPLE:]))
    readings = ([word.decode(_codec(name), "ignore") for name in encodings] for word in words)
    disputed = [reading for reading in readings if len(set(reading)) > 1][:3]
    shown: dict[str, str] = {}
    for name, texts in zip(encodings, zip(*disputed, strict=True), strict=False):
        shown.setdefault(" ".join(texts), name)
    return {n: Message("{text} ({encoding})", text=text, encoding=n) for text, n in shown.items()}
