"""Checks that what was assumed when the plan was written still holds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.views import PlanView
from groundrules.flows.gate.checks import decisions
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.word_lists import phrases
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model import checks
from groundrules.model.drift import Fate
from groundrules.model.evidence import Citation
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.plans import gaps
from groundrules.system.yaml import line_of
from groundrules.text.display import counted
from groundrules.text.negation import has_negation
from groundrules.text.patterns import lazy
from groundrules.text.words import headline

CHECK = "assumptions"

# What these checks log names the very thing that is gone, or the decision that is set aside.
_KNOWS_IT_IS_GONE = (CHECK, "drift", "reality", "plan", "coverage")
_KNOWS_THE_DECISION = (CHECK, "decisions")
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


class _Assumption(NamedTuple):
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


class _Broken(NamedTuple):
    assumption: _Assumption
    subject: str
    proof: Quote


def examine(context: ActContext) -> CheckResult:
    found = _assumptions(context.plan_view) if context.plan_view.unfinished or not context.plan_view.slices else []
    findings = (
        _finding("gone", "An assumption rests on {}, which is gone.", list(_gone(found, context))),
        _finding("now-exists", "Against an assumption, {} now exists.", list(_arrived(found, context))),
        _finding("decision", "An assumption goes against a decision in {}.", list(_overruled(found, context))),
    )
    checked = f"{counted(len(found), 'open assumption')}, against the code and past decisions"
    unchecked = "" if found else "no open assumptions about the code were found"
    return CheckResult(checked if found else "", tuple(filter(None, findings)), unchecked=unchecked)


def _gone(found: list[_Assumption], context: ActContext) -> Iterator[_Broken]:
    """Find assumptions about code that is gone. Without history, only a plain statement about today counts."""
    if not found:
        return
    tree, shifts, slices = context.repo_context.tree, context.drift.shifts, context.plan_view.slices
    planned = {
        name for slice_ in slices for name in (*names.symbols_in(slice_.wording), *(f.path for f in slice_.files))
    }
    lost = {word for shift in shifts.values() for word in shift.lost_words}
    has_code = any(map(context.is_code, tree.files))
    for assumption in (each for each in found if each.check not in _KNOWS_IT_IS_GONE):
        for clause, is_fact in assumption.clauses:
            for path in names.paths_in(clause):
                if (shift := shifts.get(path)) and shift.fate is not Fate.CHANGED:
                    fate = f"{path} was {shift.fate}" + (f" to {shift.renamed_to}" if shift.renamed_to else "")
                    yield _Broken(assumption, path, Quote(Citation(shift.renamed_to or ".git"), fate))
                elif is_fact and path not in planned and _is_missing_source(path, context):
                    yield _Broken(assumption, path, Quote(None, f"{path} among the repository's files"))
            for name in names.symbols_in(clause):
                was_there = name in lost or (is_fact and has_code and name not in planned and names.is_compound(name))
                if was_there and not context.code_mentions(name):
                    yield _Broken(assumption, f"`{name}`", Quote(None, f"`{name}` in the code"))


def _arrived(found: list[_Assumption], context: ActContext) -> Iterator[_Broken]:
    """Find code that an assumption calls absent and that now exists, unless the plan's own slices built it."""
    begun = [slice_ for slice_ in context.plan_view.slices if slice_.is_started or slice_.is_finished]
    own = {name for slice_ in begun for name in (*names.symbols_in(slice_.wording), *(f.path for f in slice_.files))}
    for assumption in (each for each in found if each.check != CHECK):
        for name, place in assumption.absent:
            is_path = bool(names.paths_in(f"`{name}`"))
            if is_path and not context.repo_context.tree.has(name):
                continue
            places = [Citation(name)] if is_path else context.repo_context.search.definitions(name)
            for at in places:
                if own.isdisjoint((name, at.path)) and f"/{at.path}".endswith(f"/{place}" if place else ""):
                    yield _Broken(assumption, name if is_path else f"`{name}`", Quote(at, name))
                    break


def _overruled(found: list[_Assumption], context: ActContext) -> Iterator[_Broken]:
    for assumption in found if context.repo_context.decisions else ():
        at, text = assumption.quote
        if at and assumption.check not in _KNOWS_THE_DECISION:
            request = Request(statements=(Statement(Kind.DECISION, text, at),))
            clashes = (
                each for each in decisions.examine(CheckContext(request, context.repo_context)).findings if each.stops
            )
            for quote in [quote for each in clashes for quote in each.evidence if quote.citation not in (None, at)][:1]:
                yield _Broken(assumption, quote.citation.path if quote.citation else "", quote)


def _is_missing_source(path: str, context: ActContext) -> bool:
    """Tell whether a path is missing from a folder of ours. Any other may be a path at run time."""
    tree = context.repo_context.tree
    top, slash, _ = path.partition("/")
    return bool(slash) and not tree.find(path) and any(file.startswith(f"{top}/") for file in tree.files)


def _finding(rule: str, what: str, broken: list[_Broken]) -> Finding | None:
    if not broken:
        return None
    subjects = few(each.subject for each in broken)
    first = headline(broken[0].assumption.quote.text, 90)
    return Finding(
        finding_id(f"assumptions-{rule}", (each.assumption.quote.text for each in broken)),
        Severity.MAJOR,
        CHECK,
        f"{what.format(subjects)} What holds now?",
        tuple(dict.fromkeys(quote for each in broken for quote in (each.assumption.quote, each.proof)))[:MAX_QUOTES],
        f'The slices were cut on the premise "{first}", which no longer holds.',
        (
            GateOption("withdraw", "Withdraw the assumption, and go by the repository"),
            GateOption("replace", "I will say what holds instead", Effect.WANTS_TEXT),
            amend("plan the affected slices again"),
        ),
        f"The repository overrules what was assumed about {subjects}.",
    )


def _assumptions(plan_view: PlanView) -> list[_Assumption]:
    """List the plan's assumptions, without its own record of what was not asked."""
    found = []
    for entry in (entry for entry in plan_view.open_assumptions if not gaps.read([entry])):
        check = checks.name_in(entry)
        logged = _FINDING_ID.match(entry) if check else None
        text = " ".join(entry[logged.end() if logged else 0 :].split())
        found.append(_Assumption(Quote(Citation(plan_view.path, line_of(entry)), text), check if logged else ""))
    return found


def _is_called_code(match: re.Match[str]) -> bool:
    """Tell whether the sentence calls a plain word a function or the like, which makes it a name."""
    name = match[1] or match[3]
    return name.isidentifier() and bool(re.search(rf"(?i)\b(?:{_CODE}) {name}\b|\b{name} (?:{_CODE})\b", match[0]))


def _prose(text: str) -> str:
    return " ".join(word for word in text.split() if "`" not in word and "/" not in word)
