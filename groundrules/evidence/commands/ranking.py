"""One ranking for every detector's commands. docs/evidence.md explains the points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from groundrules.evidence.commands import flags, languages, names, one_test, roles
from groundrules.evidence.commands.effects import TaskBook
from groundrules.evidence.commands.findings import Candidate, Source, Task, Witness
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.place import Place
from groundrules.model.evidence import Command, Role

USUAL_NAME, TELLING_NAME, OTHER_NAME = 32, 24, 12
TOOLCHAIN = 20
ONLY_WITNESSED = 11
NARROWED, QUALIFIED = 18, 8
WRAPPED = 9  # the bare tool, where a task exists to run it
WORTH_WRITING = 9
RUNNERS_UP = 2

MAX_RIVALS = 30  # commands level with the best, which the user chooses among
_FOR_EACH_LANGUAGE = (Role.INSTALL, Role.BUILD, Role.TEST, Role.LINT, Role.FORMAT, Role.TYPECHECK)
_CAN_BE_SHELL = (Role.BUILD, Role.TEST, Role.LINT, Role.FORMAT, Role.TYPECHECK, Role.CHECK)
_PLACEHOLDER = re.compile(r"(?i)\b(echo|printf)\b.{0,99}\b(no|not|nothing|todo|skip\w*|use|instead|deprecated|error)\b")
_CHECKS = (Role.LINT, Role.TYPECHECK)
# Many tasks install or build on their way to something else.
_NEED_A_NAME = (Role.INSTALL, Role.BUILD, Role.DEV, Role.GENERATE)


def rank(
    place: Place, book: TaskBook, tasks: Sequence[Task], offers: Sequence[Candidate], shares: Mapping[str, float]
) -> list[Command]:
    """The commands of one folder, by role, best first. `shares` is each language's part of its source files."""
    entries = [entry for task in tasks if task.callable for entry in _from_task(task, book, place)]
    entries += [_from_offer(offer, book, place, entries) for offer in offers if offer.role is not Role.TEST_ONE]
    for witness in place.witnesses:
        entries += _hear(witness, entries, book, place)
    for entry in entries:
        _finish(entry, book, place)
    entries = languages.weigh([entry for entry in entries if entry.score >= WORTH_WRITING], shares)
    entries.sort(key=lambda entry: -entry.score)
    commands: list[Command] = []
    for role in Role:
        commands += _pick([entry for entry in entries if entry.role is role], place, shares)
    tests = [entry for entry in entries if entry.role is Role.TEST]
    offered = [offer for offer in offers if offer.role is Role.TEST_ONE]
    winners: list[ScoredCommand | None] = [entry for entry in tests if entry is tests[0] or _is_tie(tests[0], entry)]
    for test in winners[: MAX_RIVALS + 1] or [None]:
        commands += one_test.forms(test, tests, offered, book, place)
    return sorted(dict.fromkeys(commands), key=lambda command: list(Role).index(command.role))


def _from_task(task: Task, book: TaskBook, place: Place) -> Iterator[ScoredCommand]:
    effects = book.of_task(task, place.cwd)
    name = task.name.rpartition("/")[2].partition(".")[0] if task.runner == "script" else task.name
    if not effects and any(task.body) and not _PLACEHOLDER.search("\n".join(task.body)):
        # Plain shell can be a real check too, but any tool outranks it.
        for role in (role for role in _CAN_BE_SHELL if names.is_usual(name, role)):
            yield ScoredCommand(role, task.run, WORTH_WRITING + 1, effects, [task.citation], task)
    fitting = roles.fits(effects, name)
    for role, cost in fitting.items():
        narrow, unknown = names.qualifiers(name, role)
        if any(names.is_usual(alias, role) for alias in (name, *task.aliases)):
            points, narrow, unknown = USUAL_NAME - ("all" in names.tokens(name)), 0, 0
        elif role in _NEED_A_NAME and (
            narrow or unknown > (role in (Role.INSTALL, Role.BUILD)) or not names.suggests(name, role)
        ):
            continue
        elif role in _NEED_A_NAME and unknown and not any(effect.tool for effect in effects):
            continue  # neither the name nor the body is clear
        elif names.suggests(name, role) or (name == "check" and roles.covered(effects) - {Role.BUILD} == {role}):
            points = TELLING_NAME  # `make check` is the GNU name for the tests
        elif role is not Role.CHECK and any(names.is_usual(name, other) for other in (*_NEED_A_NAME, Role.TEST)):
            continue  # `build` may format on its way, but it is not how one formats
        else:
            points, unknown = OTHER_NAME + (role is Role.CHECK and names.is_usual(name, Role.TEST)) * 8, 0
        if role is Role.LINT and "fix" in names.tokens(name):
            points -= QUALIFIED
        points += task.weight - cost - NARROWED * narrow - QUALIFIED * unknown
        run = one_test.without_watching(task, effects) if role is Role.TEST else task.run
        yield ScoredCommand(role, run, points, effects, [task.citation], task)


def _from_offer(offer: Candidate, book: TaskBook, place: Place, tasks: Sequence[ScoredCommand]) -> ScoredCommand:
    entry = ScoredCommand(
        offer.role, offer.run, TOOLCHAIN + offer.weight, book.of_line(offer.run, place.cwd), [*offer.citations]
    )
    entry.is_offered = True
    wrappers = (task for task in tasks if task.task and task.role is offer.role and task.points >= TOOLCHAIN)
    if any(task.tools & entry.tools for task in wrappers):
        entry.points -= WRAPPED
    return entry


def _hear(witness: Witness, entries: Sequence[ScoredCommand], book: TaskBook, place: Place) -> list[ScoredCommand]:
    """Credit the entries that a command line vouches for; if there are none, it may stand as one itself."""
    if called := book.called(witness.call, place.cwd):
        for entry in entries:
            entry.witnesses += [witness] * (entry.task in called)
        return []
    effects = book.of_call(replace(witness.call, cd="."), place.cwd)
    if not any(effect.tool for effect in effects) or all(effect.partial for effect in effects):
        return []
    fitting = {role: cost for role, cost in roles.fits(effects).items() if cost < WRAPPED}
    if any(effect.does is Does.FORMAT_CHECK for effect in effects):
        fitting.setdefault(Role.LINT, WRAPPED - 1)  # enough to stand only where there is no linter
        fitting.setdefault(Role.FORMAT, -1)  # vouches for the formatter, but is not the form that writes
    new = []
    for role, cost in fitting.items():
        heard = ScoredCommand(role, witness.call.line, ONLY_WITNESSED - cost, effects, [], None, [witness])
        same = [entry for entry in entries if entry.role is role and not entry.task and entry.is_same_tool(heard)]
        for entry in same:
            entry.witnesses.append(witness)
        if not same and cost >= 0 and witness.call.is_literal and _can_stand_alone(witness, role):
            new.append(heard)
    return new


def _can_stand_alone(witness: Witness, role: Role) -> bool:
    return witness.source is not Source.CI or (witness.gates and role not in (Role.BUILD, Role.DEV, Role.GENERATE))


def _finish(entry: ScoredCommand, book: TaskBook, place: Place) -> None:
    if entry.is_offered and entry.role is not Role.BUILD:  # a build's flags are for a release
        entry.run = flags.adopt(entry.run, entry.witnesses, place)
        entry.effects = book.of_line(entry.run, place.cwd)
    first_of_each = {witness.source: witness.citation for witness in reversed(entry.witnesses)}
    entry.citations += [first_of_each[source] for source in Source if source in first_of_each]


def _pick(entries: Sequence[ScoredCommand], place: Place, shares: Mapping[str, float]) -> list[Command]:
    entries = list({entry.run: entry for entry in reversed(entries)}.values())[::-1]
    entries.sort(key=lambda entry: -entry.score)
    if not entries:
        return []
    best = entries[0]
    rivals = [entry for entry in entries[1:] if _is_tie(best, entry)][:MAX_RIVALS]
    picked, served = [best, *rivals], best.ecosystems or set(shares)
    for entry in entries:
        if entry.ecosystems and not entry.ecosystems & served and entry.role in _FOR_EACH_LANGUAGE:
            picked.append(entry)
            served |= entry.ecosystems
    others = [entry for entry in entries if entry not in picked][:RUNNERS_UP]
    return [
        Command(
            entry.role,
            entry.run,
            tuple(dict.fromkeys(entry.citations)),
            place.cwd,
            roles.covered(entry.effects) | {entry.role},
            body=entry.task.body if entry.task else (),
            picked=entry in picked,
            attested=entry.score >= TOOLCHAIN and bool(entry.task or entry.witnesses or entry.role in _CHECKS),
            tied=bool(rivals) and entry in (best, *rivals),
        )
        for entry in picked + others
    ]


def _is_tie(best: ScoredCommand, rival: ScoredCommand) -> bool:
    """Level on points, for the same language, and not two names for the same work."""
    if best.role is not Role.TEST or rival.score != best.score or best.ecosystems != rival.ecosystems:
        return False
    ours, theirs = set(best.own), set(rival.own)
    return not (ours <= theirs or theirs <= ours)
