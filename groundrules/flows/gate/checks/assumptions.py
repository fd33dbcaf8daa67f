"""What was assumed when the plan was written still holds."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.premises import Premise, premises
from groundrules.flows.gate.act.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.flows.gate.checks import decisions
from groundrules.flows.gate.context import CheckContext
from groundrules.model.drift import Fate
from groundrules.model.evidence import Citation
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.display import counted
from groundrules.text.words import headline

CHECK = "assumptions"

# What these lenses log names the very thing that is gone, or the decision that is set aside.
_KNOWS_IT_IS_GONE = (CHECK, "drift", "reality", "plan", "coverage")
_KNOWS_THE_DECISION = (CHECK, "decisions")


class _Broken(NamedTuple):
    premise: Premise
    subject: str
    proof: Quote


def examine(context: ActContext) -> CheckResult:
    found = premises(context.plan_view) if context.plan_view.unfinished or not context.plan_view.slices else []
    findings = (
        _finding("gone", "An assumption rests on {}, which is gone.", list(_gone(found, context))),
        _finding("now-exists", "Against an assumption, {} now exists.", list(_arrived(found, context))),
        _finding("decision", "An assumption goes against a decision in {}.", list(_overruled(found, context))),
    )
    checked = f"{counted(len(found), 'open assumption')}, against the code and past decisions"
    return CheckResult(checked if found else "no open assumptions about the code", tuple(filter(None, findings)))


def _gone(found: list[Premise], context: ActContext) -> Iterator[_Broken]:
    """Without history to show that a thing was there, only a plain statement about today's code counts."""
    if not found:
        return
    tree, shifts, slices = context.repo_context.tree, context.drift.shifts, context.plan_view.slices
    planned = {name for piece in slices for name in (*names.symbols_in(piece.wording), *(f.path for f in piece.files))}
    lost = {word for shift in shifts.values() for word in shift.lost_words}
    has_code = any(map(context.is_code, tree.files))
    for premise in (each for each in found if each.check not in _KNOWS_IT_IS_GONE):
        for clause, is_fact in premise.clauses:
            for path in names.paths_in(clause):
                if (shift := shifts.get(path)) and shift.fate is not Fate.CHANGED:
                    fate = f"{path} was {shift.fate}" + f" to {shift.renamed_to}" * bool(shift.renamed_to)
                    yield _Broken(premise, path, Quote(Citation(shift.renamed_to or ".git"), fate))
                elif is_fact and path not in planned and _is_missing_source(path, context):
                    yield _Broken(premise, path, Quote(None, f"{path} among the repository's files"))
            for name in names.symbols_in(clause):
                was_there = name in lost or (is_fact and has_code and name not in planned and names.is_compound(name))
                if was_there and not context.code_mentions(name):
                    yield _Broken(premise, f"`{name}`", Quote(None, f"`{name}` in the code"))


def _arrived(found: list[Premise], context: ActContext) -> Iterator[_Broken]:
    """What the plan's own slices have built since does not count."""
    begun = [piece for piece in context.plan_view.slices if piece.is_started or piece.is_finished]
    own = {name for piece in begun for name in (*names.symbols_in(piece.wording), *(f.path for f in piece.files))}
    for premise in (each for each in found if each.check != CHECK):
        for name, place in premise.absent:
            is_path = bool(names.paths_in(f"`{name}`"))
            places = (
                [Citation(name)] * context.repo_context.tree.has(name)
                if is_path
                else context.repo_context.search.definitions(name)
            )
            for at in places:
                if own.isdisjoint((name, at.path)) and f"/{at.path}".endswith(f"/{place}" if place else ""):
                    yield _Broken(premise, name if is_path else f"`{name}`", Quote(at, name))
                    break


def _overruled(found: list[Premise], context: ActContext) -> Iterator[_Broken]:
    for premise in found if context.repo_context.decisions else ():
        at, text = premise.quote
        if at and premise.check not in _KNOWS_THE_DECISION:
            request = Request(statements=(Statement(Kind.DECISION, text, at),))
            clashes = (
                each for each in decisions.examine(CheckContext(request, context.repo_context)).findings if each.stops
            )
            for quote in [quote for each in clashes for quote in each.evidence if quote.citation not in (None, at)][:1]:
                yield _Broken(premise, quote.citation.path if quote.citation else "", quote)


def _is_missing_source(path: str, context: ActContext) -> bool:
    """A path in a folder that the repository does not have may well be one of the running program."""
    tree = context.repo_context.tree
    top, slash, _ = path.partition("/")
    return bool(slash) and not tree.find(path) and any(file.startswith(f"{top}/") for file in tree.files)


def _finding(rule: str, what: str, broken: list[_Broken]) -> Finding | None:
    if not broken:
        return None
    subjects = few(each.subject for each in broken)
    first = headline(broken[0].premise.quote.text, 90)
    return Finding(
        finding_id(f"assumptions-{rule}", (each.premise.quote.text for each in broken)),
        Severity.MAJOR,
        CHECK,
        f"{what.format(subjects)} What holds now?",
        tuple(dict.fromkeys(quote for each in broken for quote in (each.premise.quote, each.proof)))[:MAX_QUOTES],
        f'The slices were cut on the premise "{first}", which no longer holds.',
        (
            GateOption("withdraw", "Withdraw the assumption, and go by the repository"),
            GateOption("replace", "I will say what holds instead", Effect.WANTS_TEXT),
            amend("plan the affected slices again"),
        ),
        f"The repository overrules what was assumed about {subjects}.",
    )
