"""Closes the interview. It infers what must have a value, and writes the rows of the Key Decisions table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from groundrules.flows.start import conditions, origin, questions, tables
from groundrules.flows.start.extraction import suggestions
from groundrules.flows.start.subject import SUMMARY, StartContext
from groundrules.model.interview import Answer
from groundrules.model.kickoff import Decision, Depth, Project, Requirement

INFERRED = "Inferred — user skipped detailed questioning."
IMPORTED = "Imported from user-provided specification"
BY_LAYOUT = "Inferred — no heading is known to name the requirements"
UNREFINED = "Scope requires further refinement"
FIRST_VERSION = "First version"
PROPOSED_STACK = "Proposed stack, not chosen yet"
CHOSEN = "Chosen at the kickoff"
PREFERENCES = ("preferences.mode", "preferences.depth", "preferences.cost")


def closed(context: StartContext, was_skipped: Callable[[str], bool]) -> Project:
    project, inferred = context.project, []
    last_try = context.answers.get("vision.first-action")
    if conditions.is_still_too_broad(context) and last_try and not last_try.assumed:
        project = replace(project, constraints=(*project.constraints, UNREFINED))
    if not project.name:
        project = replace(project, name=context.evidence.folder)
        inferred.append(Decision("Project name", INFERRED, f"{project.name}, after its folder"))
    # An existing project's description says what is built already, and a document's opening may be about anything.
    is_an_idea = context.pitch or (context.evidence.state == "empty" and not context.is_imported)
    if not project.requirements and is_an_idea and (texts := suggestions.minimal(project)):
        project = replace(project, requirements=tuple(map(Requirement, texts)))
        inferred.append(Decision(FIRST_VERSION, INFERRED, "The requirements are read from the description"))
    summary = SUMMARY if context.subject.is_short else "vision.summary"
    if was_skipped("kind") and not context.asked(summary) and not context.is_imported:
        inferred.append(Decision("Project type", INFERRED, project.kind.capitalize()))
    if project.is_by_layout and not project.drafted:
        inferred.append(Decision("Sections", BY_LAYOUT, "The requirements are read from the layout"))
    imported = [Decision("Requirements", IMPORTED, name_of_document(context))] if context.is_imported else []
    return replace(
        project, decisions=(*imported, *_technical(context), *_preferences(context), *inferred, *project.decisions)
    )


def depth(context: StartContext) -> Depth:
    return cast(Depth, next(iter(context.answers.get("preferences.depth", Answer()).keys), "standard"))


def name_of_document(context: StartContext) -> str:
    name = context.subject.document.name if context.subject.document else "The pasted document"
    return name.rpartition("/")[2] if name.startswith(("/", "..")) else name


def _technical(context: StartContext) -> Iterator[Decision]:
    project = context.project
    rows = {
        "stack": ("Tech stack", [", ".join(project.stack)]),
        "architecture": ("Architecture", [project.architecture]),
        "deploy_target": ("Deploy target", [project.deploy_target]),
        "key_decisions": ("Way of working", list(project.key_decisions)),
    }
    for field, (subject, outcomes) in rows.items() if project.kind == "software" else ():
        yield from (Decision(subject, _rationale(context, field, text), text) for text in outcomes if text)
    if project.proposed_stack:
        yield Decision(PROPOSED_STACK, "An agent's draft suggests it", ", ".join(project.proposed_stack))


def _rationale(context: StartContext, field: str, text: str) -> str:
    cited = origin.citation(context, field, text)
    if cited and text in tables.patterns("pitch", "shapes") and cited == context.project.citations.get("description"):
        return "Inferred from the description"
    return CHOSEN if cited is None or cited.path.startswith("your ") else f"From {cited.path.rpartition('/')[2]}"


def _preferences(context: StartContext) -> Iterator[Decision]:
    for name in PREFERENCES:
        question, is_asked = questions.question(name, context), context.asked(name)
        option = question.option(context.answers[name].keys[0]) if is_asked else None
        option = option or question.options[0]
        rationale = INFERRED if not is_asked else "default" if option.recommended else CHOSEN
        yield Decision(question.header, rationale, option.label)
