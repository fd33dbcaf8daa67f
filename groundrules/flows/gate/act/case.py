"""What the lenses of act mode are given."""

from dataclasses import dataclass

from groundrules.flows.gate.act.blueprint import Blueprint
from groundrules.flows.gate.case import Case
from groundrules.flows.plan.paths import is_prose
from groundrules.flows.plan.subject import FOLDER
from groundrules.model.drift import Drift

_MENTIONS = 40  # enough to get past the plans and documents that have the name


@dataclass(frozen=True)
class ActCase(Case):
    blueprint: Blueprint
    drift: Drift  # of `blueprint.paths`

    def is_code(self, path: str) -> bool:
        return not (is_prose(path) or path == self.blueprint.path or path.startswith(FOLDER))

    def code_mentions(self, name: str) -> bool:
        return any(self.is_code(at.path) for at in self.ground.search.mentions(name, _MENTIONS))
