"""From text to rows of cells: find the separator, then split."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..grid import Row
from ..kinds.numerals import is_number
from ..messages import Message, Notes
from .header import ROWS_JUDGED
from .markup import by_position, without_markup
from .options import GAPS, SPACES, Options

_SEPARATORS = {  # A tie goes to the earlier: commas are the likeliest to be part of a value.
    "\t": Message("Columns are separated by tabs."),
    ";": Message("Columns are separated by semicolons."),
    "|": Message("Columns are separated by vertical bars."),
    ",": Message("Columns are separated by commas."),
    "，": Message("Columns are separated by full-width commas."),
    "；": Message("Columns are separated by full-width semicolons."),
    SPACES: Message("Columns are separated by spaces."),
    GAPS: Message("Columns are separated by two or more spaces."),
}
_LATEX = Message("Columns are separated by “&”, as in LaTeX.")
_SAMPLE_LENGTH = 200_000
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[;,]*\n', re.IGNORECASE)  # Excel's first line
_SPACED_CELL = {
    SPACES: re.compile(r'"((?:[^"]|"")*+)"(?!\S)|(\S+)'),
    GAPS: re.compile(r'"((?:[^"]|"")*+)"(?!\S)|(\S++(?: \S++)*+)'),
}
_UNSPLIT = re.compile(r"[\t;|，；]|,(?! )|  ")  # A comma before a space is only prose.
# Spreadsheets copy a cell such as "big" one as it is, without quoting it again.
_PASTED_QUOTE = re.compile(r'(?<![^\t\n])"[^"\t\n]++" *+[^"\t\n ][^\t\n]*+')


class Lines(NamedTuple):
    """A text, what splits it, and the number in the file of its first line."""

    text: str
    separator: str
    first: int = 1


def find_lines(text: str, options: Options, notes: Notes) -> Lines:
    """The text from where the table may begin, and what splits it."""
    declared = _DECLARED.match(text)
    first = options.top or (2 if declared else 1)
    text = text.split("\n", first - 1)[-1] if first <= text.count("\n") + 1 else ""
    count = max(options.last_row - first + 1, 0) if options.last_row else None
    given = options.separator or (declared[1] if declared else None)
    text, sign = without_markup(text, [x.strip() for x in _opening(text, count)], given, notes)
    opening = _opening(text, count)
    separator, *rivals = ["\t"] if sign else [given] if given else _likely_separators(opening)
    spaced = not sign and separator in _SPACED_CELL and len(text) < _SAMPLE_LENGTH
    uneven = spaced and _evenness([split_line(x, separator) for x in opening]) < len(opening)
    if uneven and given != SPACES and (aligned := by_position(text)):
        text, separator, sign, rivals = aligned, "\t", GAPS, []
    written = notes.used["separator"] = sign or separator
    if written != "," and options.separator is None:
        notes.append(_SEPARATORS.get(written, _LATEX))
    if _requoted(opening, separator) != opening:
        Message("Single quotes around values are removed.").note(notes)
        text = _double_quoted(text, separator)
    if rivals:
        answers = {each: _SEPARATORS[each] for each in (separator, *rivals)}
        notes.ask("separator", Message("What separates the columns?"), answers, separator)
    return Lines(text, separator, first)


def _opening(text: str, count: int | None) -> list[str]:
    return list(islice(filter(str.strip, text[:_SAMPLE_LENGTH].split("\n")[:count]), ROWS_JUDGED))


def _likely_separators(lines: list[str]) -> list[str]:
    """The separator that splits the lines best, and then any that does as well in another way."""
    splits = {s: [split_line(line, s) for line in _requoted(lines, s)] for s in _SEPARATORS}
    scores = {separator: _score(rows, separator) for separator, rows in splits.items()}
    best = max(scores, key=lambda separator: scores[separator])
    if lines and scores[best][0] == 0:
        raise Message(
            "Only one column was found, and a table needs at least two: a feature and a "
            "target. Separate them with commas, semicolons or tabs."
        ).error()
    alike = [s for s in scores if (s in _SPACED_CELL) == (best in _SPACED_CELL)]
    return [best, *(s for s in alike if scores[s] == scores[best] and splits[s] != splits[best])]


def _score(rows: list[list[str]], separator: str) -> tuple[int, float, int]:
    """How many rows are split, the share of cells with no more to split, and how many equally."""
    split = [row for row in rows if sum(map(bool, row)) > 1]
    split = [row for row in split if not all(cell.endswith((",", ";")) for cell in row[:-1])]
    if spaced := separator in _SPACED_CELL:  # Spaces split any sentence: only bare values count.
        split = [row for row in split if all(" " in cell or _is_whole(cell) for cell in row)]
    even = _evenness(split)
    if not split or (spaced and even < len(rows) / 2):
        return 0, 0, 0
    cells = [cell for row in split[:20] for cell in row]
    return even if spaced else len(split), sum(map(_is_whole, cells)) / len(cells), even


def _is_whole(cell: str) -> bool:
    return not _UNSPLIT.search(cell) or is_number(cell)


def _evenness(rows: list[list[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def _requoted(lines: list[str], separator: str) -> list[str]:
    """With double quotes for single ones, unless those are apostrophes, as in 'tis and boys'."""
    text = "\n".join(lines)
    if "'" not in text or separator == "'" or re.search(_quoted_cell('"', separator), text):
        return lines
    both = _double_quoted(text, separator).split("\n"), lines
    return max(both, key=lambda each: _evenness([split_line(line, separator) for line in each]))


def _double_quoted(text: str, separator: str) -> str:
    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell[1][1:-1].replace("''", "'").replace('"', '""') + '"'

    return re.sub(_quoted_cell("'", separator), quoted, text)


def _quoted_cell(quote: str, separator: str) -> str:
    """A pattern for a cell in quotes, with any blanks around them."""
    edge, blanks = re.escape(separator), " *+" if separator == "\t" else r"[ \t]*+"
    if separator in _SPACED_CELL:
        edge, blanks = r"\s", ""
    inside = '[^"]|""' if quote == '"' else r"[^'\n]|''"
    return rf"(?<![^{edge}\n]){blanks}({quote}(?:{inside})*+{quote}){blanks}(?![^{edge}\n])"


def split_line(line: str, separator: str) -> list[str]:
    """One line by itself, so that a bad quote spoils no other. A huge one is cut short."""
    if pattern := _SPACED_CELL.get(separator):
        cells = (cell.groups("") for cell in islice(pattern.finditer(line), _SAMPLE_LENGTH))
        return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]
    reader = csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]


def split_rows(lines: Lines, last: int | None = None) -> Iterator[Row]:
    """Every row that begins by line `last`, blank ones included."""
    text, separator, first = lines
    if separator in _SPACED_CELL:
        for number, line in enumerate(io.StringIO(text), start=first):
            yield Row(number, split_line(line, separator))
        return
    if separator == "\t" and '"' in text:
        text = _PASTED_QUOTE.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    if '"' in text and re.search('"[ \t]|\t"', text):  # The csv module allows no blanks there.
        text = re.sub(_quoted_cell('"', separator), r"\1", text)
    # Unless it is strict, one stray quote swallows the lines after it.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            yield Row(number, list(map(str.strip, cells)))
            number = reader.line_num + first
    except csv.Error as error:
        if last is None or number <= last:
            raise Message(
                "Line {line} has a quotation mark that is not closed at the end of its value, or "
                "a value that is far too long. Correct it, or save the table again as CSV.",
                line=number,
            ).error() from error
