"""Words for people, in English, that remember how they were made so that they can be translated.

    Phrase("{player} moved to {cell}", player="Ada", cell=cell)

The template is the key in each language's catalogue, so it must be a literal, and a whole sentence
wherever it can be. A word with two meanings takes a context, which is never shown: "block|left".
"""

from typing import Any, Self


class Phrase(str):
    """A value is shown as `str` gives it. A Phrase is translated too; a list gets commas."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        english = template.rpartition("|")[2]
        shown = {name: _english(value) for name, value in values.items()}
        phrase = super().__new__(cls, english.format_map(shown))
        phrase.template, phrase.values = template, values
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


def phrase_json(words: str) -> dict[str, Any]:
    """The English `text`, and for a Phrase the `template` and `values` to translate it with."""
    if not isinstance(words, Phrase):
        return {"text": words}
    values = {name: _value_json(value) for name, value in words.values.items()}
    return {"text": str(words), "template": words.template, "values": values}


def words_of(error: BaseException) -> str:
    """Its message, still a Phrase if it was one: `str(error)` need not keep that."""
    return error.args[0] if error.args and isinstance(error.args[0], Phrase) else str(error)


def _english(value: object) -> str:
    return ", ".join(map(_english, value)) if isinstance(value, list) else str(value)


def _value_json(value: object) -> Any:
    if isinstance(value, list):
        return [_value_json(item) for item in value]
    return phrase_json(value) if isinstance(value, Phrase) else str(value)
