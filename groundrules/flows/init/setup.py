"""Words the steps from a clone to a project that runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrules.evidence import rules
from groundrules.flows.init.fact_line import fact_line
from groundrules.model.document import Line
from groundrules.model.evidence import Evidence, Fact, Field
from groundrules.model.setup import SetupStep
from groundrules.text.display import listing
from groundrules.text.markdown import code


def takes_install(evidence: Evidence) -> bool:
    """Tell whether installing is one of several steps, rather than the only one or a part of a script."""
    steps = evidence.all(Field.SETUP, Field.ENVIRONMENT)
    inside = (fact.value for fact in steps if fact.detail == SetupStep.IN_SCRIPT)
    return bool(steps) and not any(rules.matches("setup.install", line) for line in inside)


def lines(evidence: Evidence, template: Mapping[str, Any], install: Sequence[Line]) -> Iterator[Line]:
    """Yield the steps in order. `install` is the line of the install command, where it is one of them."""
    phrases, steps = template["phrases"], evidence.all(Field.SETUP)
    needed, inside = evidence.all(Field.ENVIRONMENT), [fact for fact in steps if fact.detail == SetupStep.IN_SCRIPT]
    for kind in SetupStep:
        own = [fact for fact in steps if fact.detail == kind]
        command, key = "".join(code(fact.value) for fact in own), kind.name.lower()
        if kind is SetupStep.INSTALL:
            yield from install
        elif kind is SetupStep.SERVICES and needed:
            phrase = phrases["start_services" if own else "services"]
            text = phrase.format(services=listing([fact.value for fact in needed]), commands=command)
            yield _line(text, "services", [*needed, *own])
        elif kind is SetupStep.SCRIPT and own and inside:
            text = phrases["setup_script_runs"].format(command=command, steps=listing([code(f.value) for f in inside]))
            yield _line(text, f"setup.{key}", [*own, *inside])
        elif own and kind is not SetupStep.IN_SCRIPT:
            yield _line(phrases[f"setup_{key}"].format(command=command), f"setup.{key}", own)


def _line(text: str, slot: str, facts: Sequence[Fact]) -> Line:
    return fact_line(text, slot, facts, [fact.value for fact in facts])
