"""A request's passes and assumptions, in the state directory."""

from dataclasses import asdict
from typing import Any

from groundrules.model.readiness import Ledger, Pass, Ruling


def file_name(request_id: str, mode: str) -> str:
    return f"gate/{request_id}-{mode}.json"


def dump(ledger: Ledger) -> dict[str, Any]:
    passes = [each._asdict() | {"rulings": [*map(asdict, each.rulings)]} for each in ledger.passes]
    return {"passes": passes, "assumed": dict(ledger.assumed)}


def parse(data: dict[str, Any]) -> Ledger:
    passes = (Pass(tuple(p["asked"]), tuple(map(_ruling, p["rulings"])), bool(p["was_last"])) for p in data["passes"])
    return Ledger(tuple(passes), tuple(data["assumed"].items()))


def _ruling(data: dict[str, Any]) -> Ruling:
    return Ruling(**{name: _frozen(value) for name, value in data.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
