from babel.messages import pofile

from scripts.messages import LOCALES, extracted


def test_the_catalogue_holds_every_text_in_the_source():
    with (LOCALES / "splitstep.pot").open("rb") as file:
        stored = {message.id for message in pofile.read_po(file) if message.id}
    assert stored == {message.id for message in extracted() if message.id}, (
        "run scripts/messages.py"
    )
