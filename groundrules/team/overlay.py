"""Checks a team's template and lays it over ours. Our template's `teams` block says what may change."""

import hashlib
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

from groundrules.interview.yaml_checks import ShapeError, key_in, mapping, noting, one_of, sequence, text
from groundrules.model.document import Line, answer_origin
from groundrules.model.team import TEMPLATES, Team
from groundrules.system.errors import FileError
from groundrules.system.resources import packaged
from groundrules.team.layout import Layout
from groundrules.team.sandbox import Template, Values
from groundrules.team.values import sample
from groundrules.text.display import visible
from groundrules.text.encoding import split_lines

_FIELD = re.compile(r"(?<!\{)\{(\w+)\}")


class _Text(NamedTuple):
    path: str
    source: str
    template: Template

    def render(self, values: Values) -> str:
        try:
            return visible(self.template.render(values))
        except ShapeError as error:
            raise FileError(self.path, error.line, str(error)) from None

    def lines(self, section: str, values: Values) -> list[Line]:
        """Render the lines. Their ids come from the source, so a line keeps its id when the list is reordered."""
        slot = f"team.{section}.{hashlib.sha256(self.source.encode(errors='replace')).hexdigest()[:8]}"
        origins = tuple(map(answer_origin, re.findall(r"answers(?:\.|\[.)([\w.-]+)", self.source)))
        texts = (re.sub(r"^[-*] +", "", line.strip()) for line in split_lines(self.render(values)))
        return [Line(line, f"{slot}.{number}", origins) for number, line in enumerate(filter(None, texts))]


class Wording(str):
    """Stands in for one of our phrases. Its `format` is the sandbox's, so a team's text never reaches `str.format`."""

    _parts: tuple[_Text, Values, str]

    @classmethod
    def of(cls, theirs: _Text, values: Values, ours: str) -> Self:
        made = cls(ours if _FIELD.search(ours) else " ".join(theirs.render(values).split()) or ours)
        made._parts = (theirs, values, ours)
        return made

    def format(self, *_: object, **fields: object) -> str:
        theirs, values, ours = self._parts
        own = {name: str(value) for name, value in fields.items() if f"{{{name}}}" in ours}
        return " ".join(theirs.render({**values, **own}).split()) or ours.format(**fields)


class Overlay:
    def __init__(self, team: Team, name: str) -> None:
        self._path, self._ours = TEMPLATES[name], packaged("templates", f"{name}.yaml")
        self._allowed = self._ours["teams"]
        self._sample = sample(team, self._allowed["flow"])
        self._words: dict[tuple[str, ...], _Text] = {}
        self._orders: dict[str, tuple[str, ...]] = {}
        self._headings: dict[tuple[str, str], _Text] = {}
        self._lines: dict[tuple[str, str], list[_Text]] = {}
        self.faults = [fault for fault in team.unread if fault.path == self._path]
        with noting(self.faults, self._path):
            self._read(team.files.get(self._path) or {}, "the file", self._ours, ())

    def words(self, values: Values) -> Any:
        """Return our template with the team's wording in it."""

        def merge(ours: Any, place: tuple[str, ...]) -> Any:
            if place in self._words:
                return Wording.of(self._words[place], values, ours)
            return {key: merge(value, (*place, key)) for key, value in ours.items()} if isinstance(ours, dict) else ours

        return merge(self._ours, ())

    def layout(self, document: str, values: Values) -> Layout:
        headings = {key: each for (name, key), each in self._headings.items() if name == document}
        rendered = {key: " ".join(each.render(values).split()).lstrip("# ") for key, each in headings.items()}
        added = tuple(key for key in headings if key not in self._allowed["sections"][document])
        lines = {
            key: [line for each in texts for line in each.lines(key, values)]
            for (name, key), texts in self._lines.items()
            if name == document
        }
        named = {key: key.capitalize() for key in added} | {key: line for key, line in rendered.items() if line}
        return Layout(self._orders.get(document, ()), named, lines, added)

    def _read(self, theirs: Any, at: str, ours: Mapping[str, Any], place: tuple[str, ...]) -> None:
        document = ".".join(place)
        is_document = document in self._allowed["sections"]
        keys = ["sections", "order"] if is_document else []
        keys += [key for key in ours if self._may_change(ours, (*place, key))]
        for key, value in mapping(theirs, at).items():
            with noting(self.faults, self._path):
                if key not in keys and key in ours and key != "teams":
                    raise ShapeError(key, f"'{key}' cannot be changed; here you can set {', '.join(keys)}")
                one_of(key, keys, "a key here")
                if is_document and key == "sections":
                    self._read_sections(document, mapping(value, key))
                elif is_document and key == "order":
                    own = theirs["sections"] if isinstance(theirs.get("sections"), dict) else ()
                    known = [*self._allowed["sections"][document], *own]
                    known = [each for each in known if each not in self._allowed["unordered"]]
                    names = (one_of(text(each, key), known, "a section to order") for each in sequence(value, key))
                    self._orders[document] = tuple(names)
                elif isinstance(ours[key], dict):
                    self._read(value, key, ours[key], (*place, key))
                else:
                    self._words[*place, key] = self._text(value, key, _FIELD.findall(ours[key]))

    def _may_change(self, ours: Mapping[str, Any], place: tuple[str, ...]) -> bool:
        if place[0] == "teams":
            return False
        if isinstance(value := ours[place[-1]], dict):
            is_document = ".".join(place) in self._allowed["sections"]
            return is_document or any(self._may_change(value, (*place, key)) for key in value)
        return any(fnmatchcase(".".join(place), pattern) for pattern in self._allowed["wording"])

    def _read_sections(self, document: str, sections: dict[str, Any]) -> None:
        for key, spec in sections.items():
            with noting(self.faults, self._path):
                mapping(spec, key, ["lines"] if key == "intro" and not document else ["heading", "lines"])
                if "heading" in spec and f"{document}.{key}" in self._allowed["keep_heading"]:
                    raise ShapeError(
                        key_in(spec, "heading"), "this heading must stay: the gate finds the section by it"
                    )
                if "heading" in spec:
                    self._headings[document, key] = self._text(spec["heading"], key_in(spec, "heading"), [])
                else:
                    one_of(key, self._allowed["sections"][document], "one of our sections, and it has no heading")
                at = key_in(spec, "lines")
                for line in sequence(spec.get("lines", []), at):
                    with noting(self.faults, self._path):
                        self._lines.setdefault((document, key), []).append(self._text(line, at, []))

    def _text(self, value: Any, at: str, fields: list[str]) -> _Text:
        names = {**self._sample, **dict.fromkeys(fields, "value")}
        for name in _FIELD.findall(re.sub(r"`[^`]*`", "", text(value, at))):
            if name in names:
                raise ShapeError(value, f"write {{{{ {name} }}}}, with two braces on each side")
        return _Text(self._path, value, Template(value, names))


def overlay(team: Team, name: str) -> Overlay:
    return team.once(TEMPLATES[name], lambda: Overlay(team, name))
