"""Lays a draft under what the document and the person state. It gives the requirements, and fills the gaps."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from groundrules.flows.start import coverage
from groundrules.flows.start.coverage import Idea
from groundrules.model.draft import DraftedLine, DraftedProject
from groundrules.model.evidence import Citation
from groundrules.model.interview import Answer
from groundrules.model.kickoff import Component, Milestone, Project, Requirement
from groundrules.text.encoding import split_lines
from groundrules.text.words import distinct, folded, sentence

Stated = Mapping[Citation | None, Sequence[Requirement]]  # the lines to cover, by their place


def under(project: Project, draft: DraftedProject, idea: Idea, answered: Mapping[str, Answer]) -> Project:
    """Give the project with the draft in it. `answered` has the person's own answers, by field."""
    stated: dict[Citation | None, list[Requirement]] = defaultdict(list)
    for each in idea.wanted:
        stated[each.citation].append(each)
    requirements = list(_requirements(draft, stated, has_items=idea.is_document or idea.is_must_haves))
    milestones, requirements = _phased(project.milestones, draft, requirements)
    fields: dict[str, Any] = {
        field: _filled(project, field, lines, idea, answered.get(field, Answer()))
        for field, lines in draft.fields.items()
    }
    components = (
        Component(each.name, each.purpose, tuple(requirements[number - 1].text for number in each.requirements))
        for each in draft.components
    )
    found = replace(
        project,
        requirements=_with_uncovered(requirements, draft, idea),
        milestones=milestones,
        components=tuple(components),
        **fields,
    )
    stack = set(map(folded, found.stack))
    cited = {field: lines[0].covers[0] for field, lines in draft.fields.items() if lines[0].covers}
    own = " ".join(map(folded, [*(source.text for source in idea.sources), *(a.text for a in answered.values())]))
    return replace(
        found,
        proposed_stack=tuple(name for name in found.proposed_stack if folded(name) not in stack),
        citations={field: at for field, at in cited.items() if not getattr(project, field)} | dict(project.citations),
        drafted={text: at for text, at in _texts(draft) if text and folded(text) not in own},
    )


def passed_over(project: Project, draft: DraftedProject, idea: Idea) -> list[Citation]:
    """Give the lines to cover that reach no file: the draft has them as background, or in a text that is not taken."""
    taken = {
        field: lines
        for field, lines in draft.fields.items()
        if not isinstance(value := getattr(project, field), str) or value == lines[0].text
    }
    unused = draft.covered - replace(draft, background=(), fields=taken).covered
    held = folded(" ".join([project.description, project.users, project.problem, project.value]))
    lines = (each for each in idea.wanted if each.citation in unused and folded(each.text) not in held)
    return list(dict.fromkeys(each.citation for each in lines if each.citation))


def _requirements(draft: DraftedProject, stated: Stated, has_items: bool) -> Iterator[Requirement]:
    """Give each requirement the document's criteria and phase, and its words where the draft rewords them."""
    uses = Counter(at for each in draft.requirements for at in each.covers)
    firsts: dict[Citation | None, object] = {at: each for each in reversed(draft.requirements) for at in each.covers}
    for each in draft.requirements:
        own = [line for at in each.covers for line in stated.get(at, ())]
        held = folded(" ".join([each.text, *each.criteria]))
        whole = [line for line in own if line.citation and uses[line.citation] == 1]
        criteria = [text for line in own if firsts[line.citation] is each for text in line.criteria]
        yield Requirement(
            each.text,
            next((line.citation for line in own), next(iter(each.covers), None)),
            tuple(distinct([*criteria, *each.criteria])),
            next((line.area for line in own if line.area), ""),
            next((line.milestone for line in own if line.milestone), ""),
            tuple(line.text for line in whole if folded(line.text) not in held and has_items),
            ", ".join(distinct(line.id for line in own if line.id)),
        )


def _phased(
    own: Sequence[Milestone], draft: DraftedProject, requirements: list[Requirement]
) -> tuple[tuple[Milestone, ...], list[Requirement]]:
    """Put each requirement into a phase. The document's `own` stand, and a drafted one joins that whose work it has."""
    found = {folded(each.name): each for each in own}
    before: dict[str, Milestone] = {}
    is_past_the_first, ranks = not own, count(1)
    for phase in draft.phases:
        held = {folded(requirements[number - 1].milestone) for number in phase.requirements}
        key = folded(phase.name)
        key = key if key in found else next((name for name in map(_key, reversed(own)) if name in held), key)
        is_past_the_first |= key in found
        home = found if is_past_the_first else before
        known = home.get(key, Milestone(phase.name))
        criteria = tuple(distinct([*known.criteria, *phase.success]))
        home[key] = Milestone(known.name, known.goal or phase.goal, criteria)
        for number in phase.requirements:
            each = requirements[number - 1]
            requirements[number - 1] = replace(each, milestone=each.milestone or known.name, rank=next(ranks))
    return tuple((before | found).values()), requirements


def _key(milestone: Milestone) -> str:
    return folded(milestone.name)


def _with_uncovered(requirements: list[Requirement], draft: DraftedProject, idea: Idea) -> tuple[Requirement, ...]:
    """Add the lines that the draft leaves out, in the user's words, each in the phase of the line before it."""
    covered, kept = draft.covered, []
    for line in (each for each in idea.wanted if each.citation not in covered):
        earlier = (each for each in requirements if each.citation and coverage.place(each) < coverage.place(line))
        neighbour = max(earlier, key=coverage.place, default=requirements[-1])
        kept.append(replace(line, milestone=line.milestone or neighbour.milestone))
    return (*requirements, *kept)


def _filled(project: Project, field: str, lines: Sequence[DraftedLine], idea: Idea, answer: Answer) -> Any:
    """Fill a text that is empty, or add to a list what it lacks. After a "none", only the request's lines count."""
    known = getattr(project, field)
    if isinstance(known, str):
        is_open = not known or field in idea.guessed or (field == "kind" and known == Project.kind)
        return lines[0].text if is_open and answer.skipped else known
    said = [folded(text) for text in known]
    texts = {name: split_lines(text) for name, text in idea.sources} if idea.is_document else {}

    def is_known(line: DraftedLine) -> bool:
        cited = [folded(texts[at.path][(at.line or 1) - 1]) for at in line.covers if at.path in texts]
        is_read = field != "stack" and bool(cited) and all(any(each in text for each in said) for text in cited)
        return is_read or any(f" {folded(line.text)} " in f" {each} " for each in said)

    return (*known, *(line.text for line in lines if (line.covers or "none" not in answer.keys) and not is_known(line)))


def _texts(draft: DraftedProject) -> Iterator[tuple[str, tuple[Citation, ...]]]:
    """Yield each text of the draft, with the lines of the request that it rests on."""

    def grounds(numbers: Sequence[int]) -> tuple[Citation, ...]:
        return tuple(dict.fromkeys(at for number in numbers for at in draft.requirements[number - 1].covers))

    for phase in draft.phases:
        yield from ((text, grounds(phase.requirements)) for text in (phase.name, sentence(phase.goal), *phase.success))
    for part in draft.components:
        yield from ((text, grounds(part.requirements)) for text in (part.name, part.purpose))
    for each in draft.requirements:
        yield from ((text, each.covers) for text in (each.text, *each.criteria))
    yield from (line for field, lines in draft.fields.items() if field not in ("kind", "stack") for line in lines)
