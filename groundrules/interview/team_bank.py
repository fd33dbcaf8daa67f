"""Merges a team's file into one of our banks. The bank's `teams` block says what may change."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from groundrules.interview import conventions
from groundrules.interview.bank import FILLER, TEXT_FORMS
from groundrules.interview.conventions import Entry
from groundrules.interview.shapes import SHAPES
from groundrules.interview.yaml_checks import ShapeError, hint, key_in, mapping, noting, one_of, sequence, text
from groundrules.model import checks
from groundrules.model.team import BANKS, TEMPLATES, Team
from groundrules.system.errors import FileError
from groundrules.system.resources import packaged

_WORDING = ("id", "header", "prompt", "why", "placeholder", "options")
_LABELS = ("key", "label", "description")
_OPTION = (*_LABELS, "writes", "alone", "offered_when", "recommended_when")


class Merged(NamedTuple):
    source: Mapping[str, Any]
    faults: list[FileError]


def merged(team: Team, ours: Mapping[str, Any]) -> Merged:
    path = BANKS[ours["teams"]["flow"]]
    faults = [fault for fault in team.unread if fault.path == path]
    entries = {entry["id"]: entry for entry in ours["questions"]}
    written, seen = list[Any](), list[Entry]()
    with noting(faults, path):
        data = mapping(team.files.get(path) or {}, "the file", ["questions"])
        written = sequence(data.get("questions") or [], at := key_in(data, "questions"))
    for entry in written:
        with noting(faults, path):
            conventions.require(mapping(entry, at), at, "id")
            name = text(entry["id"], key_in(entry, "id"))
            conventions.check_unique([*seen, entry], "id")
            seen.append(entry)
            made = _changed(entry, entries[name], ours) if name in entries else _new(entry, entries, ours, team)
            others = [other["header"].casefold() for key, other in entries.items() if key != name]
            is_new = made["header"] != entries.get(name, {}).get("header")
            if is_new and made["header"].casefold() in (*others, *ours["teams"].get("taken_headers", ())):
                raise ShapeError(made["header"], f"the header '{made['header']}' is in use; choose another")
            entries[name] = made
    return Merged({**ours, "questions": list(entries.values())}, faults)


def ids(team: Team, flow: str) -> list[str]:
    """Return the ids of our questions and of the team's, valid or not."""
    data = team.files.get(BANKS[flow])
    theirs = data["questions"] if isinstance(data, dict) and isinstance(data.get("questions"), list) else []
    entries = [*packaged("banks", f"{flow}.yaml")["questions"], *theirs]
    return [entry["id"] for entry in entries if isinstance(entry, dict) and isinstance(entry.get("id"), str)]


def _new(written: Entry, entries: Mapping[str, Entry], ours: Mapping[str, Any], team: Team) -> Entry:
    terms, name = ours["teams"], written["id"]
    if "off" in written or "." in name:
        raise ShapeError(name, f"'{name}' is not one of our questions; {hint(name, entries)}")
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise ShapeError(name, "an id is made of small letters, digits, - and _")
    taken = terms["taken_ids"].replace("CHECKS", "|".join(check.name for check in checks.CHECKS))
    # The answers of `init` are there in every flow, under their ids.
    if re.fullmatch(taken, name) or (terms["flow"] == "start" and name in ids(team, "init")):
        raise ShapeError(name, f"the id '{name}' is in use elsewhere; choose another")
    keys = (*_WORDING, "shape", "when", "takes_a_word", *terms["defaults"])
    entry = conventions.check_form(written, name, keys, terms["conditions"], terms["fillers"])
    conventions.require(entry, name, "header", "prompt")
    header = entry["header"].strip()
    defaults = {key: v.replace("HEADER", header) if isinstance(v, str) else v for key, v in terms["defaults"].items()}
    defaults |= {"shape": "single" if "options" in entry else "text", "placeholder": "your own answer"}
    entry = _with_defaults(entry, defaults | {"why": "your team asks this", "when": None, "team": "new"})
    one_of(entry["shape"], [key for key, shape in SHAPES.items() if shape.is_for_teams], "a shape")
    for key, known in terms["choices"].items():
        known = [*known, *_own_sections(team)] if terms["flow"] == "init" else known
        for value in entry[key] if isinstance(entry[key], list) else [entry[key]]:
            one_of(text(value, key_in(entry, key)), known, f"a value of {key}")
    entry["options"] = _options(entry, {}, _OPTION, terms, terms["fillers"])
    return _checked(entry, conventions.MAX_OPTIONS)


def _changed(written: Entry, own: Entry, ours: Mapping[str, Any]) -> Entry:
    terms, name = ours["teams"], written["id"]
    fillers = [*terms["fillers"], *(each.lower() for each in FILLER.findall(str(own).replace("`", "")))]
    keys = [*_WORDING, "off", "text_writes"] if "section" in own else [*_WORDING, "off"]
    entry = conventions.check_form(written, name, keys, (), fillers)
    if "off" in entry and name not in terms["may_turn_off"]:
        raise ShapeError(key_in(entry, "off"), f"'{name}' cannot be turned off: the flow depends on its answer")
    if name in terms["keep_header"] and entry.get("header", own["header"]) != own["header"]:
        raise ShapeError(entry["header"], f"the header must stay '{own['header']}': later runs find the answer by it")
    if "placeholder" in entry and "placeholder" not in own:
        raise ShapeError(entry["placeholder"], f"'{name}' takes no free text")
    entry = _with_defaults(entry, {**own, "reworded": "true"})
    options = {option["key"]: option for option in own.get("options", ())}
    if "options" in written:
        is_free = name in terms["may_change_options"]
        wording = (*_LABELS, "writes") if "section" in own else _LABELS
        allowed = _OPTION if is_free else wording
        entry["options"] = _options(entry, options, allowed, terms, fillers)
        given = [option["key"] for option in entry["options"]]
        for key in () if is_free else given:
            one_of(key, options, f"an option of '{name}', which takes no new ones")
        if gone := [key for key in terms["may_change_options"].get(name, options) if key not in given]:
            cause = f"the option '{gone[0]}' must stay, since the flow depends on it; `- key: {gone[0]}` keeps it"
            raise ShapeError(key_in(written, "options"), cause)
        entry["team"] = "changed"
    return _checked(entry, max(conventions.MAX_OPTIONS, len(options)))


def _options(
    entry: Entry, own: Mapping[str, Entry], keys: tuple[str, ...], terms: Mapping[str, Any], fillers: list[str]
) -> list[Entry]:
    """Check the team's options. One that changes an option of ours keeps the keys that it leaves out."""
    found, at = [], key_in(entry, "options")
    for written in entry.get("options", ()):
        if isinstance(written, str):
            raise ShapeError(written, "an option needs a key and a label, as in `{key: short, label: A few words}`")
        option = conventions.check_form(written, at, keys, terms["conditions"], fillers)
        conventions.require(option, at, "key")
        option = _with_defaults(option, own.get(option["key"], {}))
        conventions.require(option, at, "label")
        if option["key"] not in own:
            lead = "" if entry.get("section", "decisions") == "decisions" else f"{entry['header'].strip()}: "
            option.setdefault("writes", lead + option["label"])
        found.append(option)
    is_ours = any(option["key"] in own for option in found)
    if len(found) > 1 and not is_ours and sum("offered_when" not in option for option in found) < 2:
        raise ShapeError(at, "two options must be offered always, without offered_when")
    return found


def _checked(entry: Entry, most: int) -> Entry:
    conventions.check_question(entry, most)
    if "text_writes" in entry and not TEXT_FORMS.search(entry["text_writes"]):
        raise ShapeError(entry["text_writes"], "text_writes must hold {text}, where the answer goes")
    return entry


def _with_defaults(entry: Entry, defaults: Mapping[str, Any]) -> Entry:
    """Add the missing keys. The team's own key objects are kept, since they carry line numbers."""
    return entry | {key: value for key, value in defaults.items() if key not in entry}


def _own_sections(team: Team) -> list[str]:
    data = team.files.get(TEMPLATES["agents"])
    return list(data["sections"]) if isinstance(data, dict) and isinstance(data.get("sections"), dict) else []
