"""Finds all else that agents load: skills, commands, subagents, settings, and the files that others pull in.

These are only checked. They never count as instruction files, which `init` may rewrite.
"""

import functools
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from groundrules.evidence import guard, rules
from groundrules.evidence.instructions import front_matter, hosts
from groundrules.evidence.instructions.files import NOT_FOR_THIS_REPOSITORY
from groundrules.evidence.instructions.scopes import FORMS
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, table, texts
from groundrules.model.instructions import InstructionFile
from groundrules.system import git
from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.text import globs
from groundrules.text.encoding import decode

MAX_FILES = 500
SKILL, RULE, SETTINGS, INCLUDED = "skill", "rule", "settings file", "included file"

_SKILL_FILES = ("*/SKILL.md", "*/*/SKILL.md", "*/{skill,Skill}.md", "*.md")  # the last two are slips, and reported

Row = dict[str, Any]  # of banks/evidence/agent_files.yaml


class AgentFile(NamedTuple):
    path: str  # where its text is
    loaded_as: str  # where the agent finds it, from `base`
    base: str  # the folder that an agent starts in to load it
    row: Row
    text: str = ""
    error: FileError | None = None
    is_general: bool = False  # it was written for any project, so its paths and commands need not be this one's

    @property
    def kind(self) -> str:
        return str(self.row["kind"])

    @property
    def host(self) -> str:
        return hosts.BY_NAME[self.row["host"]].title


def find(
    repository: Repository, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> list[AgentFile]:
    """Return each file once, however many links lead to it. Those in `files` are left out."""
    known = {name for file in files for name in (file.path, file.real_path)}
    placed = [(real, *place) for path, real in _reachable(repository) if (place := _place(path))]
    included = [
        (_real(repository, path), path, ".", {"kind": INCLUDED}) for path in _included(repository, files, settings)
    ]
    found: dict[str, AgentFile] = {}
    for file in (AgentFile(*each) for each in (*included, *placed)):
        is_second = file.path in found and found[file.path].kind != INCLUDED
        if file.path and file.path not in known and not is_second and _is_shared(repository, file.path):
            found[file.path] = file
    return [_read(repository, file) for file in list(found.values())[:MAX_FILES]]


def listed_files(repository: Repository, entry: str) -> list[str]:
    """Return the files that an entry in an agent's list of further instructions stands for."""
    if not globs.is_glob(entry) and "{" not in entry:
        return [entry] if repository.has(entry) else []
    return [path for glob in globs.expanded(entry) for path in near(repository, glob) if globs.matches(glob, path)]


def near(repository: Repository, glob: str) -> list[str]:
    """Return the files that hold every fixed part of a glob. Matching all of a large repository's is slow."""
    found = repository.files
    for part in filter(None, re.split(r"\[.*?\]|[*?/\\]", glob)):
        found = [path for path in found if part in path]
    return found


def broken_links(repository: Repository) -> list[tuple[str, str]]:
    """Return the links in agents' folders that lead to nothing in the repository, with their targets."""
    root = repository.root
    gone = [p for p in _in_agents_folders(repository) if os.path.islink(root / p) and not os.path.exists(root / p)]
    inside = [path for path in gone if resolve_inside(root, path)]
    made_later = repository.ignored_as_file_or_folder(inside)
    return [(path, os.readlink(root / path)) for path in inside if path not in made_later]


@functools.cache
def _rows() -> list[tuple[str, Row]]:
    skills = {folder for host in hosts.HOSTS for folder in host.skills.split()}
    skills |= set(rules.entry("agent_files.other_skills"))
    rows: list[Row] = [
        {"kind": SKILL, "at": [f"{folder}/skills/{rest}" for folder in sorted(skills) for rest in _SKILL_FILES]},
        *rules.entry("agent_files.prompts"),
        *(row | {"kind": SETTINGS} for row in rules.entry("agent_files.settings")),
        *({"kind": RULE, "host": form.host, "at": [f"{form.folder}/**/*.{{md,mdc}}"]} for form in FORMS),
    ]
    return [(glob, row) for row in rows for written in row["at"] for glob in globs.expanded(written)]


def _place(path: str) -> tuple[str, str, Row] | None:
    """Return the path as its agent knows it, the folder that this starts from, and the agent's row."""
    for glob, row in _rows():
        start = f"/{path}".find("/" + glob.partition("*")[0])
        if start >= 0 and path.endswith(glob.rpartition("*")[2]) and globs.matches(glob, path[start:]):
            return path[start:], path[:start].rstrip("/") or ".", row
    return None


def _in_agents_folders(repository: Repository) -> list[str]:
    # Only some of .github/ is for agents.
    starts = {re.sub(r"^((?:\.github/|\.vscode/)?[^/]+).*", r"\1", glob) for glob, _ in _rows()}
    holds = re.compile(rf"(^|/)({rules.any_of(starts)})(/|$)").search
    dotted = (path for path in repository.files if path[0] == "." or "/." in path or "opencode." in path)
    return [
        path
        for path in filter(holds, dotted)
        if not (NOT_FOR_THIS_REPOSITORY.search(path) or rules.matches("agent_files.not_ours", path))
    ]


def _reachable(repository: Repository) -> list[tuple[str, str]]:
    """List the paths in agents' folders with where each really is. Those that pass through a link come last."""
    plain, linked = [], []
    for path in _in_agents_folders(repository):
        if not os.path.islink(f"{repository.root}/{path}"):
            plain.append((path, path))
        elif real := _real(repository, path):
            linked += [(path + each.removeprefix(real), each) for each in repository.under(real) or [real]]
    return plain + linked


def _real(repository: Repository, path: str) -> str:
    real = resolve_inside(repository.root, path)
    return real.relative_to(repository.root).as_posix() if real and real != repository.root else ""


def _included(
    repository: Repository, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> Iterator[str]:
    """Yield the texts that instruction files import, and those that an agent's settings list."""
    shared = [file for file in files if not file.is_private]
    readers = {(file, hosts.BY_NAME[host].imports): host for file in shared for host in file.hosts}
    imported = (path for (file, _), host in readers.items() for path in hosts.imports(file, host))
    listed = (path for _, entry in hosts.entries(settings) for path in listed_files(repository, entry))
    return (path for path in dict.fromkeys([*imported, *listed]) if path.endswith((".md", ".mdc", ".txt")))


def _is_shared(repository: Repository, path: str) -> bool:
    if not repository.has(path) or guard.is_secret(path) or not os.path.isfile(repository.root / path):
        return False
    return ".local." not in path or (repository.has_git and bool(git.index_mode(repository.root, path)))


def _read(repository: Repository, file: AgentFile) -> AgentFile:
    try:
        text = decode(guard.read(repository.root, file.path), file.path)
    except FileError as error:
        return file._replace(error=error)
    return file._replace(text=text, is_general=file.kind != SETTINGS and _is_general(repository, file, text))


def _is_general(repository: Repository, file: AgentFile, text: str) -> bool:
    keys = front_matter.read(text).keys
    if any(dig(keys, *key.split(".")) for key in rules.entry("agent_files.published_keys")):
        return True
    if file.kind != SKILL:
        return False
    folder = posixpath.dirname(file.path)
    locks = (posixpath.normpath(f"{file.base}/{name}") for name in rules.entry("agent_files.skill_locks"))
    installed = {name for lock in locks if repository.has(lock) for name in _locked(repository, lock)}
    return (
        not installed.isdisjoint([posixpath.basename(folder), *texts(keys, "name")])
        or file.path.startswith(("skills/", "plugins/"))  # the repository's product
        or any(name.startswith("LICENSE") for name in repository.children(folder))
    )


def _locked(repository: Repository, lock: str) -> list[str]:
    """Return the names of the skills in a lock file, but for those that were installed from this repository."""
    skills = (repository.json if lock.endswith(".json") else repository.toml)(lock).get("skills")
    if isinstance(skills, list):
        return [name for entry in skills for name in texts(entry) or texts(entry, "name")]
    return [name for name, entry in table(skills).items() if dig(entry, "sourceType") != "local"]
