"""Turns loaded YAML, or plain data of the same shape, into a `Plan`."""

from typing import Any

from groundrules.model.plan import Choice, Plan, PlanQuestion, Slice
from groundrules.plans import shape
from groundrules.plans.shape import Section
from groundrules.system.errors import FileError


def parse(data: Any, name: str) -> Plan:
    """Read a plan. Only a wrong shape is refused, so a plan that breaks a rule can still be shown and amended."""
    root, faults = shape.read(data)
    if faults:
        raise FileError(name, faults[0].line, f"{faults[0].field}: {faults[0].message}. {faults[0].fix}")
    meta, design = root.section("meta"), root.section("design")
    return Plan(
        id=meta.text("id"),
        title=meta.text("title"),
        status=meta.text("status"),
        created_at=meta.text("created_at"),
        problem=design.text("problem"),
        goals=tuple(design.items("goals")),
        constraints=tuple(design.items("constraints")),
        slices=tuple(map(slice_of, root.items("slices"))),
        questions=tuple(map(_question, root.items("questions"))),
        phase=shape.as_text(meta.raw.get("phase")) or "",
        source=_texts(meta.raw.get("source")),
        fingerprint=_texts(meta.raw.get("source_fingerprint")),
        open_assumptions=_texts(_ours(root, "open_assumptions")),
        description=meta.text("description"),
        schema_version=meta.text("schema_version"),
        version=meta.values.get("version", 0),
        readiness=shape.as_text(_ours(root, "readiness")) or "",
        readiness_report=shape.as_text(_ours(root, "readiness_report")) or "",
        premises=tuple(
            (each.text("text"), each.text("status")) for each in root.section("critique").items("assumptions")
        ),
    )


def slice_of(section: Section) -> Slice:
    return Slice(
        num=section.values.get("num", 0),
        id=section.text("id"),
        title=section.text("title"),
        complexity=section.text("complexity"),
        what=section.text("what"),
        why=section.text("why"),
        files=tuple(section.items("files")),
        deps=tuple(section.items("deps")),
        done_when=tuple(section.items("done_when")),
        tests=section.text("tests"),
        effort=section.text("effort"),
        risk=section.text("risk"),
        decisions_notes=section.text("decisions_notes"),
        questions=tuple(map(_question, section.items("questions"))),
        execution_status=section.text("execution_status"),
        approval_status=section.text("approval_status"),
        comment=section.text("comment"),
        line=section.line,
    )


def _question(section: Section) -> PlanQuestion:
    return PlanQuestion(
        id=section.text("id"),
        text=section.text("text"),
        description=section.text("description"),
        options=tuple(Choice(option.text("key"), option.text("label")) for option in section.items("options")),
        recommended=section.text("recommended"),
        answer=section.text("answer"),
    )


def _ours(root: Section, name: str) -> Any:
    """Return the value of one of our own keys. wipnote ignores these, so no shape of theirs is an error."""
    value = root.section("meta").raw.get(name)
    return root.raw.get(name) if value is None else value


def _texts(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    return tuple(filter(None, map(shape.as_text, items)))
