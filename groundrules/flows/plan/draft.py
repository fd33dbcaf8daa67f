"""Builds the whole plan as plain data and as the text of its file."""

import copy
from collections.abc import Sequence
from typing import Any

from groundrules.flows.plan import gap_status, questions, recording, sharing
from groundrules.flows.plan.card import card
from groundrules.flows.plan.design import Design, under_heading
from groundrules.flows.plan.scope import remembered
from groundrules.flows.plan.slice_draft import ESTIMATE, SliceDraft
from groundrules.interview import lists
from groundrules.model.evidence import Role
from groundrules.plans import fingerprint, gaps, gate_answers, numbers, own_keys
from groundrules.system import yaml
from groundrules.text.markdown import code
from groundrules.text.words import distinct, folded


def text(design: Design, works: Sequence[SliceDraft]) -> str:
    """Return the plan's YAML. Raise `FileError` if a plan that exists cannot be edited in place."""
    wanted = _data(design, works)
    # Passing the gate with one more request says nothing for a plan that has never been through it.
    has_new_slices = bool(design.old.readiness) and any(work.old is None for work in works)
    if design.subject.gate_result and (design.stored is None or has_new_slices or design.followed.has_changed):
        gate_answers.into_plan(wanted, design.subject.gate_result)
    if design.stored is None or not design.stored.text.strip():
        return _dumped(own_keys.with_copy(wanted, is_new=True), works)
    return design.stored.saved(wanted)


def _dumped(data: dict[str, Any], works: Sequence[SliceDraft]) -> str:
    """Dump the plan slice by slice, so that a key press costs the writing of only one."""
    slices = "".join(["slices:\n", *map(_card_text, works)]) if works else "slices: []\n"
    return "".join(slices if key == "slices" else yaml.dump({key: value}, portable=True) for key, value in data.items())


@remembered
def _card_text(work: SliceDraft) -> str:
    return yaml.dump({"slices": [card(work)]}, portable=True).removeprefix("slices:\n").removesuffix("...\n")


def source_names(design: Design) -> list[str]:
    """Return the names of the request's files. One outside the repository is named without its folder."""
    names = (source.name for source in design.subject.sources if source.name in design.subject.files)
    return [*map(recording.name_of, names)]


def _data(design: Design, works: Sequence[SliceDraft]) -> dict[str, Any]:
    data: dict[str, Any] = copy.deepcopy(design.stored.data) if design.stored else {}
    is_new = not data
    meta, section = (data.get(key) or {} for key in ("meta", "design"))
    heading = {
        "id": design.id,
        "title": design.title or next((work.title for work in works), design.id),
        "status": "draft",
    }
    if is_new:
        heading |= {"created_at": design.subject.today, "schema_version": "v3"}
    meta |= {key: value for key, value in heading.items() if not meta.get(key)}
    if is_new:
        meta |= {"version": 1, "priority": "medium"} | ({"source": names} if (names := source_names(design)) else {})
    if is_new and design.subject.phase is not None:
        meta["phase"] = design.subject.phase
    if (told := _description(design, works)) and any(work.old is None for work in works):
        meta["description"] = "\n".join(filter(None, [design.old.description.rstrip("\n"), told]))
    if design.old.status == "completed" and any(work.old is None for work in works):
        meta["status"] = "active"
    if design.followed.entries is not None and (design.followed.entries or fingerprint.KEY in meta):
        meta[fingerprint.KEY] = fingerprint.written(design.followed.entries)
    # Written only once the highest slice is removed, so that branches which add slices do not both change it.
    if max((piece.num for piece in design.old.slices), default=0) > max((work.num for work in works), default=0):
        meta[numbers.KEY] = design.last_num
    fields = {
        "problem": design.value("problem").text if design.old.problem else design.problem,
        "goals": [goal.written for goal in design.goals],
        "constraints": design.rows("constraints") or distinct(text for work in works for text in _constraints(work)),
    }
    for key, value in fields.items():
        is_left = not value and not is_new and all(answer.assumed for answer in design.answers_to(key))
        if (not is_left and (tuple(value) if isinstance(value, list) else value) != getattr(design.old, key)) or not (
            value or is_left
        ):
            section[key] = value or section.get(key) or _stand_in(design, key, str(meta["title"]))
    data |= {"meta": meta, "design": section}
    if (cards := [card(work) for work in works]) or data.get("slices") or is_new:
        data["slices"] = cards
    data |= {"questions": []} if is_new else {}
    found = gap_status.of_plan(
        design,
        works,
        [key for key, value in fields.items() if not value and _is_stand_in(section.get(key))],
    )
    holder = data if "open_assumptions" in data else meta
    if (entries := gaps.written(found, design.old.open_assumptions)) != list(design.old.open_assumptions):
        holder["open_assumptions"] = entries
    return data


def _stand_in(design: Design, key: str, title: str) -> str | list[str]:
    """Give what is assumed for a part of the design that nobody filled: the request's own words, or its own bounds."""
    if key != "constraints":
        own = next((goal.text for goal in design.goals), title) + gaps.STAND_IN
        return own if key == "problem" else [own]
    test = design.evidence.command(Role.TEST)
    return [(f"{code(test.line)} keeps passing" if test else gaps.NO_LIMIT) + gaps.STAND_IN]


def _is_stand_in(value: Any) -> bool:
    return bool(value) and not any(gaps.stated(str(each)) for each in (value if isinstance(value, list) else [value]))


def _description(design: Design, works: Sequence[SliceDraft]) -> str:
    """Collect what the request says that has no other place in the plan."""
    said = folded(f"{design.problem} {design.old.description}")
    left = (s for s in sharing.unplaced(design, works) if folded(s.text) not in said and not ESTIMATE.fullmatch(s.text))
    return "\n".join(distinct(under_heading(statement) + statement.text for statement in left))


def _constraints(work: SliceDraft) -> list[str]:
    """Return a slice's own constraints, for a plan that has no others."""
    if not (answer := work.said("constraint")):
        return []
    options = questions.from_bank(work, "requirements.1").options
    return [o.writes.strip() or o.label for o in options if o.key in answer.keys] + lists.lines(answer.text)
