"""Fits the bank's questions to the project as it stands."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.start import amending, conditions, fillers
from groundrules.flows.start.subject import FEATURES, STACK, SUMMARY, StartContext
from groundrules.interview import lists
from groundrules.interview.bank import Bank
from groundrules.model.interview import Answer, Option, Question
from groundrules.model.kickoff import Project
from groundrules.system.resources import packaged
from groundrules.text.display import counted
from groundrules.text.words import headline, unstopped

BANK = Bank(packaged("banks", "start.yaml"), conditions, fillers)
DETAIL = "detail"
# What each option of a summary leads to.
CORRECTS = {
    **{f"correct-{field}": f"vision.{field}" for field in ("name", "description", "users", "value", "kind")},
    "adjust-requirements": "requirements.features",
    "adjust-scope": "requirements.out-of-scope",
    "adjust-constraints": "requirements.constraints",
    "add-missing": DETAIL,
}

PROPOSED = "proposed"  # the key of the option that takes a draft's stack

_LISTS = ("requirements", "out_of_scope", "constraints", "key_decisions", "risks")
_BRIEFED = {"Must have": "requirements", "Out of scope": "out_of_scope", "Limits": "constraints", "Risks": "risks"}
_WIDTH = 74  # of a line of the short summary
_NAMED = 3  # entries of a list in a summary; the side panes have them all


def field_of(name: str) -> str:
    return str(BANK.entries.get(name, {}).get("field", ""))


def question(name: str, context: StartContext, chosen: tuple[str, ...] = ()) -> Question:
    """Build a question. If its field is already filled, it opens on that value, and a list becomes editable.

    Options that were `chosen` before a draft filled the list stay, so that the answer keeps its effect.
    """
    plain, field = replace(BANK.within(context.evidence).question(name, context), basis=()), field_of(name)
    plain = replace(plain, shape=plain.shape if plain.options else "text", facts=(field,) if field else ())
    plain = replace(plain, opens_on_text=field == "risks" or any(option.wants_text for option in plain.options))
    if name == FEATURES and context.subject.is_short:  # so that it opens in the box, with no key to get there
        plain = replace(plain, options=tuple(option._replace(recommended=False) for option in plain.options))
    if name == STACK and context.subject.is_short and (proposed := context.project.proposed_stack):
        names = ", ".join([*context.project.stack, *proposed])
        plain = replace(
            plain, options=(Option(PROPOSED, names, "The draft proposes it", True, writes=names), *plain.options)
        )
    if field in _LISTS and context.project.drafted and any(map(plain.option, chosen)):
        return plain
    if not field or not (texts := amending.current(context.project, field)):
        return plain
    if field in _LISTS:
        keep = Option(lists.KEEP, "Keep them", " | ".join(texts), recommended=True)
        basis = draft_basis(context.project) if field == "requirements" else ()
        return replace(plain, shape="list", options=(keep,), known=Answer(items=lists.flat(texts)), basis=basis)
    if field == "kind":
        options = tuple(option._replace(recommended=option.writes in texts) for option in plain.options)
        return replace(plain, options=options, known=Answer(tuple(texts)))
    options = tuple(option._replace(recommended=False) for option in plain.options)
    return replace(plain, options=options, known=Answer(text=", ".join(texts)))


def draft_basis(project: Project) -> tuple[str, ...]:
    """Give the basis of an answer that holds only for the draft that it was given to."""
    return (hashlib.sha256(repr([*project.drafted]).encode()).hexdigest()[:12],) if project.drafted else ()


def said(context: StartContext) -> Iterator[tuple[Question, Answer]]:
    """Pair each answer with its question. This is lazy, because only a team's templates need it."""
    bank = BANK.within(context.evidence)
    return ((bank.question(name, context), answer) for name, answer in context.answers.items() if name in bank.entries)


def summary(name: str, question_id: str, context: StartContext, before: Project) -> Question:
    """Build a summary. `before` is the project as this stage's first summary showed it."""
    project = context.project
    lines = _vision(project) if name == "vision.summary" else _scope(project, before)
    plain, answer = question(name, context), context.answers.get(question_id, Answer())
    if name == SUMMARY and context.subject.is_short:  # it is the only summary
        of_vision = question("vision.summary", context).options
        more = (option for option in of_vision if option.key in BANK.source["short"]["corrections"])
        plain = replace(plain, options=(*plain.options[:-2], *more, *plain.options[-2:]))
        lines = _in_brief(project, before)
    elif context.is_imported:
        lines = [*_vision(project)[:2], *lines]
    # A correction stands whatever is drafted next, and a confirmation does not.
    is_passed = name != SUMMARY or any(key in CORRECTS for key in answer.keys)
    return replace(
        plain, id=question_id, quotes=tuple(lines), basis=answer.basis if is_passed else draft_basis(project)
    )


def _in_brief(project: Project, before: Project) -> list[str]:
    """Sum the project up in a line for each part, so that the options still fit on a small screen."""
    name = f"{project.name or 'No name yet'}, a {project.kind} project"
    lines = [f"{name} for: {project.users}" if project.users else name, project.description]
    for label, field in _BRIEFED.items():
        earlier = amending.current(before, field)
        texts = sorted(map(unstopped, amending.current(project, field)), key=[*map(unstopped, earlier)].__contains__)
        lines += [f"{label} ({len(texts)}): {'; '.join(texts)}"] if texts else []
    proposed = [f"proposed: {', '.join(project.proposed_stack)}"] if project.proposed_stack else []
    stack = "; ".join(filter(None, [", ".join(project.stack), *proposed]))
    lines += [f"Stack: {stack}"] if stack else []
    return [line if len(line) <= _WIDTH else f"{line[: _WIDTH - 1]}…" for line in lines if line]


def _vision(project: Project) -> list[str]:
    fields = {"What": project.description, "For": project.users, "Value": project.value}
    said = (f"{label}: {headline(text, 140)}" for label, text in fields.items() if text)
    return [f"{project.name or 'No name yet'}, a {project.kind} project", *said]


def _scope(project: Project, before: Project) -> list[str]:
    lines = []
    for label, field in (("Must have", "requirements"), ("Out of scope", "out_of_scope"), ("Limits", "constraints")):
        texts = amending.current(project, field)
        named = "; ".join(_named(texts, amending.current(before, field)))
        if texts or field == "requirements":
            lines.append(f"{label}: {named or 'nothing yet'}")
    if project.stack:
        lines.append(f"Stack: {', '.join(project.stack)}")
    if project.milestones:
        lines.append(f"The document has {counted(len(project.milestones), 'phase')}")
    return lines


def _named(texts: list[str], earlier: list[str]) -> list[str]:
    """Name the first few entries and those just added. A single hidden entry is shown, not counted."""
    shown = {*texts[:_NAMED], *[text for text in texts if text not in earlier][-_NAMED:]}
    hidden = len(texts) - len(shown)
    named = [headline(text, 48) for text in texts if text in shown or hidden == 1]
    return [*named, f"and {hidden} more"] if hidden > 1 else named
