"""pre-commit, or prek, which reads the same file."""

import re
from collections.abc import Iterator

from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required, required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Role

_LINTERS = re.compile(r"\bid\W+(ruff|flake8|pylint|eslint|biome|golangci|clippy|clang-(tidy|format)|\w*lint\b)")


def detect(place: Place) -> Iterator[Finding]:
    if not (file := place.first(".pre-commit-config.yaml", "prek.toml")):
        return
    tool = (
        "prek" if file == "prek.toml" or place.seen("(uvx |uv run )?prek") or required(place, "prek") else "pre-commit"
    )
    # Python projects keep their linters in hooks; elsewhere hooks are mostly a second way to run the real command.
    is_the_linter = _LINTERS.search(place.text(file)) and place.first(PYPROJECT, "setup.py", "CMakeLists.txt")
    yield stack(tool, place.cite(file))
    run = f"{launcher_if_required(place, tool)}{tool} run --all-files"
    yield place.offer(Role.LINT, run, place.cite(file), weight=-1 if is_the_linter else -11)
