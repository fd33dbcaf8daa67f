"""What the lenses of act mode are given."""

from dataclasses import dataclass

from groundrules.flows.gate.act.blueprint import Blueprint
from groundrules.flows.gate.case import Case
from groundrules.model.drift import Drift


@dataclass(frozen=True)
class ActCase(Case):
    blueprint: Blueprint
    drift: Drift  # of `blueprint.paths`
