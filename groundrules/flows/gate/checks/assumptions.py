"""Checks that what was assumed when the plan was written still holds."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.assumptions import Assumption, open_assumptions_of
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.checks import decisions
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.drift import Fate
from groundrules.model.evidence import Citation
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.display import counted
from groundrules.text.words import headline

CHECK = "assumptions"

# What these checks log names the very thing that is gone, or the decision that is set aside.
_KNOWS_IT_IS_GONE = (CHECK, "drift", "reality", "plan", "coverage")
_KNOWS_THE_DECISION = (CHECK, "decisions")


class _Broken(NamedTuple):
    assumption: Assumption
    subject: str
    proof: Quote


def examine(context: ActContext) -> CheckResult:
    found = (
        open_assumptions_of(context.plan_view) if context.plan_view.unfinished or not context.plan_view.slices else []
    )
    findings = (
        _finding("gone", "An assumption rests on {}, which is gone.", list(_gone(found, context))),
        _finding("now-exists", "Against an assumption, {} now exists.", list(_arrived(found, context))),
        _finding("decision", "An assumption goes against a decision in {}.", list(_overruled(found, context))),
    )
    checked = f"{counted(len(found), 'open assumption')}, against the code and past decisions"
    return CheckResult(checked if found else "no open assumptions about the code", tuple(filter(None, findings)))


def _gone(found: list[Assumption], context: ActContext) -> Iterator[_Broken]:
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


def _arrived(found: list[Assumption], context: ActContext) -> Iterator[_Broken]:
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


def _overruled(found: list[Assumption], context: ActContext) -> Iterator[_Broken]:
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
