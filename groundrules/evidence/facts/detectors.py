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
    parts,
    places,
    planning,
    process,
    pull_requests,
    reading,
    readme,
    runtimes,
    translations,
)

_MODULES = (
    *(readme, runtimes, architecture, process, guide, history, generated, boundaries, hints, planning),
    *(parts, reading, pull_requests, lint_rules, musts, places, translations),
)
DETECTORS = tuple(module.detect for module in _MODULES)
