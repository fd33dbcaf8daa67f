"""Derives two forms of the test command: one for a single test, and one for a run that ends by itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from groundrules.evidence import languages, rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import MAX_DEPTH, TaskBook, core
from groundrules.evidence.commands.findings import Candidate, Task
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.tools import CONFIG_OPTIONS, Does, find_tools
from groundrules.evidence.place import Place
from groundrules.model.evidence import Command, Role
from groundrules.text.patterns import lazy

_CONFIG = (*CONFIG_OPTIONS, "--cov", "--rootdir")
_STATIC = {Does.LINT, Does.TYPECHECK, Does.FORMAT_CHECK}
_NEEDED_TO_COMPILE = lazy(r" (?:--all-features|--features[= ]\S+|-tags[= ]\S+)")


def without_watching(task: Task, book: TaskBook, cwd: str) -> str:
    """Return the task's command in a form that keeps its runner from waiting for changes."""
    last = book.of_task(task, cwd)[-1]
    tool = last.tool.name if last.tool else ""
    flag = languages.merged("stop_watching").get(tool)
    if not flag or {"run", "--run", "--watch=false", "--no-watch", "--watchAll=false"} & set(last.words):
        return task.run
    calls = _calls(task)
    inner = book.called(calls[-1], cwd)
    if _passes_on(task, book, cwd):
        return " ".join(filter(None, [task.run, task.forwards, flag]))
    is_alias = len(calls) == len(inner) == 1 and not calls[0].environment and book.of_task(inner[0], cwd) == (last,)
    if is_alias and _passes_on(inner[0], book, cwd):
        return without_watching(inner[0], book, cwd)
    return f"CI=true {task.run}" if inner and tool in languages.listed("stops_in_ci") else task.run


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
    prefix = best.prefix if best else ""
    in_container = best and any(effect.in_container for effect in book.of_line(prefix + best.run, place.cwd))
    for entry in [best, *parts] if best else []:
        run = _through(entry, book, place)
        if run and (not entry.is_offered or not same_tool or "<file>" in run or in_container):
            return [Command(Role.TEST_ONE, prefix + run, tuple(dict.fromkeys(entry.citations)), place.cwd)]
    offer = next(iter(same_tool + same_language), None)
    if offer is None or in_container:
        return []
    # A task that reaches into a virtual environment shows that the tool is not on the path.
    folders = (match[0] for e in (best.own if best else ()) if (match := re.match(r"[\w./-]*venv/bin/", e.started_by)))
    if offer.run.startswith(("pytest ", "python ")):
        offer = offer._replace(run=next(folders, "") + offer.run)
    needed = "".join(_NEEDED_TO_COMPILE.findall(best.run if best and not best.task else _as_in_ci(offer, place)))
    run = re.sub(r"(?= -| <)", lambda _: needed, offer.run, count=1)
    return [Command(Role.TEST_ONE, prefix + run, offer.citations, place.cwd)]


def _as_in_ci(offer: Candidate, place: Place) -> str:
    """Return the build tags that CI gives `go test` each time, which a task may hide in a variable."""
    runs = (seen.call for seen in place.runs("go") if seen.gates and "test" in seen.call.words)
    options = {"".join(_NEEDED_TO_COMPILE.findall(call.line)) for call in runs}
    return options.pop() if offer.run.startswith("go ") and len(options) == 1 and "$" not in str(options) else ""


def _through(entry: ScoredCommand, book: TaskBook, place: Place) -> str:
    """Return the command itself with a selector added, so that its set-up and wrappers still apply."""
    task, last = entry.task, entry.effects[-1] if entry.effects else None
    selectors, by_name = languages.merged("one_test"), languages.merged("one_test_by_name")
    only_tests = len(entry.own) == 1 and not {effect.does for effect in entry.effects} & _STATIC
    if not (last and last.tool and last.tool.name in selectors and only_tests):
        return ""
    if task and not _passes_on(task, book, place.cwd):
        return ""
    pairs = pairwise(last.words)
    names_paths = any("*" in w or w == "." or place.holds(w) for before, w in pairs if before not in _CONFIG)
    if entry.run.startswith(("tox ", "uv run tox ")) and not task:
        return f"{entry.run} -- {by_name[last.tool.name]}" if last.tool.name in by_name else ""
    if (
        not task
        and (found := invocation(shell.calls(entry.run)[-1].arguments))
        and (found.spreads or found.folder != ".")
    ):
        return ""  # it starts another package's task
    selector = by_name.get(last.tool.name, "") if names_paths else selectors[last.tool.name]
    separator = task.forwards if task and entry.run == task.run else ""
    return " ".join(filter(None, [entry.run, separator, selector])) if selector and (task or not names_paths) else ""


def _passes_on(task: Task, book: TaskBook, cwd: str, depth: int = 0) -> bool:
    """Tell whether the arguments given to a task reach the tool at its end, through any tasks in between."""
    calls = _calls(task)
    if task.forwards is None or not calls or depth > MAX_DEPTH:
        return False
    words = core(calls[-1].arguments)
    found, inner = invocation(words), book.called(calls[-1], cwd)
    if find_tools(words) or not inner:
        return not (found and found.spreads) and words[0] not in ("sh", "bash", *rules.entry("commands.takes_lines"))
    # npm keeps flags that do not follow `--`, and run-s takes every word for another task.
    hands_over = not (found and found.takes_many) and (words[0] not in ("npm", "composer") or "--" in words)
    return hands_over and _passes_on(inner[-1], book, cwd, depth + 1)


def _calls(task: Task) -> list[shell.Call]:
    return [call for script in task.body for call in shell.calls(script)]
