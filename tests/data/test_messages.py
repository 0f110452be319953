import ast
import pickle
from pathlib import Path
from string import Formatter

import data
from data.messages import Message, TableError


def test_a_message_survives_pickling_inside_an_error():
    error = pickle.loads(pickle.dumps(TableError(Message("No “{name}”.", name="{x}"))))
    assert str(error) == error.message == "No “{x}”."
    assert (error.message.template, error.message.values) == ("No “{name}”.", {"name": "{x}"})


def test_every_template_is_a_literal_with_named_fields():
    templates = [
        node.args[0]
        for path in Path(data.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Message"
    ]
    assert templates
    for template in templates:
        assert isinstance(template, ast.Constant), ast.unparse(template)
        fields = [field for _, field, _, _ in Formatter().parse(template.value)]
        assert all(field is None or field.isidentifier() for field in fields)
