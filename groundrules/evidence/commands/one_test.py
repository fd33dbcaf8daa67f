"""Forms of the test command: for one test, and for a run that ends by itself."""

import re
from collections.abc import Sequence

from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import Effect, TaskBook, core
from groundrules.evidence.commands.findings import Candidate, Task
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.place import Place
from groundrules.model.evidence import Citation, Command, Role

# What to put after a test tool's own command, where that names no paths itself.
SELECTORS = {
    "pytest": "<file>::<name>",
    "hatch test": "<file>::<name>",
    "manage.py test": "<module>.<class>.<name>",
    "vitest": "<file>",
    "jest": "<file>",
    "react-scripts test": "<file>",
    "ava": "<file>",
    "tap": "<file>",
    "borp": "<file>",
    "bun test": "<file>",
    "playwright test": "<file>",
    "mocha": "--grep <name>",
}
_BY_NAME = {"pytest": "-k <name>", "vitest": "-t <name>", "jest": "-t <name>", "mocha": "--grep <name>"}
_STOP_WATCHING = {"vitest": "--run", "react-scripts test": "--watchAll=false", "ng test": "--watch=false"}


def without_watching(task: Task, effects: Sequence[Effect]) -> str:
    """The task's command, with the flag that keeps its runner from waiting for changes."""
    last = effects[-1]
    flag = _STOP_WATCHING.get(last.tool.name) if last.tool else None
    ends = {"run", "--run", "--watch=false", "--no-watch", "--watchAll=false"} & set(last.words)
    passes_on = task.forwards is not None and not _spreads(task)
    return " ".join(filter(None, [task.run, task.forwards, flag])) if flag and passes_on and not ends else task.run


def forms(
    task: Task | None,
    run: str,
    effects: Sequence[Effect],
    citations: tuple[Citation, ...],
    offers: Sequence[Candidate],
    book: TaskBook,
    place: Place,
) -> list[Command]:
    """How to run one test, given the test command that won."""
    tests = [effect for effect in effects if effect.does is Does.TEST]
    tools = {effect.tool.name for effect in tests if effect.tool}
    ecosystems = {effect.tool.ecosystem for effect in tests if effect.tool}
    offered = [(offer, [e.tool for e in book.of_line(offer.run, place.cwd) if e.tool]) for offer in offers]
    same_tool = [offer for offer, used in offered if any(tool.name in tools for tool in used)]
    same_language = [offer for offer, used in offered if not tools or any(t.ecosystem in ecosystems for t in used)]
    others_work = {effect.does for effect in effects} & {Does.LINT, Does.TYPECHECK, Does.FORMAT_CHECK}
    if len(tests) == 1 and tests[0] == effects[-1] and not others_work:
        through = _through(task, run, tests[0], place)
        if through and (task or not same_tool or "<file>" in through):
            return [Command(Role.TEST_ONE, through, citations, place.cwd)]
    best = next(iter(same_tool + same_language), None)
    if best is None:
        return []
    needed = "".join(re.findall(r" (?:--all-features|--features[= ]\S+|-tags[= ]\S+)", run if not task else ""))
    return [Command(Role.TEST_ONE, re.sub(r"(?= -| <)", needed, best.run, count=1), best.citations, place.cwd)]


def _through(task: Task | None, run: str, test: Effect, place: Place) -> str:
    """The winning command itself with a selector added, so that its set-up and wrappers still apply."""
    name = test.tool.name if test.tool else ""
    if name not in SELECTORS or (task and (task.forwards is None or _spreads(task))):
        return ""
    names_paths = any("*" in word or place.holds(word) for word in test.words[1:] if word != ".")
    selector = _BY_NAME.get(name, "") if names_paths else SELECTORS[name]
    separator = task.forwards if task and run == task.run else ""
    return " ".join(filter(None, [run, separator, selector])) if selector and (task or not names_paths) else ""


def _spreads(task: Task) -> bool:
    found = [invocation(core(call.arguments)) for script in task.body for call in shell.calls(script)]
    return bool(found and found[-1] and found[-1].spreads)
