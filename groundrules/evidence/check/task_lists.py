"""Reads the lists of tasks that a command could draw on, and tells whether each was read whole."""

import functools
import os
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from groundrules.evidence.check.lookup import FIXTURES, Lookup
from groundrules.evidence.commands.findings import TaskList
from groundrules.evidence.commands.runners import Invocation
from groundrules.evidence.ecosystems import deno, node, php
from groundrules.evidence.ecosystems.python import PYPROJECT
from groundrules.evidence.place import Place
from groundrules.evidence.runners import hatch, just, make, melos, mise, nox, pyproject_tasks, taskfile, tox


class Runner(NamedTuple):
    noun: str  # what it calls a task
    files: tuple[str, ...]  # those that it starts from, as globs
    read: Callable[[Place, str], TaskList | None]
    # Where a folder has none of its files: those that show that its tasks come from somewhere else.
    stand_ins: str = ""


# Rake and Gradle make up tasks as they run, so they are not here.
RUNNERS = {
    "node": Runner("script", (node.MANIFEST, "package.yaml", "package.json5"), node.task_list),
    "make": Runner(
        "target",
        make.FILES,
        make.task_list,
        r"CMakeLists\.txt|[Cc]onfigure.*|(GNUm|M)akefile\.(am|in|PL)|.*\.pro|premake\d\.lua|config\.m4|extconf\.rb",
    ),
    "just": Runner("recipe", just.FILES, just.task_list),
    "task": Runner("task", (*taskfile.FILES, PYPROJECT), taskfile.task_list),
    "mise": Runner("task", mise.FILES, mise.task_list),
    "tox": Runner("environment", tox.FILES, tox.task_list),
    "nox": Runner("session", (nox.FILE,), nox.task_list),
    "poe": Runner("task", pyproject_tasks.POE_FILES, pyproject_tasks.poe_list),
    "hatch": Runner("script", (PYPROJECT, "hatch.toml"), hatch.task_list),
    "pdm": Runner("script", (PYPROJECT,), pyproject_tasks.pdm_list),
    "pixi": Runner("task", (PYPROJECT, "pixi.toml"), pyproject_tasks.pixi_list),
    "deno": Runner("task", ("deno.json", "deno.jsonc", node.MANIFEST), deno.task_list),
    "composer": Runner("script", (php.MANIFEST,), php.task_list),
    "melos": Runner("script", ("melos.yaml", "pubspec.yaml"), melos.task_list),
}


class TaskLists:
    """The runners' lists of tasks. None stands for one that was not read whole, which proves no task missing."""

    def __init__(self, lookup: Lookup) -> None:
        self.lookup, self.repository = lookup, lookup.repository
        self._read = functools.cache(self._read_once)
        self._files = functools.cache(self._find_files)
        self._is_unseen = functools.cache(self._has_unseen_file)

    def is_used(self, runner: str) -> bool:
        """Tell whether the repository has a file of the runner's. One whose files we do not know counts as used."""
        return runner not in RUNNERS or bool(self._files(runner))

    def own(self, place: Place, found: Invocation) -> list[TaskList | None]:
        """Return the lists of the file that the command names, or else of the folder that it runs in."""
        if found.file:
            return [self._read(found.runner, place.cwd, found.file)]
        return [self._read(found.runner, place.cwd, file) for file in self._files(found.runner).get(place.cwd, [])]

    def reachable(self, place: Place, found: Invocation, name: str) -> Iterator[TaskList | None]:
        """Yield its own lists, then every other folder's: runners look upwards, and the text may have set a folder."""
        yield from self.own(place, found)
        if found.file:
            return
        if self._is_unseen(found.runner, place.cwd) or (found.spreads and self.repository.has(".gitmodules")):
            yield None
        for folder, files in self._files(found.runner).items():
            for file in files:
                # A package.json spells out its scripts, so one that is a template need not be parsed.
                text = Place(self.repository, folder, ()).text(file) if file == node.MANIFEST else ""
                if not text or f'"{name}"' in text:
                    yield self._read(found.runner, folder, file)

    def _read_once(self, runner: str, folder: str, file: str) -> TaskList | None:
        place = Place(self.repository, folder, ())
        tasks = RUNNERS[runner].read(place, file)
        return tasks if tasks and all(map(place.was_read, (file, *tasks.included))) else None

    def _find_files(self, runner: str) -> dict[str, list[str]]:
        """Group the runner's files by the folder that they serve, checked out or not."""
        names = "|".join(re.escape(file).replace(r"\*", ".*") for file in RUNNERS[runner].files)
        found: dict[str, list[str]] = {}
        for match in filter(None, map(re.compile(rf"(?:(.*?)/)??({names})").fullmatch, self.repository.files)):
            if not FIXTURES.search(match[0]):
                found.setdefault(match[1] or ".", []).append(match[2])
        return found

    def _has_unseen_file(self, runner: str, folder: str) -> bool:
        """Tell whether a file of the runner's that git does not list is there, or is made when needed."""
        spec, listed = RUNNERS[runner], self._files(runner)
        places = list(Place(self.repository, folder, ()).upwards())
        on_disk = ((place, file) for place in places for glob in spec.files for file in place.matching(glob))
        if any(
            file not in listed.get(place.cwd, []) and not os.path.isdir(self.repository.root / place.path(file))
            for place, file in on_disk
        ):
            return True
        if any(own and own.names for own in (self._read(runner, folder, file) for file in listed.get(folder, []))):
            return False
        usual = [places[0].path(file) for file in spec.files if "*" not in file]
        return bool(self.repository.ignored(usual) or self.lookup.named(spec.stand_ins))
