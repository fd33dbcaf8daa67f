"""Validates a plan by wipnote's rules, and checks that `deps` has no cycle."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from groundrules.model.plan import CLASSES, Fault, Verdict
from groundrules.plans import classes, later_rules, shape
from groundrules.plans.gaps import NONE_STATED
from groundrules.plans.reading import slice_of
from groundrules.plans.shape import Section, quoted
from groundrules.plans.waves import cycles
from groundrules.text.display import counted, listing

STATUSES = ("draft", "review", "finalized", "active", "completed")
EFFORTS = ("S", "M", "L")
RISKS = ("Low", "Med", "High")
APPROVALS = ("pending", "approved", "rejected", "changes_requested")
EXECUTIONS = ("not_started", "promoted", "in_progress", "done", "blocked", "superseded")
_ASSUMPTION_STATUSES = ("verified", "plausible", "unverified", "questionable", "falsified")
_SEVERITIES = ("High", "Medium", "Low")


def validate(data: Any) -> Verdict:
    """Return every fault of loaded YAML, or of plain data of the same shape, in the order of their lines."""
    root, errors = shape.read(data)
    meta, slices = root.section("meta"), root.items("slices")
    errors += _heading(meta, root.section("design"))
    for section in slices:
        errors += _slice(section, meta)
    errors += _repeated(slices, "id")
    errors += _order(slices)
    for question in root.items("questions"):
        errors += _plan_question(question)
    if "critique" in root.values:
        errors += _critique(root.section("critique"))
    return Verdict(_by_line(errors), _by_line([*later_rules.warnings(root), *_placeholders(root)]))


def _placeholders(root: Section) -> Iterator[Fault]:
    """Warn of the words that only get a field past the format's rules, which accept any text."""
    fields = [(root.section("design"), name) for name in ("problem", "goals", "constraints")]
    fields += product(root.items("slices"), ("what", "why", "files", "tests", "done_when"))
    for section, name in fields:
        if section.raw.get(name) in (NONE_STATED, [NONE_STATED]):
            yield from section.fault(name, "holds only a placeholder", "Fill it in, by hand or with `plan --amend`.")


def _by_line(faults: list[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(faults, key=lambda fault: fault.line or 0))


def _heading(meta: Section, design: Section) -> Iterator[Fault]:
    yield from _required(meta, "id", "Give the plan an id, such as plan-1a2b3c4d.")
    yield from _required(meta, "title", "Name the plan in a few words.")
    yield from _one_of(meta, "status", STATUSES)
    yield from _one_of(meta, "schema_version", classes.SCHEMA_VERSIONS, optional=True)
    yield from _required(design, "problem", "Say what is wrong or missing today.")
    yield from _at_least(1, design, "goals", "List what the plan must achieve.")
    yield from _at_least(1, design, "constraints", "List what the work must respect.")


def _slice(section: Section, meta: Section) -> Iterator[Fault]:
    yield from _one_of(section, "complexity", CLASSES, optional=True)
    yield from _required(section, "why", "Say which goal the slice serves.")
    yield from _at_least(1, section, "files", "List the files that it changes or adds.")
    yield from _one_of(section, "effort", EFFORTS)
    yield from _one_of(section, "risk", RISKS)
    yield from _one_of(section, "approval_status", APPROVALS, optional=True)
    yield from _one_of(section, "execution_status", EXECUTIONS, optional=True)
    if classes.class_of(section) != "trivial":
        yield from _by_class(section, meta)
    yield from _repeated(section.items("questions"), "id")
    for question in section.items("questions"):
        if question.items("options"):
            yield from _recommended(question)
    for revision in section.items("critic_revisions"):
        for name in ("source", "severity", "summary"):
            yield from _required(revision, name, f"Give the revision's {name}, or remove the revision.")


def _by_class(section: Section, meta: Section) -> Iterator[Fault]:
    class_name = classes.class_of(section)
    scope = f" in a {class_name} slice"
    yield from _required(section, "what", "Say what the slice builds.", scope)
    yield from _required(section, "tests", "Say how the slice is tested.", scope)
    criteria = 2 if class_name == "complex" else 1
    yield from _at_least(criteria, section, "done_when", "Add an outcome that can be checked.", scope)
    size = len(section.text("decisions_notes").strip().encode(errors="replace"))
    if size < classes.MIN_NOTES_BYTES and classes.needs_notes(section, meta):
        message = f"needs at least {classes.MIN_NOTES_BYTES} bytes{scope}, and has {size}"
        yield from section.fault("decisions_notes", message, "Write down what was decided, and why.")
    if class_name == "complex" and not any(question.text("answer").strip() for question in section.items("questions")):
        fix = "Give a question its `answer`, or make the slice standard."
        yield from section.fault("questions", f"needs an answered question{scope}", fix)


def _order(sections: list[Section]) -> Iterator[Fault]:
    numbered = [section for section in sections if "num" not in section.misshapen]
    slices = [slice_of(section) for section in numbered]
    # A slice whose number cannot be read may be the very one that a dep names.
    all_are_numbered = len(numbered) == len(sections)
    owners: dict[int, Section] = {}
    free = max((each.num for each in slices), default=0)
    for each, section in zip(slices, numbered, strict=True):
        if (owner := owners.setdefault(each.num, section)) is not section:
            free += 1
            number = each.num if "num" in section.values else "a missing num counts as 0, which"
            yield from section.fault("num", f"{number} is also the num of {owner.path}", f"Use a free one: {free}.")
    for each, section in zip(slices, numbered, strict=True):
        for dep in dict.fromkeys(each.deps):
            if dep == each.num:
                yield _deps_fault(section, f"slice {dep} depends on itself", f"Remove {dep}.")
            elif dep not in owners and all_are_numbered:
                yield _deps_fault(section, f"no slice has the num {dep}", f"Remove {dep}, or add that slice.")
    for cycle in cycles(slices):
        if len(cycle) > 1:
            message = f"dependency cycle: {' -> '.join(map(str, [*cycle, cycle[0]]))}"
            fix = f"Remove one of these deps, such as {cycle[0]} from slice {cycle[-1]}, or merge the slices."
            yield _deps_fault(owners[cycle[0]], message, fix)


def _deps_fault(section: Section, message: str, fix: str) -> Fault:
    """Report a fault of `deps`. Unlike `Section.fault`, do so even beside a misshapen item of the same list."""
    return Fault(section.path_to("deps"), section.line_at("deps"), message, fix)


def _plan_question(question: Section) -> Iterator[Fault]:
    yield from _required(question, "text", "Write the question.")
    yield from _required(question, "description", "Say why the answer matters.")
    yield from _at_least(2, question, "options", "Add an option, with a key and a label.")
    yield from _recommended(question)


def _recommended(question: Section) -> Iterator[Fault]:
    keys = [option.text("key") for option in question.items("options")]
    recommended = question.text("recommended")
    if recommended and recommended not in keys and "options" not in question.misshapen:
        named = [key for key in keys if key]
        fix = f"Use {listing(named, 'or')}." if named else "Remove it, or add an option with that key."
        yield from question.fault("recommended", f"{quoted(recommended)} is not the key of an option", fix)


def _critique(critique: Section) -> Iterator[Fault]:
    yield from _required(critique, "reviewed_at", "Give the date of the review, or remove the critique.")
    for assumption in critique.items("assumptions"):
        yield from _required(assumption, "text", "State the assumption.")
        yield from _one_of(assumption, "status", _ASSUMPTION_STATUSES)
    for risk in critique.items("risks"):
        yield from _one_of(risk, "severity", _SEVERITIES)


def _required(section: Section, name: str, fix: str, scope: str = "") -> list[Fault]:
    return [] if section.text(name) else section.fault(name, f"is required{scope}", fix)


def _at_least(minimum: int, section: Section, name: str, fix: str, scope: str = "") -> list[Fault]:
    size = len(section.items(name))
    if size >= minimum:
        return []
    return section.fault(name, f"needs at least {counted(minimum, 'item')}{scope}, and has {size or 'none'}", fix)


def _one_of(section: Section, name: str, allowed: Sequence[str], optional: bool = False) -> list[Fault]:
    value = section.text(name)
    if value in allowed or (optional and not value):
        return []
    choices = listing(list(allowed), "or")
    if not value:
        return section.fault(name, "is required", f"Use {choices}.")
    typed = value.strip().lower().replace("-", "_").replace(" ", "_")
    meant = [word for word in allowed if typed.startswith(word.lower()) or word.lower().startswith(typed)]
    advice = "Use one of those, or remove the key." if optional else "Use one of those."
    fix = f"Write {meant[0]}." if len(meant) == 1 else advice
    return section.fault(name, f"must be {choices}, not {quoted(value)}", fix)


def _repeated(sections: list[Section], name: str) -> Iterator[Fault]:
    owners: dict[str, Section] = {}
    for section in sections:
        value = section.text(name)
        if value and (owner := owners.setdefault(value, section)) is not section:
            message = f"{quoted(value)} is also the {name} of {owner.path}"
            yield from section.fault(name, message, f"Give one of them another {name}.")
