"""The worked solution as Markdown. Its LaTeX suits TeX itself, KaTeX and MathJax alike."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from ..core.board import Json
from .phrases import Piece, Words, is_formula, pieces, slot_text, text
from .solution import Solution, Table, Working

# The three disagree on escapes inside \text, so these are written outside it, as symbols. So is
# whatever Markdown could take for its own.
SYMBOLS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "<>[]*|"},
    "\\": r"{\backslash}",
    "^": r"{\hat{\ }}",
    "`": r"{\grave{\ }}",
    "~": r"{\sim}",
    "≤": r"{\leq}",
    "≥": r"{\geq}",
    "−": "-",
    "×": r"\times ",
    "·": r"\cdot ",
    "…": r"\ldots ",
}
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def markdown(solution: Solution) -> str:
    board, note = solution.board, solution.note and f"> {_literal(solution.note)}"
    paragraphs = [f"# {_literal(solution.title)}", _literal(solution.subtitle), note]
    for heading, sentence, blocks in solution.sections:
        said = " ".join(text(board, words) for words in sentence)
        paragraphs += [f"## {_literal(heading)}", _literal(said)]
        for block in blocks:
            if block.heading:
                paragraphs.append(f"### {_literal(text(board, block.heading))}")
            paragraphs += _table(board, block) if isinstance(block, Table) else _lines(board, block)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _literal(words: str) -> str:
    """Markdown that shows just this text, on one line."""
    escaped = re.sub(r"[\\`*_[\]<>&|$~^#]|^[-+]", r"\\\g<0>", " ".join(words.split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def _lines(board: Json, working: Working) -> Iterator[str]:
    for line in working.lines:
        if is_formula(board, line):
            yield f"$$\n{_latex(board, line)}\n$$"
        else:
            yield _literal(text(board, line))


def _table(board: Json, table: Table) -> list[str]:
    lines = [
        [_literal(column["title"]) for column in table.columns],
        ["---:" if column.get("number") else "---" for column in table.columns],
    ]
    for row in table.rows:
        cells = [_literal(text(board, cell)) for cell in row["cells"]]
        lines.append([f"**{c}**" if c and row.get("tone") == "chosen" else c for c in cells])
    return ["\n".join(f"| {' | '.join(cells)} |" for cells in lines), _literal(table.footer)]


def _latex(board: Json, line: Words) -> str:
    parts = pieces(board["templates"][line[0]]["latex"], line[1])
    return " ".join(re.sub(r"⟦(\w+):(\w+)⟧", partial(_slot, each), each.math) for each in parts)


def _slot(piece: Piece, slot: re.Match[str]) -> str:
    kind, name = slot.groups()
    shown = slot_text(piece.values.get(name), kind == "factor")
    written = _words(shown) if kind == "text" else _number(shown)
    before, after = piece.math[: slot.start()][-1:], piece.math[slot.end() :][:1]
    stands_alone = before == " " and re.match(r"[0-9(]", written)
    return written if before + after == "{}" or stands_alone else f"{{{written}}}"


def _words(shown: str) -> str:
    runs = groupby(re.sub(r"\s+", " ", shown), key=SYMBOLS.__contains__)
    return "".join(
        "".join(SYMBOLS[sign] for sign in run) if are_symbols else rf"\text{{{''.join(run)}}}"
        for are_symbols, run in runs
    )


def _number(shown: str) -> str:
    r"""
    >>> print(_number("−3×10⁻⁷"), _number("45/98"))
    -3\times 10^{-7} \frac{45}{98}
    """
    written = "".join(SYMBOLS.get(sign, sign) for sign in shown)
    written = re.sub(r"^(\d+)/(\d+)$", r"\\frac{\1}{\2}", written)
    return re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{{{power[0].translate(_LOWERED)}}}", written)
