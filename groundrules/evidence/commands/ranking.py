"""Ranks the commands of every detector by one set of points, which the constants below give."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from groundrules.evidence import layout, rules
from groundrules.evidence.commands import flags, names, one_test, reach, roles, side_languages
from groundrules.evidence.commands.effects import Effect, TaskBook
from groundrules.evidence.commands.findings import Candidate, SeenCommand, Source, Task
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.place import Place
from groundrules.model.evidence import Command, Role

USUAL_NAME, TELLING_NAME, OTHER_NAME = 32, 24, 12
TOOLCHAIN = 20
ONLY_SEEN = 11
NARROWED, QUALIFIED = 18, 8
WRAPPED = 9  # the bare tool, where a task exists to run it
WORTH_WRITING = 9
RUNNERS_UP = 2

MAX_RIVALS = 30  # commands level with the best, which the user chooses among
MAX_PROGRAMS = 3  # beside the best way to run the project
_ONE_FOR_ALL = (Role.TEST_PACKAGE, Role.CHECK, Role.GENERATE)  # the others are picked for each language
_TESTS = (Role.TEST, Role.TEST_E2E)
_CAN_BE_SHELL = (Role.BUILD, Role.TEST, Role.LINT, Role.FORMAT, Role.TYPECHECK, Role.CHECK)
_CHECKS = (Role.LINT, Role.TYPECHECK)
# Many tasks install or build on their way to something else.
_NEED_A_NAME = (Role.INSTALL, Role.BUILD, Role.DEV, Role.GENERATE)


def rank(
    place: Place, book: TaskBook, tasks: Sequence[Task], offers: Sequence[Candidate], shares: Mapping[str, float]
) -> list[Command]:
    """Return the commands of one folder, by role, best first. `shares` is each language's part of its source files."""
    entries = [entry for task in tasks if task.callable for entry in _from_task(task, book, place)]
    entries += [_from_offer(offer, book, place, entries) for offer in offers if offer.role is not Role.TEST_ONE]
    for seen in place.seen_commands:
        entries += _credit(seen, entries, book, place)
    for entry in entries:
        _finish(entry, book, place)
    entries = side_languages.weigh([entry for entry in entries if entry.score >= WORTH_WRITING], shares)
    _settle_tests(entries, place)
    entries.sort(key=lambda entry: -entry.score)
    commands: list[Command] = []
    for role in Role:
        commands += _commands([entry for entry in entries if entry.role is role], place, shares)
    tests = [entry for entry in entries if entry.role is Role.TEST]
    offered = [offer for offer in offers if offer.role is Role.TEST_ONE]
    winners: list[ScoredCommand | None] = [*_pick(tests, shares)]
    for test in winners or [None]:
        commands += one_test.forms(test, tests, offered, book, place)
    return sorted(dict.fromkeys(commands), key=lambda command: list(Role).index(command.role))


def _from_task(task: Task, book: TaskBook, place: Place) -> Iterator[ScoredCommand]:
    effects = book.of_task(task, place.cwd)
    name = task.name.rpartition("/")[2].partition(".")[0] if task.runner == "script" else task.name
    if not effects and any(task.body) and not rules.matches("commands.placeholder_task", "\n".join(task.body)):
        # Plain shell can be a real check too, but any tool outranks it.
        for role in (role for role in _CAN_BE_SHELL if names.is_usual(name, role)):
            yield ScoredCommand(role, task.run, WORTH_WRITING + 1, effects, [task.citation], task)
    fitting = roles.fits(effects, name)
    if effects and all(_starts_build_output(effect, place) for effect in effects):
        fitting.pop(Role.DEV, None)
    for role, cost in fitting.items():
        narrow, unknown = names.qualifiers(name, role)
        if any(names.is_usual(alias, role) for alias in (name, *task.aliases)):
            points, narrow, unknown = USUAL_NAME - ("all" in names.tokens(name)), 0, 0
        elif role is Role.DEV and _is_one_program(task):
            points, narrow, unknown = TOOLCHAIN + 1, 0, 0
        elif role is Role.TEST_E2E and names.suggests(name, Role.TEST):
            points = TELLING_NAME
        elif (role in (*_NEED_A_NAME, Role.FIX, Role.TEST_E2E) and not names.suggests(name, role)) or (
            role in _NEED_A_NAME and (narrow or unknown > (role in (Role.INSTALL, Role.BUILD)))
        ):
            continue
        elif role in _NEED_A_NAME and unknown and not any(effect.tool for effect in effects):
            continue  # neither the name nor the body is clear
        elif names.suggests(name, role) or (name == "check" and roles.covered(effects) - {Role.BUILD} == {role}):
            points = TELLING_NAME  # `make check` is the GNU name for the tests
        elif role is not Role.CHECK and any(names.is_usual(name, other) for other in (*_NEED_A_NAME, Role.TEST)):
            continue  # `build` may format on its way, but it is not how one formats
        else:
            is_named_test = role is Role.CHECK and names.is_usual(name, Role.TEST)
            points, unknown = TOOLCHAIN if is_named_test else OTHER_NAME, 0
        if role is Role.LINT and "fix" in names.tokens(name):
            points -= QUALIFIED
        points += task.weight - cost - NARROWED * narrow - QUALIFIED * unknown
        run = one_test.without_watching(task, book, place.cwd) if role in _TESTS else task.run
        yield ScoredCommand(role, run, points, effects, [task.citation], task)


def _starts_build_output(effect: Effect, place: Place) -> bool:
    """Tell whether Node is given a file that a clone has only after a build."""
    files = [word for word in effect.words if rules.matches("commands.build_output", word)]
    return effect.words[:1] == ("node",) and bool(files) and not place.has(files[0])


def _is_one_program(task: Task | None) -> bool:
    words = [word for word in names.tokens(task.name) if word != "dev"] if task and task.runner != "script" else []
    return len(words) == 1 and words[0] in rules.entry("commands.program_names")


def _from_offer(offer: Candidate, book: TaskBook, place: Place, tasks: Sequence[ScoredCommand]) -> ScoredCommand:
    entry = ScoredCommand(
        offer.role, offer.run, TOOLCHAIN + offer.weight, book.of_line(offer.run, place.cwd), [*offer.citations]
    )
    entry.is_offered = True
    wrappers = (task for task in tasks if task.task and task.role is offer.role and task.points > TOOLCHAIN)
    if offer.role is Role.LINT and entry.tools and place.runs(min(entry.tools).split()[0]):
        wrappers = (task for task in wrappers if any(effect.does is not Does.FIX for effect in task.own))
    if any(task.tools & entry.tools for task in wrappers):
        entry.points -= WRAPPED
    return entry


def _credit(seen: SeenCommand, entries: Sequence[ScoredCommand], book: TaskBook, place: Place) -> list[ScoredCommand]:
    """Credit the entries that a command line supports. If there are none, it may become an entry itself."""
    if called := book.called(seen.call, place.cwd):
        for entry in entries:
            if entry.task in called:
                entry.seen_commands.append(seen)
        return []
    effects = book.of_call(replace(seen.call, cd="."), place.cwd)
    if not any(effect.tool for effect in effects) or all(effect.partial for effect in effects):
        return []
    if seen.source is not Source.CI and _belongs_elsewhere(effects, place):
        return []
    fitting = {role: cost for role, cost in roles.fits(effects).items() if cost < WRAPPED}
    if any(effect.does is Does.FORMAT_CHECK for effect in effects):
        fitting.setdefault(Role.LINT, WRAPPED - 1)  # enough to stand only where there is no linter
        fitting.setdefault(Role.FORMAT, -1)  # supports the formatter, but is not the form that writes
    new = []
    for role, cost in fitting.items():
        candidate = ScoredCommand(
            role, flags.for_a_keyboard(seen.call.line), ONLY_SEEN - cost, effects, [], None, [seen]
        )
        same = [entry for entry in entries if entry.role is role and not entry.task and entry.is_same_tool(candidate)]
        for entry in same:
            entry.seen_commands.append(seen)
        if not same and cost >= 0 and seen.call.is_literal and _can_stand_alone(seen, role):
            new.append(candidate)
    return new


def _belongs_elsewhere(effects: Sequence[Effect], place: Place) -> bool:
    """Tell whether a guide's command is for another folder, which guides often say only in their prose."""

    def has(folder: str) -> set[str]:
        return {ecosystem.name for ecosystem, _ in layout.ecosystems_at(place.repository, folder)}

    local = [effect for effect in effects if effect.tool and not effect.in_container]
    if any(effect.words[0] in ("manage.py", "artisan") and not place.has(effect.words[0]) for effect in local):
        return True
    if any(effect.words[0] == "flutter" for effect in local) and not place.holds("lib"):
        return True
    missing = {effect.tool.ecosystem for effect in local if effect.tool} - {"", *has(place.cwd)}
    return bool(missing) and any(missing & has(folder) for folder in layout.packages(place.repository))


def _can_stand_alone(seen: SeenCommand, role: Role) -> bool:
    if role is Role.FIX or seen.call.words[:2] == ("docker", "run"):  # its image may be CI's own
        return False
    left_to_ci = (Role.BUILD, Role.DEV, Role.GENERATE, Role.TEST_E2E)
    return seen.source is not Source.CI or (seen.gates and role not in left_to_ci)


def _finish(entry: ScoredCommand, book: TaskBook, place: Place) -> None:
    if entry.is_offered and entry.role is not Role.BUILD:  # a build's flags are for a release
        entry.run = flags.adopt(entry.run, entry.seen_commands, place)
        entry.effects = book.of_line(entry.run, place.cwd)
    if entry.role in _TESTS:
        entry.prefix, entry.run = flags.as_in_ci(entry)
    first_of_each = {seen.source: seen.citation for seen in reversed(entry.seen_commands)}
    entry.citations += [first_of_each[source] for source in Source if source in first_of_each]


def _settle_tests(entries: Sequence[ScoredCommand], place: Place) -> None:
    """Put the container that CI tests in before a bare tool, and let end-to-end tests stand in where no others are."""
    tests = [entry for entry in entries if entry.role is Role.TEST]
    contained = [test for test in tests if test.gates and any(effect.in_container for effect in test.own)]
    for test in tests:
        if test.is_offered and not test.gates and any(test.ecosystems & other.ecosystems for other in contained):
            test.points -= WRAPPED
    if not tests and not layout.packages(place.repository):
        for entry in entries:
            if entry.role is Role.TEST_E2E and entry.task and names.is_usual(entry.task.name, Role.TEST):
                entry.role = Role.TEST


def _pick(entries: Sequence[ScoredCommand], shares: Mapping[str, float]) -> list[ScoredCommand]:
    """Pick from one role's entries the best, its equals, and the best for each other language and program."""
    if not entries:
        return []
    entries = _distinct(entries)
    best = entries[0]
    picked = [best, *[entry for entry in entries[1:] if _is_tie(best, entry)][:MAX_RIVALS]]
    served = best.ecosystems or _supposed_languages(best, shares)
    for entry in entries if served and best.role not in _ONE_FOR_ALL else ():
        is_meant = not entry.task or entry.seen_commands or names.suggests(entry.task.name, entry.role)
        if entry.ecosystems and not entry.ecosystems & served and is_meant:
            picked.append(entry)
            served |= entry.ecosystems
    if best.ecosystems:
        picked.sort(key=lambda entry: -max((shares.get(name, 0) for name in entry.ecosystems), default=0))
    if best.role is Role.DEV:
        # Two that we can only name, and cannot follow, may still be two programs.
        started = [entry.own for entry in picked if entry.tools]
        programs = [e for e in entries if _is_one_program(e.task) and e not in picked and e.own not in started]
        picked += programs[:MAX_PROGRAMS]
    return picked


def _supposed_languages(entry: ScoredCommand, shares: Mapping[str, float]) -> set[str]:
    """Return the languages of a command whose tools name none, or nothing if it may serve them all."""
    if entry.is_offered:  # hooks, which are Python's usual way to lint
        return {"python", *sorted(shares, key=shares.__getitem__)[-1:]} if shares else set()
    return {"node"} if entry.task and entry.task.runner == "node" and not entry.tools else set()


def _commands(entries: Sequence[ScoredCommand], place: Place, shares: Mapping[str, float]) -> list[Command]:
    picked = _pick(entries, shares)
    rivals = [entry for entry in picked if _is_tie(entries[0], entry)]
    others = [entry for entry in _distinct(entries) if entry not in picked][:RUNNERS_UP]
    return [
        Command(
            entry.role,
            entry.prefix + entry.run,
            tuple(dict.fromkeys(entry.citations)),
            place.cwd,
            roles.covered(entry.effects) | {entry.role},
            body=entry.task.body if entry.task else (),
            picked=entry in picked,
            attested=entry.score >= TOOLCHAIN and bool(entry.task or entry.seen_commands or entry.role in _CHECKS),
            tied=bool(rivals) and entry in (entries[0], *rivals),
            reaches=reach.of(entry, place),
            only_checks=reach.only_checks(entry),
        )
        for entry in picked + others
    ]


def _distinct(entries: Sequence[ScoredCommand]) -> list[ScoredCommand]:
    firsts = {entry.run: entry for entry in reversed(entries)}
    return [entry for entry in entries if firsts[entry.run] is entry]


def _is_tie(best: ScoredCommand, rival: ScoredCommand) -> bool:
    """Tell whether two commands have equal points and the same language, and do different work."""
    if best.role is not Role.TEST or rival.score != best.score or best.ecosystems != rival.ecosystems:
        return False
    ours, theirs = set(best.own), set(rival.own)
    return not (ours <= theirs or theirs <= ours)
