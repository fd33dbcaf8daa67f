"""Words a phase of the roadmap as a request to plan, with a section for each of its features."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from groundrules.flows.start.roadmap import reading
from groundrules.flows.start.roadmap.wording import inline, summed_up, template, with_our_headings
from groundrules.model.kickoff import Requirement
from groundrules.model.request import Source
from groundrules.request.sections import suggested
from groundrules.system.errors import GroundrulesError
from groundrules.text.markdown import Block, blocks, inert
from groundrules.text.words import distinct, folded

_WIDTH = 110  # of a feature's name


class _Feature(NamedTuple):
    area: str
    goals: list[str]
    criteria: list[str]


def phase_request(project_md: str, roadmap_md: str, number: int | str, read: Callable[[str], str] | None = None) -> str:
    """Return the request. `read` gives a file's text, for a roadmap that does not say whose a criterion is."""
    details, project = reading.phase(roadmap_md, number), blocks(with_our_headings(project_md))
    words, labels = template("request"), template("project")["labels"]
    wanted, criteria = reading.requirements(project, details), reading.criteria(details)
    if criteria.keys() == {0} and wanted:
        features, shared = _untangled(wanted, criteria[0], _imported(project, read) if read else {})
    else:
        features = [*_features(wanted, criteria)]
        shared = [text for owner, texts in criteria.items() if owner not in wanted for text in texts]
    value, description = ([*map(reading.labelled, reading.under(project, key))] for key in ("value", "description"))
    # Quoted, since a value such as "Make lending easy" would be read as a step.
    purpose = [words["value"].format(text=text.rstrip(".")) for label, text in value if not label]
    purpose += (text for label, text in description if not label)
    problems = [text for label, text in (*description, *value) if label == labels["problem"]]
    limits = map(reading.labelled, reading.under(project, "constraints"))
    # A bare name such as "Dependencies" would be read as a section, with all the features in it.
    title = words["title"].format(name=details.name, number=number) if suggested(details.name) else details.name
    parts = [f"# {title}", *_section("## {problem}", [*problems, *purpose[:1]], "\n\n")]
    for place, (area, goals, own) in enumerate(features, 1):
        name = words["feature"].format(number=place, name=area or summed_up(goals, _WIDTH))
        parts += [f"## {name}", *_section("{goals}", goals)[1:], *_section("### {criteria}", own)]
    sections = {
        "## {goals}": [] if features else details.said("goal"),
        "## {criteria}": shared,
        "## {constraints}": [_plain(*each) for each in limits if each[0] not in (labels["risks"], labels["assets"])],
        "## {out_of_scope}": reading.under(project, "out_of_scope"),
        "## {decisions}": reading.decisions(project),
    }
    parts += (part for heading, texts in sections.items() for part in _section(heading, texts))
    return unicodedata.normalize("NFC", "\n\n".join(parts) + "\n")


def _section(heading: str, texts: Sequence[str], joint: str = "\n- ") -> list[str]:
    lines = (joint + inert(_plain(*reading.labelled(text))) for text in distinct(texts))
    return [heading.format_map(template("request")), "".join(lines).lstrip()] if texts else []


def _plain(label: str, text: str) -> str:
    return f"{label}: {text}" if label else text


def _features(wanted: dict[int, Requirement], criteria: dict[int, list[str]]) -> Iterator[_Feature]:
    """Make a feature of each requirement. Those that are bare bullets under one heading stay together."""
    by_area: dict[str, _Feature] = {}
    for number, each in ((number, each) for number, each in wanted.items() if each.text):
        own = [text for text in criteria.get(number, ()) if folded(text) != folded(each.text)]
        if own or not each.area:
            yield _Feature("", [each.text], own or [each.text])
            continue
        if each.area not in by_area:
            yield by_area.setdefault(each.area, _Feature(each.area, [], []))
        by_area[each.area].goals.append(each.text)
        by_area[each.area].criteria.append(each.text)


def _untangled(
    wanted: dict[int, Requirement], listed: list[str], imported: dict[str, Requirement]
) -> tuple[list[_Feature], list[str]]:
    """Share out a flat list of criteria, and return the features and what is left for the whole phase.

    Where nothing tells whose they are, the requirements that might own them stay one feature.
    """
    texts = {folded(text): text for text in listed}
    criteria: dict[int, list[str]] = {}
    for number, each in wanted.items():
        if folded(each.text) in texts or folded(each.text) in imported:
            said = imported.get(folded(each.text), each).criteria
            criteria[number] = [each.text, *filter(None, (texts.get(folded(inline(text))) for text in said))]
    taken = {folded(text) for own in criteria.values() for text in own}
    left = [text for text in listed if folded(text) not in taken]
    unknown = [each.text for number, each in wanted.items() if each.text and number not in criteria]
    if not (left and unknown):
        return [*_features(wanted, criteria)], left
    return [*_features({number: wanted[number] for number in criteria}, criteria), _Feature("", unknown, left)], []


def _imported(project: Sequence[Block], read: Callable[[str], str]) -> dict[str, Requirement]:
    """Read the requirements of the document that the project was started from, if it is still there."""
    from groundrules.flows.start import closing, origin

    for name in (cells[-1] for cells in reading.rows(project) if closing.IMPORTED in cells):
        with suppress(GroundrulesError):
            return {folded(inline(each.text)): each for each in origin.extracted(Source(name, read(name))).requirements}
    return {}
