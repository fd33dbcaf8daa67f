"""Reads which code an open assumption takes to exist, and which it takes to be absent."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate import checks
from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.views import PlanView
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.plans import gaps
from groundrules.system.yaml import line_of
from groundrules.text.negation import has_negation
from groundrules.text.patterns import lazy

_CODE = "function|class|method|helper"
_THING = rf"(?: (?:file|module|type|{_CODE}))?"
_NAME = r"(?<![\w./`-])(`[^`]{1,200}+`|[\w./-]{1,200}+(?:\(\))?)"
_PLACE = r" in (?:the )?(\S+)"
_ABSENT = lazy(
    rf"{_NAME}{_THING} (?:do(?:es)?(?: not|n['’]t) (?:yet |already )?exist|(?:is|are) (?:new|missing|absent)(?! from)"
    r"|(?:is|are)(?: not|n['’]t) (?:yet )?(?:defined|implemented|there)"
    rf"|has(?: not|n['’]t) been (?:written|created|implemented))(?: yet)?(?:{_PLACE})?"
    r"|(?:\bthere(?: is|['’]s| are) |\b(?:we|project|repository|repo|codebase) ha(?:s|ve) |^)"
    rf"no(?: existing)?{_THING} {_NAME}{_THING}(?: exists?| yet|(?=[,;.]|$| in ))(?:{_PLACE})?",
    re.IGNORECASE,
)
_CLAUSE_END = lazy(r"[.;] |, (?:so|but|and) ")
_FINDING_ID = lazy(r"[\w.-]+: ")


class Assumption(NamedTuple):
    quote: Quote  # the assumption, without the id of the finding that it came from
    check: str  # that logged it; empty for one that a person wrote

    @property
    def absent(self) -> Iterator[tuple[str, str]]:
        """Yield each path or symbol that is said not to exist, with the file that it is missing from, if any."""
        for match in _ABSENT.finditer(self.quote.text):
            name, place = match[1] or match[3], match[2] or match[4] or ""
            for found in names.paths_in(name) or names.symbols_in(f"`{name}`" if _is_called_code(match) else name):
                yield found, next(iter(names.paths_in(place)), "")

    @property
    def clauses(self) -> list[tuple[str, bool]]:
        """List the clauses that deny and promise nothing, and whether each plainly states a fact of today."""
        clauses = (text for text in _CLAUSE_END.split(self.quote.text) if not has_negation(_prose(text)))
        return [
            (text, bool(phrases("stated_as_fact").search(text)))
            for text in clauses
            if not phrases("not_yet_so").search(_prose(text))
        ]


def open_assumptions_of(plan_view: PlanView) -> list[Assumption]:
    """List the plan's assumptions, without its own record of what was not asked."""
    found = []
    for entry in (entry for entry in plan_view.open_assumptions if not gaps.read([entry])):
        check = checks.name_in(entry)
        logged = _FINDING_ID.match(entry) if check else None
        text = " ".join(entry[logged.end() if logged else 0 :].split())
        found.append(Assumption(Quote(Citation(plan_view.path, line_of(entry)), text), check if logged else ""))
    return found


def _is_called_code(match: re.Match[str]) -> bool:
    """Tell whether the sentence calls a plain word a function or the like, which makes it a name."""
    name = match[1] or match[3]
    return name.isidentifier() and bool(re.search(rf"(?i)\b(?:{_CODE}) {name}\b|\b{name} (?:{_CODE})\b", match[0]))


def _prose(text: str) -> str:
    return " ".join(word for word in text.split() if "`" not in word and "/" not in word)
