"""Notes and errors that read as English here, and can be translated where they are shown."""

from typing import Any, NamedTuple, Self


class Message(str):
    """English text that remembers the template and the values it was made from.

    Always pass the template as a literal: the translation catalogue is extracted from these calls.

    >>> message = Message("Line {line} is too long.", line=6)
    >>> message, message.template, message.values
    ('Line 6 is too long.', 'Line {line} is too long.', {'line': 6})
    """

    template: str
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: Any) -> Self:
        message = super().__new__(cls, template.format(**values))
        message.template = template
        message.values = values
        return message

    def note(self, notes: list["Message"]) -> None:
        notes.append(self)

    def error(self) -> "TableError":
        return TableError(self)

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values


class Question(NamedTuple):
    """Something that the file itself does not settle.

    `option` is the keyword of `read_table` that settles it. `answers` are values for it, each with
    its label; the first was assumed.
    """

    option: str
    text: Message
    answers: tuple[tuple[object, Message], ...]


class Notes(list[Message]):
    """The guesses made in reading a file, the settings that came of them, and the doubts left."""

    def __init__(self) -> None:
        self.used: dict[str, Any] = {"format": "text"}
        self.questions: list[Question] = []

    def ask(self, option: str, text: Message, answers: dict[Any, Message], assumed: object) -> None:
        in_order = {assumed: answers[assumed]} | answers
        self.questions.append(Question(option, text, tuple(in_order.items())))


class TableError(ValueError):
    """There is no table to be had. `message` names the cause and the cure."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
