"""Proposes the roadmap's phases, and applies the user's edits to them."""

import hashlib
from dataclasses import replace

from groundrules.flows.start import amending, closing, questions
from groundrules.flows.start.roadmap import grouping, phases, roles
from groundrules.flows.start.subject import StartContext
from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Option, Question, ShapeName
from groundrules.model.kickoff import Phase, Project, Requirement
from groundrules.text.display import counted
from groundrules.text.words import headline

LIST, ROLE = "roadmap.phases", "roadmap.role-"

_ROLE_QUESTIONS = 3  # with the list, they fill one exchange

Groups = list[tuple[str, tuple[int, ...]]]


def phased(context: StartContext) -> tuple[list[Question], Project, list[Phase]]:
    """Return the questions about the phases, the project as the list editor left it, and the phases."""
    project = context.project
    if not (groups := grouping.group(project, closing.depth(context))):
        return [], project, []
    asked = [_list_question(context, groups)]
    if (answer := context.answers.get(LIST)) and answer.items and answer.basis == asked[0].basis:
        project, groups = _edited(project, answer.items, groups)
    found, agents = [], roles.defined(context.subject.files)
    for number, (name, numbers) in enumerate(groups, 1):
        question = role_question(f"{ROLE}{number}", f"“{name}”", agents)
        named = roles.named_in(" ".join([name, *(project.requirements[each - 1].text for each in numbers)]), agents)
        if agents and not named and len(asked) <= _ROLE_QUESTIONS:
            asked.append(question)
        picked = [*filter(question.option, context.answers.get(question.id, Answer()).keys)]
        found.append(phases.phase(project, name, numbers, picked or named))
    return asked, project, found


def _list_question(context: StartContext, groups: Groups) -> Question:
    """Build the list of phases. It is asked again when the requirements or the depth change."""
    wanted, rows = context.project.requirements, list[Item]()
    for place, (name, numbers) in enumerate(groups, 1):
        rows.append(Item(f"phase-{place}", name))
        rows += (Item(f"R{n}", wanted[n - 1].text, is_nested=True, sources=(f"R{n}",)) for n in numbers)
    keep = Option(lists.KEEP, f"Keep the {counted(len(groups), 'phase')}", " | ".join(name for name, _ in groups), True)
    content = "\n".join([closing.depth(context), *(each.text for each in wanted), *context.project.drafted])
    basis = (hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12],)
    plain = questions.question(LIST, context)
    if context.project.drafted:
        plain = replace(plain, prompt=f"The draft proposes these. {plain.prompt}")
    return replace(plain, shape="list", options=(keep,), known=Answer(items=tuple(rows)), nests=True, basis=basis)


def _edited(project: Project, rows: lists.Rows, groups: Groups) -> tuple[Project, Groups]:
    """Apply the editor's rows. Requirements keep their order, new ones follow, and a deleted one is out of scope."""
    own = {f"R{number}": requirement for number, requirement in enumerate(project.requirements, 1)}
    kept: dict[str, Requirement] = {}
    seen: set[str] = set()
    bare = {f"phase-{place}" for place, (_, numbers) in enumerate(groups, 1) if not numbers}
    named: list[tuple[str, list[str]]] = []
    for top, *members in lists.groups(rows):
        # A phase that the user added has its own name as a row, once a requirement is moved into it.
        members = [row for row in members if row.sources or row.text != top.text]
        keys = []
        if not (members or top.sources) and top.key.startswith("phase-"):
            if top.key in bare:  # such as a foundation; an emptied one goes
                named.append((top.text, []))
            continue
        for row in members or [top]:
            key = next((source for source in row.sources if source in own and source not in kept), row.key + "+")
            was = own.get(key, Requirement(""))
            kept[key] = was if was.text == row.text else replace(was, text=row.text, said=())
            seen.update(row.sources)
            keys.append(key)
        named.append((top.text if members else headline(top.text, 48), keys))
    order = [*(key for key in own if key in kept), *(key for key in kept if key not in own)]
    dropped = [requirement.text for key, requirement in own.items() if key not in seen]
    dropped = [text for text in dropped if text not in project.description]  # that would rule out the project itself
    project = amending.with_texts(project, "out_of_scope", [*project.out_of_scope, *dropped])
    project = replace(project, requirements=tuple(kept[key] for key in order))
    numbers = {key: number for number, key in enumerate(order, 1)}
    return project, [(name, tuple(numbers[key] for key in keys)) for name, keys in named]


def role_ids(question: Question, answer: Answer | None) -> dict[str, str]:
    """Give the id of the question about each phase's agent, by the key of the phase's row. An emptied one has none."""
    rows = answer.items if answer and answer.items and answer.basis == question.basis else question.known_rows
    filled = {top.key for top, *members in lists.groups(question.known_rows) if members}
    keys = (top.key for top, *members in lists.groups(rows) if members or top.sources or top.key not in filled)
    return {key: f"{ROLE}{number}" for number, key in enumerate(keys, 1)}


def role_question(question_id: str, phase: str, agents: list[str]) -> Question:
    options, why = tuple(Option(agent, agent) for agent in agents), "it names none of the repository's agents"
    shape: ShapeName = "single" if options else "text"
    return Question(question_id, "Role", f"Which agent should lead {phase}?", shape, options, why=why)
