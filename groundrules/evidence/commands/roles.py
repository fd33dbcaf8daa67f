"""Tells which roles a command can fill, given what it does, and how well."""

from collections.abc import Sequence

from groundrules.evidence import rules
from groundrules.evidence.commands import names
from groundrules.evidence.commands.effects import Effect
from groundrules.evidence.commands.tools import Does
from groundrules.model.evidence import Role

_ROLE_OF = {
    Does.INSTALL: Role.INSTALL,
    Does.BUILD: Role.BUILD,
    Does.SERVE: Role.DEV,
    Does.TEST: Role.TEST,
    Does.LINT: Role.LINT,
    Does.FIX: Role.LINT,
    Does.FORMAT: Role.FORMAT,
    Does.TYPECHECK: Role.TYPECHECK,
    Does.GENERATE: Role.GENERATE,
}
_STATIC = {Does.LINT, Does.FIX, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK}

# For each role: the effects that can fill it, best first, with the points each costs; then what else costs points.
_FIT: dict[Role, tuple[dict[Does, int], dict[Does, int]]] = {
    Role.INSTALL: ({Does.INSTALL: 0}, {Does.TEST: 99, Does.BUILD: 10, Does.SERVE: 99, **dict.fromkeys(_STATIC, 99)}),
    Role.BUILD: ({Does.BUILD: 0}, {Does.TEST: 12, Does.SERVE: 20}),
    Role.DEV: ({Does.SERVE: 0}, {Does.TEST: 99}),
    Role.TEST: ({Does.TEST: 0}, dict.fromkeys(_STATIC, 3)),
    Role.FIX: ({Does.FIX: 0}, {Does.TEST: 99, Does.TYPECHECK: 8, Does.GENERATE: 8}),
    Role.LINT: (
        {Does.LINT: 0, Does.FIX: 6, Does.FORMAT_CHECK: 12},
        {Does.TEST: 99, Does.FORMAT: 4, Does.TYPECHECK: 1},
    ),
    Role.FORMAT: ({Does.FORMAT: 0, Does.FIX: 9}, {Does.TEST: 99, Does.TYPECHECK: 8, Does.GENERATE: 8}),
    Role.TYPECHECK: ({Does.TYPECHECK: 0}, {Does.TEST: 99, Does.LINT: 12, Does.FIX: 12, Does.BUILD: 4, Does.SERVE: 99}),
    Role.GENERATE: ({Does.GENERATE: 0}, {Does.TEST: 99, Does.SERVE: 99}),
}
_PARTIAL, _UNSAFE_TEST, _UNFIT = 14, 25, 50


def role_of(effect: Effect) -> Role | None:
    """Return the role that an effect fills. A side check fills none."""
    if effect.is_aside:
        return Role.TEST_E2E if effect.does is Does.TEST else None
    return _ROLE_OF.get(effect.does)


def covered(effects: Sequence[Effect]) -> frozenset[Role]:
    """Return all that the effects do. End-to-end tests count as tests too."""
    found = {role for effect in effects if (role := role_of(effect))}
    return frozenset(found | {Role.TEST} if Role.TEST_E2E in found else found)


def fits(effects: Sequence[Effect], name: str = "") -> dict[Role, int]:
    """Return the roles that these effects can fill, each with the points that it falls short by."""
    effects = [e if e.does is Does.TEST or not e.is_aside else Effect(Does.UNKNOWN) for e in effects]
    done = {effect.does for effect in effects}
    if Does.PUBLISH in done:
        return {}
    found = {}
    for role, (fillers, extras) in _FIT.items():
        if filler := next((does for does in fillers if does in done), None):
            own = [effect for effect in effects if effect.does is filler]
            cost = fillers[filler] + sum(points for does, points in extras.items() if does in done)
            if all(effect.partial and not effect.is_aside for effect in own) and role not in (Role.BUILD, Role.DEV):
                cost += _PARTIAL
            if role is Role.TEST and any(map(never_ends_or_rewrites, own)):
                cost += _UNSAFE_TEST
            if cost < _UNFIT:
                found[Role.TEST_E2E if all(effect.is_aside for effect in own) else role] = cost
    checks = {Does.LINT if does in (Does.FIX, Does.FORMAT_CHECK) else does for does in done & _STATIC} - {Does.FORMAT}
    only_checks = done & _STATIC - {Does.FIX, Does.FORMAT}
    if Does.TEST in done and (checks or Does.FORMAT in done):
        found[Role.CHECK] = 0
    elif names.is_gate(name) and (only_checks or Role.TEST in found or (Does.UNKNOWN in done and not found)):
        found[Role.CHECK] = 10 if len(checks) > 1 else 14
    return found


def never_ends_or_rewrites(effect: Effect) -> bool:
    flags = ("commands.never_ends", "commands.rewrites_snapshots")
    return any(rules.matches(flag, word) for word in effect.words[1:] for flag in flags)
