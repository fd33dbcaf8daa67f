"""The gate's checks.

To add one, write a module in this package and give it a row in `groundrules.model.checks`. The module has a pure
function `examine(context) -> CheckResult`. Each of its findings has the check's name as its `lens`, and an id that
starts with that name and a hyphen. A check that runs only in act mode gets an `ActContext`, and any other a
`CheckContext`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from groundrules.model.checks import Check
from groundrules.model.gate import CheckResult

if TYPE_CHECKING:
    from groundrules.flows.gate.context import CheckContext


def examine(check: Check, context: "CheckContext") -> CheckResult:
    result: CheckResult = import_module(f"{__name__}.{check.module or check.name}").examine(context)
    return result
