"""Tells what a task's name suggests. What its body does counts for more."""

import functools
import re

from groundrules.evidence import languages, rules
from groundrules.model.evidence import Role


@functools.cache
def tokens(name: str) -> tuple[str, ...]:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()
    name = re.sub(r"type\W?_?check(ing)?|check\W?_?types?", "typecheck", name)
    return tuple(re.findall(r"[^\W_]+", re.sub(r"pre\W?_?commit", "precommit", name)))


def is_usual(name: str, role: Role) -> bool:
    return "".join(tokens(name)).removesuffix("all") in _words(role, "usual")


def is_gate(name: str) -> bool:
    """Tell whether the name says no more than "check everything", as `check`, `ci-check` and `check:all` do."""
    return suggests(name, Role.CHECK) and set(tokens(name)) <= {*_words(Role.CHECK, "usual"), "all", "code"}


def suggests(name: str, role: Role) -> bool:
    return not _words(role, "usual", "telling").isdisjoint(tokens(name))


@functools.cache
def suggested_role(name: str) -> Role | None:
    """Return the role that the name alone suggests: `test:types` checks types, and `lint:fix` rewrites."""
    words = tokens(name)
    if {"format", "fmt"} & set(words) and "check" in words:
        return None
    if is_usual(name, Role.TEST_E2E):
        return Role.TEST
    order = (Role.TYPECHECK, Role.FORMAT, Role.LINT, Role.TEST, Role.GENERATE, Role.BUILD, Role.INSTALL, Role.DEV)
    return next((role for role in (*order, Role.CHECK) if suggests(name, role)), None)


def qualifiers(name: str, role: Role) -> tuple[int, int]:
    """Count the name's other words: those that are known to narrow the task, and those that are unknown."""
    own = {*_words(role, "usual", "telling"), *rules.entry("commands.neutral_words"), *languages.listed("task_words")}
    if role in (Role.LINT, Role.FIX, Role.FORMAT, Role.TYPECHECK, Role.TEST_E2E):
        own |= {"test", "lint"}  # `test:types`, `lint:fix`
    others = [word for word in tokens(name) if word not in own]
    narrow = sum(bool(rules.matches("commands.narrowing_word", word)) for word in others)
    return narrow, len(others) - narrow


@functools.cache
def _words(role: Role, *kinds: str) -> frozenset[str]:
    names = rules.entry("commands.task_names").get(role, {})
    return frozenset(word for kind in kinds for word in names.get(kind, ()))
