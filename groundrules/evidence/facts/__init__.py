"""Lists the detectors for what holds across the whole repository, other than commands."""

from groundrules.evidence.facts import (
    architecture,
    boundaries,
    generated,
    guide,
    hints,
    history,
    lint_rules,
    musts,
    places,
    planning,
    process,
    readme,
    runtimes,
    services,
)

_MODULES = (readme, runtimes, architecture, process, guide, history, generated, boundaries, services, hints, planning)
DETECTORS = tuple(module.detect for module in (*_MODULES, lint_rules, musts, places))
