"""A request's passes and assumptions, and an assistant's findings on it, in the state directory."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from groundrules.model.evidence import Citation
from groundrules.model.gate import Concern, Effect, Quote, Severity, Way
from groundrules.model.readiness import Ledger, Pass, Ruling


def file_name(request_id: str, mode: str) -> str:
    return f"gate/{request_id}-{mode}.json"


def dump(ledger: Ledger) -> dict[str, Any]:
    passes = [each._asdict() | {"rulings": [*map(asdict, each.rulings)]} for each in ledger.passes]
    return {"passes": passes, "assumed": dict(ledger.assumed)}


def parse(data: dict[str, Any]) -> Ledger:
    passes = (Pass(tuple(p["asked"]), tuple(map(_ruling, p["rulings"])), bool(p["was_last"])) for p in data["passes"])
    return Ledger(tuple(passes), tuple(data["assumed"].items()))


def findings_file_name(request_id: str, mode: str) -> str:
    return f"gate/{request_id}-{mode}-assist.json"


def dump_findings(concerns: Iterable[Concern]) -> dict[str, Any]:
    return {"findings": [*map(_dump_finding, concerns)]}


def parse_findings(data: dict[str, Any]) -> dict[str, Concern]:
    return {concern.id: concern for concern in map(_finding, data["findings"])}


def _dump_finding(concern: Concern) -> dict[str, Any]:
    return vars(concern) | {"options": [(way.key, way.label, way.effect.name) for way in concern.options]}


def _finding(data: dict[str, Any]) -> Concern:
    return Concern(
        data["id"],
        Severity(data["severity"]),
        data["lens"],
        data["question"],
        tuple(Quote(Citation(*citation), text) for citation, text in data["evidence"]),
        data["why_it_blocks"],
        tuple(Way(key, label, Effect[effect]) for key, label, effect in data["options"]),
        data["default_if_unanswered"],
    )


def _ruling(data: dict[str, Any]) -> Ruling:
    return Ruling(**{name: _frozen(value) for name, value in data.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
