"""Lists the task runners' detectors. A new one is a module here, and a `task_runners` entry in `banks/languages/`."""

from groundrules.evidence.runners import (
    cargo_aliases,
    charts,
    hatch,
    invoke,
    just,
    mage,
    make,
    melos,
    mise,
    monorepo,
    nox,
    pre_commit,
    pyproject_tasks,
    rake,
    scripts,
    taskfile,
    tox,
)

_MODULES = (
    make,
    just,
    taskfile,
    mise,
    hatch,
    pyproject_tasks,
    tox,
    nox,
    invoke,
    mage,
    rake,
    melos,
    cargo_aliases,
    monorepo,
    charts,
    pre_commit,
    scripts,
)
RUNNERS = tuple(module.detect for module in _MODULES)
# Files that make a folder a project even without a language's manifest.
RUNNER_FILES = r"(GNUm|[Mm])akefile|\.?[Jj]ustfile|[Tt]askfile(\.dist)?\.ya?ml|\.?mise\.toml|Rakefile"
