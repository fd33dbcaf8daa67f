"""Reads a question set: `{"stages": [...]}`, as `questions` prints it and as others write it."""

from typing import Any, NoReturn

from groundrules.model.interview import Option, Question, Round
from groundrules.plans.notes import BUCKETS
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.display import listing

YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))

_TYPES = ("choice", "text", "yesno")


def parse(text: str, name: str) -> list[Round]:
    top = _Entry(yaml.load_json(text, name), name, "", 1)
    if "stages" not in top.data:
        top.fail("stages", 'is missing; a question set is {"stages": [...]}')
    rounds, keys, ids = [], dict[str, str](), dict[str, str]()
    for stage in top.entries("stages"):
        key, questions = stage.unique("key", keys), stage.entries("questions")
        bucket = stage.one_of("bucket", BUCKETS)
        if not questions:
            stage.fail("questions", "needs at least one question")
        asked = tuple(_question(entry, entry.unique("id", ids)) for entry in questions)
        rounds.append(Round(key, stage.text("title") or key, asked, bucket=bucket))
    return rounds


def _question(entry: "_Entry", question_id: str) -> Question:
    kind, given = entry.one_of("type", _TYPES, "choice"), entry.entries("options")
    if kind == "choice" and not given:
        entry.fail("options", f"the choice '{question_id}' needs at least one option")
    is_ours = any("key" in option.data for option in given)  # only those say whether they take text
    takes_text = kind == "text" or (kind == "choice" and not is_ours)
    own_words = entry.text("placeholder") or ("your own words" if takes_text else "")
    options = _options(given) if kind == "choice" else YES_OR_NO if kind == "yesno" else ()
    recommended = entry.texts("recommended")
    is_multi = kind == "choice" and entry.one_of("multiSelect", ("true", "false"), "false") == "true"
    return Question(
        question_id,
        entry.text("header"),
        entry.required("prompt"),
        "text" if kind == "text" else "multi" if is_multi else "single",
        tuple(option._replace(recommended=option.key in recommended) for option in options),
        "" if kind == "yesno" else own_words,
        why=entry.text("why"),
        severity=entry.text("severity"),
        quotes=(*(entry.texts("quotes") or entry.texts("evidence")), *entry.texts("known")),
    )


def _options(entries: list["_Entry"]) -> tuple[Option, ...]:
    keys: dict[str, str] = {}
    return tuple(
        Option(
            each.unique("key" if "key" in each.data else "label", keys),
            each.required("label"),
            each.text("description"),
        )
        for each in entries
    )


class _Entry:
    """Wraps a mapping with its place in the file."""

    def __init__(self, data: Any, file: str, place: str, line: int) -> None:
        if not isinstance(data, dict):
            raise FileError(file, yaml.line_of(data) or line, f"{place or 'the file'}: expected an object")
        self.data, self._file, self._place = data, file, place
        self._line = yaml.line_of(next(iter(data), None)) or line

    def fail(self, key: str, cause: str) -> NoReturn:
        line = next((yaml.line_of(own) for own in self.data if own == key), self._line)
        raise FileError(self._file, line, f"{self._path(key)}: {cause}")

    def text(self, key: str) -> str:
        if not isinstance(value := self.data.get(key) or "", str):
            self.fail(key, "expected text")
        return str(value)

    def texts(self, key: str) -> list[str]:
        """Give the text, or whatever text a list holds."""
        return _flat(self.data.get(key))

    def required(self, key: str) -> str:
        if not self.text(key).strip():
            self.fail(key, "is missing")
        return self.text(key)

    def unique(self, key: str, seen: dict[str, str]) -> str:
        if (value := self.required(key)) in seen:
            self.fail(key, f"'{value}' is used twice; it stands at {seen[value]} too")
        seen[value] = self._place
        return value

    def one_of(self, key: str, allowed: tuple[str, ...], default: str = "") -> str:
        if (value := self.text(key) or default or self.required(key)) not in allowed:
            self.fail(key, f"'{value}' is unknown; give {listing([*allowed], 'or')}")
        return value

    def entries(self, key: str) -> list["_Entry"]:
        if not isinstance(items := self.data.get(key) or [], list):
            self.fail(key, "expected a list")
        return [_Entry(item, self._file, f"{self._path(key)}[{n}]", self._line) for n, item in enumerate(items)]

    def _path(self, key: str) -> str:
        return f"{self._place}.{key}".removeprefix(".")


def _flat(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [text for key, nested in value.items() for text in (str(key), *(f"  {t}" for t in _flat(nested)))]
    return (
        [text for item in value for text in _flat(item)] if isinstance(value, list) else [str(value)] if value else []
    )
