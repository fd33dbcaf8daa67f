"""One detector for each task runner. A new runner is a module here, and its syntax in commands/runners.py."""

from groundrules.evidence.runners import (
    cargo_aliases,
    hatch,
    just,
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
    rake,
    melos,
    cargo_aliases,
    monorepo,
    pre_commit,
    scripts,
)
RUNNERS = tuple(module.detect for module in _MODULES)
# Files that make a folder a project even without a language's manifest.
RUNNER_FILES = r"(GNUm|[Mm])akefile|\.?[Jj]ustfile|[Tt]askfile(\.dist)?\.ya?ml|\.?mise\.toml|Rakefile"
