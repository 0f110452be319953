"""Who the students are: so many numbers, or a list as a register exports it."""

import re
from typing import NamedTuple
from unicodedata import normalize

from data.reading import Source
from data.reading.rows import read_rows

from ..core.language import _

MOST_STUDENTS = 1000
LONGEST_NAME = 200
# What the heading of a column of IDs may be, the surest first.
ID_HEADINGS = (
    r"(student|candidate|sis user)? ?(id|id ?number|number|no\.?|nr\.?)|学号|编号",
    r"matri[ck]\w*( \w+)?",
    r"user ?(name|id)|login( id)?|用户名",
    r"student|学生",
    r"e-?mail( address)?|(电子)?邮箱",
)
NAME_HEADING = r"((student|full|first|last|given|family) ?|sur|fore|vor|nach)?names?"
NAME_HEADING += "|students?|(学生)?(姓名?|名字?)"


class Student(NamedTuple):
    id: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.id} · {self.name}" if self.name else self.id


def loose(text: str) -> str:
    """What is left of an ID, a name or a heading, whatever a typist or Excel has done to it.

    >>> loose("００７"), loose("7.0"), loose(" Ada  KING"), loose("Student_ID")
    ('7', '7', 'ada king', 'student id')
    """
    plain = " ".join(normalize("NFKC", text).casefold().replace("_", " ").split()).lstrip("'")
    return re.sub(r"^0*(\d+)(\.0)?$", r"\1", plain)


def numbered(count: int) -> list[Student]:
    _check_size(count)
    return [Student(str(number)) for number in range(1, count + 1)]


def read_roster(source: Source) -> list[Student]:
    """Students who have only names are numbered.

    >>> read_roster(b"First name,Surname,ID number\\nAda,King,007"), read_roster(b"King, Ada")
    ([Student(id='007', name='Ada King')], [Student(id='1', name='King Ada')])
    """
    rows = read_rows(source)
    headings = [loose(cell) for cell in rows[0].cells]
    columns = range(len(headings))
    ids = [j for each in ID_HEADINGS for j in columns if re.fullmatch(each, headings[j])]
    names = [j for j in columns if re.fullmatch(NAME_HEADING, headings[j])]
    if ids or names:
        rows = rows[1:]
        ids = [j for j in ids if any(row.cells[j] for row in rows)]
    else:
        ids = [j for j in columns if all(re.search(r"[\d@]", row.cells[j]) for row in rows)]
        names = [j for j in columns if j not in ids]
    _check_size(len(rows))
    students: list[Student] = []
    lines: dict[str, int] = {}
    for number, (line, cells, _after_blank) in enumerate(rows, 1):
        name = " ".join(" ".join(cells[j] for j in names if j not in ids[:1]).split())
        students.append(student := Student(cells[ids[0]] if ids else str(number), name))
        if not student.id or len(str(student)) > LONGEST_NAME:
            text = _("Line {line} of the roster has no ID, or is too long for a name. Correct it.")
            raise ValueError(text.format(line=line))
        if (first := lines.setdefault(loose(student.id), line)) != line:
            text = _("Lines {first} and {line} of the roster both have the ID “{id}”. Change one.")
            raise ValueError(text.format(first=first, line=line, id=student.id))
    return students


def _check_size(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        text = _("Homework is for 1 to {most} students, not {count}.")
        raise ValueError(text.format(most=MOST_STUDENTS, count=count))
