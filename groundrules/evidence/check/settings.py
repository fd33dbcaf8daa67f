"""Finds the hooks, MCP servers, permissions and listed files in agents' settings that lead nowhere."""

import difflib
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.check import launches, prompts, tasks, wording
from groundrules.evidence.check.launches import PERMISSION, Launch, line_of
from groundrules.evidence.check.lookup import NEVER_EXISTED, Lookup
from groundrules.evidence.check.task_lists import TaskLists
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.wrappers import unwrap
from groundrules.evidence.guard import is_secret
from groundrules.evidence.instructions import front_matter, hosts
from groundrules.evidence.instructions.agent_files import SETTINGS, AgentFile, listed_files
from groundrules.evidence.shapes import table
from groundrules.model.instructions import Finding, InstructionFile

_FRONT_MATTER = {"allows": ["allowed-tools"]}  # a prompt's may hold hooks and permissions too


class Settings:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._repository, self._lists = lookup, lookup.repository, TaskLists(lookup)
        self._missing: dict[Finding, str] = {}  # the path from the root, for each finding about one

    def findings(self, files: Sequence[AgentFile], settings: Sequence[InstructionFile]) -> Iterator[Finding]:
        found = [*(each for file in files for each in self._file(file)), *self._listed(settings)]
        unshared = self._repository.ignored(self._missing.values())
        for finding in found:
            if not (path := self._missing.get(finding)):
                yield finding
            elif path not in unshared:
                moved = self._lookup.destination(path)
                yield finding._replace(fix=f"it is now {moved}" if moved else "", cause=f"{path} does not exist.")

    def _file(self, file: AgentFile) -> Iterator[Finding]:
        if file.kind == SETTINGS:
            data, row = self._parsed(file.path), file.row
            yield from (*_misplaced_servers(file, data), *_misspelled_events(file, data), *self._read_files(file))
            problems = (problem for problem in self._repository.problems if problem.citation.path == file.path)
            for citation, cause in problems:
                yield Finding(file.path, citation.line or 1, "unreadable", file.path, f"It cannot be used: {cause}.")
        else:
            data, row = {} if file.is_general else front_matter.read(file.text).keys, _FRONT_MATTER
        for launch in launches.launches(data, row):
            yield from self._launch(file, launch)

    def _parsed(self, path: str) -> dict[str, Any]:
        repository = self._repository
        return {".toml": repository.toml, ".yml": repository.yaml}.get(posixpath.splitext(path)[1], repository.jsonc)(
            path
        )

    def _launch(self, file: AgentFile, launch: Launch) -> Iterator[Finding]:
        def finding(kind: str, subject: str, message: str, **more: Any) -> Finding:
            return Finding(file.path, line_of(file.text, *launch.written, subject), kind, subject, message, **more)

        words = [launch.cwd, *(word for call in launch.calls for word in call.arguments)]
        if launch.what != PERMISSION:
            for word in [word for word in words if rules.matches("agent_files.home_folder", word)][:1]:
                message = f"The {launch.what} needs {word}, which is on one person's machine."
                yield finding("stale-path", word, message, is_advice=True)
        # What a command tests for is allowed to be absent.
        if any(call.words[0] in ("[", "[[", "test") for call in launch.calls):
            return
        beside = posixpath.dirname(file.path) or "."
        for call in launch.calls:
            steps = posixpath.join(launches.from_root(launch.cwd), call.cd)
            cwd = posixpath.normpath(posixpath.join(file.base, steps))
            if re.search(r"^[/~]|^\.\.|[$:%{]", cwd):
                continue
            script = _script(call)
            # Some agents start in the root, or in the folder of the file itself.
            places = [posixpath.normpath(f"{folder}/{script}") for folder in (cwd, ".", beside)]
            if script and not places[0].startswith(".."):
                if not any(map(self._lookup.exists, places)) and not self._is_loose(launch, script):
                    message = f"The {launch.what} names {script}, which does not exist."
                    dead = finding("stale-path", script, message)
                    is_spare = launch.what == PERMISSION and self._lookup.never_existed(places[0])
                    yield self._about(places[0], dead.as_note(NEVER_EXISTED) if is_spare else dead)
                elif launch.what == "hook" and script == call.arguments[0] and self._cannot_start(places[0]):
                    fix = f"`chmod +x {places[0]}`"
                    yield finding(
                        "stale-command", script, f"The hook {script} is not executable.", fix=fix, is_advice=True
                    )
            elif (fault := tasks.missing_task(self._lists, call, cwd)) and not self._is_spare(launch, call, cwd):
                message = f"The {launch.what} names `{call.line}`: {fault.message}."
                fix = f"use `{fault.better}`" if fault.better else ""
                cause = f"{fault.message[0].upper()}{fault.message[1:]}."
                yield finding("stale-command", call.line, message, fix=fix, cause=cause)

    def _about(self, path: str, finding: Finding) -> Finding:
        self._missing[finding] = path
        return finding

    def _is_loose(self, launch: Launch, script: str) -> bool:
        """Tell whether a permission may be for another folder, or for the start of a name."""
        is_start = launch.is_prefix and any(f"/{script.removeprefix('./')}" in f"/{p}" for p in self._repository.files)
        return launch.what == PERMISSION and (is_start or self._lookup.ends_a_path(script.removeprefix("./")))

    def _is_spare(self, launch: Launch, call: Call, cwd: str) -> bool:
        """Tell whether a permission is for a runner that is not in use, or for a family such as `npm run db:*`."""
        if launch.what == PERMISSION and prompts.lacks_runner(call.line, cwd, self._lookup):
            return True
        files = r"package\.json|composer\.json|deno\.jsonc?|(GNUm|[Mm])akefile|\.?[Jj]ustfile|Taskfile.*|.*\.toml"
        family = re.compile(rf"""(?m)(^\s*|["']){re.escape(call.arguments[-1])}[\w:-]+["']?\s*[:=]""")
        return launch.is_prefix and any(map(family.search, self._lookup.texts(files)))

    def _cannot_start(self, path: str) -> bool:
        return os.name == "posix" and self._repository.has(path) and not self._repository.is_executable(path)

    def _read_files(self, file: AgentFile) -> Iterator[Finding]:
        for name in re.findall(file.row["reads"], file.text) if "reads" in file.row else ():
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file.path), name))
            if not (path.startswith("..") or is_secret(path) or self._lookup.exists(path)):
                message = f"{file.host} is told to read {name}, which does not exist."
                yield self._about(path, Finding(file.path, line_of(file.text, name), "stale-path", name, message))

    def _listed(self, settings: Sequence[InstructionFile]) -> Iterator[Finding]:
        """Report the entries in an agent's list of further instructions that name no file."""
        for file, entry in hosts.entries(settings):
            # Gemini CLI's are names to look for, in any folder.
            is_path = "gemini" not in file.hosts and not re.search(r"^[/~]|^\.\./|[:$]", entry)
            is_shared = self._repository.has(file.path)
            if is_path and is_shared and not (listed_files(self._repository, entry) or self._lookup.exists(entry)):
                message = f"{hosts.BY_NAME[file.hosts[0]].title} is told to load {entry}, and there is no such file."
                yield self._about(entry, Finding(file.path, line_of(file.text, entry), "stale-path", entry, message))


def _script(call: Call) -> str:
    """Return the file of the repository's own that a call runs, if it runs one."""
    words = call.arguments[unwrap(call.arguments) :]
    script = words[0] if "/" in words[0] else ""
    if rules.matches("agent_files.interpreter", posixpath.basename(words[0])):
        operand = next((word for word in words[1:] if word != "run" and not word.startswith("-")), "")
        script = operand if rules.matches("agent_files.script", operand) or operand.startswith("./") else ""
    elif rules.matches("agent_files.script", words[0]) and words != call.arguments:
        script = words[0]
    is_elsewhere = re.search(
        r" (--directory|--project|--cwd|--prefix|--dir|-C|--filter)\b|^(docker|podman|ssh|wsl)", call.line
    )
    # `bin/` is as often a project's own scripts as a build's output.
    is_built = wording.is_output(re.sub(r"^(\./)?bin/", "", script)) or "vendor/" in script
    is_package = re.match(r"npx|bunx|pnpx|uvx|.* dlx ", call.line) and script == words[0]
    is_plain = re.fullmatch(r"[\w.][\w./ -]*", script) and not script.endswith("...")
    return script if is_plain and not (is_elsewhere or is_built or is_package) else ""


def _misplaced_servers(file: AgentFile, data: dict[str, Any]) -> Iterator[Finding]:
    own = file.row.get("servers", [])
    if any(launches.servers(data, key) for key in own) or not (own or "servers_in" in file.row):
        return
    for key in dict.fromkeys(key for row in rules.entry("agent_files.settings") for key in row.get("servers", ())):
        if launches.servers(data, key):
            fix = f"say `{own[0]}`" if own else f"move them to {file.row['servers_in']}"
            message = f"{file.host} starts no MCP server from `{key}` in this file."
            yield Finding(file.path, line_of(file.text, key), "ignored-key", key, message, fix)


def _misspelled_events(file: AgentFile, data: dict[str, Any]) -> Iterator[Finding]:
    known = {event.lower(): event for event in file.row.get("events", ())}
    for event in table(data, "hooks"):
        close = difflib.get_close_matches(re.sub("[_-]", "", event.lower()), known, 1, 0.92)
        if close and event != known[close[0]]:
            message = f"{file.host} has no event {event}, so these hooks never run."
            yield Finding(
                file.path, line_of(file.text, event), "ignored-key", event, message, f"say `{known[close[0]]}`"
            )
