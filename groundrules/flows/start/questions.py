"""Fits the bank's questions to the project as it stands."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.start import amending, conditions, fillers
from groundrules.flows.start.subject import StartContext
from groundrules.interview import lists
from groundrules.interview.bank import Bank
from groundrules.model.interview import Answer, Option, Question
from groundrules.model.kickoff import Project
from groundrules.system.resources import packaged
from groundrules.text.display import counted
from groundrules.text.words import headline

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

_LISTS = ("requirements", "out_of_scope", "constraints", "key_decisions", "risks")
_NAMED = 3  # entries of a list in a summary; the side panes have them all


def field_of(name: str) -> str:
    return str(BANK.entries.get(name, {}).get("field", ""))


def question(name: str, context: StartContext) -> Question:
    """Build a question. If its field is already filled, it opens on that value."""
    plain, field = replace(BANK.within(context.evidence).question(name, context), basis=()), field_of(name)
    plain = replace(plain, shape=plain.shape if plain.options else "text", facts=(field,) if field else ())
    plain = replace(plain, opens_on_text=field == "risks" or any(option.wants_text for option in plain.options))
    if not field or not (texts := amending.current(context.project, field)):
        return plain
    if field in _LISTS:
        keep = Option(lists.KEEP, "Keep them", " | ".join(texts), recommended=True)
        return replace(plain, shape="list", options=(keep,), known=Answer(items=lists.flat(texts)))
    if field == "kind":
        options = tuple(option._replace(recommended=option.writes in texts) for option in plain.options)
        return replace(plain, options=options, known=Answer(tuple(texts)))
    options = tuple(option._replace(recommended=False) for option in plain.options)
    return replace(plain, options=options, known=Answer(text=", ".join(texts)))


def said(context: StartContext) -> Iterator[tuple[Question, Answer]]:
    """Pair each answer with its question. This is lazy, because only a team's templates need it."""
    bank = BANK.within(context.evidence)
    return ((bank.question(name, context), answer) for name, answer in context.answers.items() if name in bank.entries)


def summary(name: str, question_id: str, context: StartContext, before: Project) -> Question:
    """Build a summary. `before` is the project as this stage's first summary showed it."""
    project = context.project
    lines = _vision(project) if name == "vision.summary" else _scope(project, before)
    lines = [*_vision(project)[:2], *lines] if context.is_imported else lines
    return replace(question(name, context), id=question_id, quotes=tuple(lines))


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
