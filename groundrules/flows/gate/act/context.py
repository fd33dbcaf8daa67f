"""The input of the checks of act mode."""

from dataclasses import dataclass

from groundrules.flows.gate.act.views import PlanView
from groundrules.flows.gate.context import CheckContext
from groundrules.model.drift import Drift
from groundrules.plans.file import FOLDER
from groundrules.plans.paths import is_prose

_MENTIONS = 40  # enough to get past the plans and documents that have the name


@dataclass(frozen=True)
class ActContext(CheckContext):
    plan_view: PlanView
    drift: Drift  # of `plan_view.paths`

    def is_code(self, path: str) -> bool:
        return not (is_prose(path) or path == self.plan_view.path or path.startswith(FOLDER))

    def code_mentions(self, name: str) -> bool:
        return any(self.is_code(at.path) for at in self.repo_context.search.mentions(name, _MENTIONS))
