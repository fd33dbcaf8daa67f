"""Derives two forms of the test command: one for a single test, and one for a run that ends by itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from groundrules.evidence import languages
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import Effect, TaskBook, core
from groundrules.evidence.commands.findings import Candidate, Task
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.place import Place
from groundrules.model.evidence import Command, Role
from groundrules.text.patterns import lazy

_CONFIG = ("-c", "--config", "--configuration", "--cov")
_STATIC = {Does.LINT, Does.TYPECHECK, Does.FORMAT_CHECK}
_NEEDED_TO_COMPILE = lazy(r" (?:--all-features|--features[= ]\S+|-tags[= ]\S+)")


def without_watching(task: Task, effects: Sequence[Effect]) -> str:
    """Return the task's command, with the flag that keeps its runner from waiting for changes."""
    last = effects[-1]
    flag = languages.merged("stop_watching").get(last.tool.name) if last.tool else None
    ends = {"run", "--run", "--watch=false", "--no-watch", "--watchAll=false"} & set(last.words)
    passes_on = task.forwards is not None and not _spreads(task)
    return " ".join(filter(None, [task.run, task.forwards, flag])) if flag and passes_on and not ends else task.run


def forms(
    best: ScoredCommand | None,
    tests: Sequence[ScoredCommand],
    offers: Sequence[Candidate],
    book: TaskBook,
    place: Place,
) -> list[Command]:
    """Work out how to run one test, given the test command that won and the other candidates."""
    tools, ecosystems = (best.tools, best.ecosystems) if best else (set(), set())
    offered = [(offer, [e.tool for e in book.of_line(offer.run, place.cwd) if e.tool]) for offer in offers]
    same_tool = [offer for offer, used in offered if any(tool.name.removesuffix(" run") in tools for tool in used)]
    same_language = [
        offer for offer, used in offered if not (tools and used) or any(t.ecosystem in ecosystems for t in used)
    ]
    # The winner may be a whole gate; a task that it calls for the tests alone keeps their set-up.
    parts = [
        test for test in tests if best and test.task and test is not best and set(test.effects) <= set(best.effects)
    ]
    for entry in [best, *parts] if best else []:
        if (run := _through(entry, place)) and (not entry.is_offered or not same_tool or "<file>" in run):
            return [Command(Role.TEST_ONE, run, tuple(dict.fromkeys(entry.citations)), place.cwd)]
    offer = next(iter(same_tool + same_language), None)
    if offer is None:
        return []
    # A task that reaches into a virtual environment shows that the tool is not on the path.
    folders = (match[0] for e in (best.own if best else ()) if (match := re.match(r"[\w./-]*venv/bin/", e.started_by)))
    if offer.run.startswith(("pytest ", "python ")):
        offer = offer._replace(run=next(folders, "") + offer.run)
    needed = "".join(_NEEDED_TO_COMPILE.findall(best.run if best and not best.task else ""))
    return [
        Command(Role.TEST_ONE, re.sub(r"(?= -| <)", lambda _: needed, offer.run, count=1), offer.citations, place.cwd)
    ]


def _through(entry: ScoredCommand, place: Place) -> str:
    """Return the command itself with a selector added, so that its set-up and wrappers still apply."""
    task, last = entry.task, entry.effects[-1] if entry.effects else None
    selectors, by_name = languages.merged("one_test"), languages.merged("one_test_by_name")
    only_tests = len(entry.own) == 1 and not {effect.does for effect in entry.effects} & _STATIC
    if not (last and last.tool and last.tool.name in selectors and only_tests):
        return ""
    if task and (task.forwards is None or _spreads(task)):
        return ""
    pairs = pairwise(last.words)
    names_paths = any(
        "*" in word or place.holds(word) for before, word in pairs if word != "." and before not in _CONFIG
    )
    if entry.run.startswith(("tox ", "uv run tox ")) and not task:
        return f"{entry.run} -- {by_name[last.tool.name]}" if last.tool.name in by_name else ""
    selector = by_name.get(last.tool.name, "") if names_paths else selectors[last.tool.name]
    separator = task.forwards if task and entry.run == task.run else ""
    return " ".join(filter(None, [entry.run, separator, selector])) if selector and (task or not names_paths) else ""


def _spreads(task: Task) -> bool:
    found = [invocation(core(call.arguments)) for script in task.body for call in shell.calls(script)]
    return bool(found and found[-1] and found[-1].spreads)
