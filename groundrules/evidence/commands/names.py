"""What a task's name suggests. The body has the last word."""

import functools
import re

from groundrules.model.evidence import Role

# The first group is the usual whole name; the second holds words that point to the role within a longer one.
_NAMES: dict[Role, tuple[str, str]] = {
    Role.INSTALL: ("install setup bootstrap deps sync init develop dependencies", "venv env"),
    Role.BUILD: ("build compile", "bundle"),
    Role.DEV: ("dev", "start serve server watch run"),
    Role.TEST: ("test tests spec specs", "unit unittest unittests pytest rspec phpunit pest vitest jest"),
    Role.LINT: (
        "lint linter linters linting lints",
        "clippy eslint oxlint biome rubocop ruff flake8 vet style cs phpcs credo golangci",
    ),
    Role.FORMAT: ("format fmt reformat", "fix prettier formatting autoformat autofix"),
    Role.TYPECHECK: (
        "typecheck typechecks types typing",
        "type mypy pyright tsc phpstan psalm analyse analyze dialyzer",
    ),
    Role.CHECK: (
        "check checks ci verify validate precommit preflight qa quality",
        "all default prepare gate presubmit pr ready",
    ),
    Role.GENERATE: ("generate gen codegen", "regen regenerate"),
}
_NEUTRAL = {"all", "ci", "run", "unit", "check", "code", "src", "local", "default", "full", "write", "fix", "dev"}
_NEUTRAL |= {"go", "py", "python", "js", "ts", "node", "rs", "rust", "cargo", "php", "ruby", "java", "cpp"}
_NARROW = re.compile(
    r"e2e|integ\w*|acc(eptance)?|smoke|browser|docs?|doctests?|examples?|bench\w*|perf\w*|fuzz\w*|watch|debug|ui|update"
    r"|snapshots?|cov|cover(age)?|docker|nightly|slow|long\w*|release|prod\w*|site|website|www|staged|changed|diff|wasm"
    r"|windows|macos|linux|md|markdown|yaml|spell\w*|clean|tools?|hooks?|live|manual|stress|mutation|minimums?|why|only"
)


@functools.cache
def tokens(name: str) -> tuple[str, ...]:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()
    name = re.sub(r"type\W?_?check(ing)?|check\W?_?types?", "typecheck", name)
    return tuple(re.findall(r"[^\W_]+", re.sub(r"pre\W?_?commit", "precommit", name)))


def is_usual(name: str, role: Role) -> bool:
    return role in _NAMES and "".join(tokens(name)).removesuffix("all") in _NAMES[role][0].split()


def is_gate(name: str) -> bool:
    """`check`, `ci-check`, `check:all`."""
    return suggests(name, Role.CHECK) and set(tokens(name)) <= {*_NAMES[Role.CHECK][0].split(), "all", "code"}


def suggests(name: str, role: Role) -> bool:
    return role in _NAMES and bool(set(tokens(name)) & set(" ".join(_NAMES[role]).split()))


@functools.cache
def suggested_role(name: str) -> Role | None:
    """For a body that tells nothing: `test:types` checks types, `lint:fix` rewrites, `format:check` lints."""
    words = tokens(name)
    if {"format", "fmt"} & set(words) and "check" in words:
        return None
    order = (Role.TYPECHECK, Role.FORMAT, Role.LINT, Role.TEST, Role.GENERATE, Role.BUILD, Role.INSTALL, Role.DEV)
    return next((role for role in (*order, Role.CHECK) if suggests(name, role)), None)


def qualifiers(name: str, role: Role) -> tuple[int, int]:
    """How many of the name's other words are known to narrow the task, and how many are unknown."""
    own = set(" ".join(_NAMES.get(role, ())).split())
    own |= {"test", "lint"} if role in (Role.LINT, Role.FORMAT, Role.TYPECHECK) else set()  # `test:types`, `lint:fix`
    others = [word for word in tokens(name) if word not in own and word not in _NEUTRAL]
    narrow = sum(bool(_NARROW.fullmatch(word)) for word in others)
    return narrow, len(others) - narrow
