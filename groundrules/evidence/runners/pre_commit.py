"""Detects pre-commit, or prek, which reads the same file."""

from collections.abc import Iterator

from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required, required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Role
from groundrules.text.patterns import lazy

_LINTERS = lazy(r"\bid\W+(ruff|flake8|pylint|eslint|biome|golangci|clippy|clang-(tidy|format)|\w*lint\b)")
_HOOKS = {Role.FORMAT: ("ruff-format", "black"), Role.TYPECHECK: ("mypy", "pyright")}


def detect(place: Place) -> Iterator[Finding]:
    if not (file := place.first(".pre-commit-config.yaml", "prek.toml")):
        return
    used = place.seen("(uvx |uv run )?(prek|pre-commit)")  # docs come before CI
    is_prek = file == "prek.toml" or required(place, "prek") or (used and "prek" in used.call.words)
    tool = "prek" if is_prek else "pre-commit"
    # Python projects keep their linters in hooks; elsewhere hooks are mostly a second way to run the real command.
    is_the_linter = _LINTERS.search(place.text(file)) and place.first(PYPROJECT, "setup.py", "CMakeLists.txt")
    yield stack(tool, place.cite(file))
    run = f"{launcher_if_required(place, tool)}{tool} run --all-files"
    yield place.offer(Role.LINT, run, place.cite(file), weight=-1 if is_the_linter else -11)
    for role, hooks in _HOOKS.items():
        for hook in hooks:
            # A tool that only the hooks install cannot be called any other way.
            citation = place.mention(file, rf"\bid\W+{hook}(?![\w-])")
            if citation and not required(place, hook.removesuffix("-format")):
                yield place.offer(role, run.replace(" --all-files", f" {hook} --all-files"), citation, weight=-9)
