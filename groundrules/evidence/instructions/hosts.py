"""Each coding agent's loading rules, in one table. A new agent is one row."""

import contextlib
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from groundrules.evidence.shapes import texts
from groundrules.model.instructions import InstructionFile, Loading
from groundrules.system import jsonc, yaml
from groundrules.system.errors import FileError
from groundrules.text import globs, links

AGENTS = "AGENTS.md"
CONTEXT = "CONTEXT.md"  # OpenCode's last resort; in most repositories it is a glossary, and no instruction file


class Host(NamedTuple):
    name: str
    title: str
    # Groups of patterns, the groups parted by `;`. It loads every group, but of `a > b` only the first that exists.
    reads: str
    nested: bool = True  # it also loads such files in subfolders
    imports: Callable[[str], Sequence[str]] | None = None  # how it finds the `@path`s that it follows
    limit: int = 0  # bytes, for all the files from the root down to where it starts
    limit_setting: tuple[str, ...] = ()  # the TOML file that may set another limit, and its key there
    setting: tuple[str, ...] = ()  # the keys, in its settings file, of a list of further files to load
    skills: str = ".agents"  # the folders whose `skills/` it loads, the most widely shared first

    @property
    def patterns(self) -> list[str]:
        return re.findall(r"[^\s;>]+", self.reads)

    def knows(self, path: str) -> bool:
        name = path[path.rfind(".claude/") :] if f"/{path}".endswith(f"/.claude/{AGENTS}") else posixpath.basename(path)
        return any(
            fnmatchcase(path, p) if "*" in p else p == path or (self.nested and p == name and p.endswith(".md"))
            for p in self.patterns
        )


HOSTS = (
    Host(
        "claude",
        "Claude Code",
        "CLAUDE.md .claude/CLAUDE.md CLAUDE.local.md > AGENTS.md .claude/AGENTS.md; .claude/rules/*.md",
        imports=links.imports_as_rendered,
        skills=".claude",
    ),
    Host(
        "codex",
        "Codex",
        "AGENTS.override.md > AGENTS.md",
        limit=32768,
        limit_setting=(".codex/config.toml", "project_doc_max_bytes"),
    ),
    Host(
        "gemini",
        "Gemini CLI",
        "GEMINI.md",
        imports=links.imports_as_written,
        setting=("context", "fileName"),
        skills=".agents .gemini",
    ),
    Host(
        "copilot",
        "Copilot",
        "AGENTS.md CLAUDE.md .claude/CLAUDE.md GEMINI.md .github/copilot-instructions.md"
        " .github/instructions/*.instructions.md",
        imports=links.imports_as_written,
        skills=".agents .claude .github",
    ),
    Host("cursor", "Cursor", "AGENTS.md CLAUDE.md .cursorrules .cursor/rules/*.mdc", skills=".agents .claude .cursor"),
    Host(
        "opencode",
        "OpenCode",
        "AGENTS.md > CLAUDE.md > CONTEXT.md",
        setting=("instructions",),
        skills=".agents .claude .opencode",
    ),
    Host("aider", "Aider", "", setting=("read",), skills=""),
    Host("windsurf", "Windsurf", "AGENTS.md .windsurfrules .windsurf/rules/* .devin/rules/*", skills=".devin"),
    Host(
        "zed",
        "Zed",
        ".rules > .cursorrules > .windsurfrules > .clinerules > .github/copilot-instructions.md > AGENT.md > AGENTS.md"
        " > CLAUDE.md > GEMINI.md",
        nested=False,
    ),
    Host(
        "cline",
        "Cline",
        "AGENTS.md .clinerules .clinerules/* .cursorrules .windsurfrules",
        nested=False,
        skills=".cline",
    ),
    Host(
        "roo",
        "Roo Code",
        ".roo/rules/* > .roorules > .clinerules; AGENTS.md > AGENT.md; AGENTS.local.md",
        nested=False,
        skills=".agents .roo",
    ),
    Host("amp", "Amp", "AGENTS.md > AGENT.md CLAUDE.md", imports=links.imports_as_written, skills=".agents .claude"),
    Host("pi", "Pi", "AGENTS.override.md > AGENTS.md > CLAUDE.md", skills=".agents .pi"),
)
BY_NAME = {host.name: host for host in HOSTS}
SETTINGS = {
    ".gemini/settings.json": "gemini",
    "opencode.jsonc": "opencode",
    "opencode.json": "opencode",
    ".aider.conf.yml": "aider",
}
# Files and folders that show an agent to be in use.
SIGNS = {
    "gemini": ("GEMINI.md", ".gemini"),
    "copilot": (".github/copilot-instructions.md", ".github/instructions"),
    "cursor": (".cursor", ".cursorrules"),
    "opencode": ("opencode.json", "opencode.jsonc", ".opencode"),
    "aider": (".aider.conf.yml",),
    "windsurf": (".windsurf", ".windsurfrules", ".devin/rules", ".devin/mcp_config.json"),  # not our own skill
    "zed": (".zed", ".rules"),
    "cline": (".clinerules",),
    "roo": (".roo", ".roorules"),
    "codex": (".codex", "AGENTS.override.md"),
    "amp": (".amp",),
    "pi": (".pi",),
}
_IMPORT_DEPTH = 4


def imports(file: InstructionFile, host: str = "claude") -> list[str]:
    """Return the paths that a file pulls in with `@path`, by that agent's rules."""
    find = BY_NAME[host].imports
    written = find(file.text) if find and "@" in file.text else ()
    return [posixpath.normpath(posixpath.join(posixpath.dirname(file.path), path)) for path in written]


def folder_of(path: str) -> str:
    """Return the folder that an AGENTS.md or a CLAUDE.md speaks for."""
    folder = posixpath.dirname(path)
    return posixpath.dirname(folder) if posixpath.basename(folder) == ".claude" else folder


def listed(host: Host, settings: InstructionFile) -> list[str]:
    """Return the files that a settings file adds. Raises `FileError` if it cannot be parsed."""
    if not settings.text.strip():
        return []
    is_yaml = settings.path.endswith(".yml")
    data = (
        yaml.load(settings.text, settings.path, strict=False) if is_yaml else jsonc.load(settings.text, settings.path)
    )
    return [path.removeprefix("./") for path in texts(data, *host.setting)]


def entries(settings: Sequence[InstructionFile]) -> Iterator[tuple[InstructionFile, str]]:
    """Yield each path or glob that a settings file adds, with that file."""
    for file in (file for file in settings if file.path in SETTINGS):
        with contextlib.suppress(FileError):  # named where the settings are edited or checked
            yield from ((file, entry) for entry in listed(BY_NAME[SETTINGS[file.path]], file))


def configured(host: Host, settings: Sequence[InstructionFile]) -> Host:
    """Return the host with the limit that the repository sets for it."""
    for file in (file for file in settings if (file.path,) == host.limit_setting[:1]):
        top_level = re.split(r"(?m)^\s*\[", file.text)[0]
        if match := re.search(rf"(?m)^\s*{host.limit_setting[1]}\s*=\s*(\d[\d_]{{0,15}})", top_level):
            return host._replace(limit=int(match[1].replace("_", "")))
    return host


def loading(
    host: Host, files: Sequence[InstructionFile], settings: Sequence[InstructionFile], folder: str = ""
) -> Loading:
    """Return what `host` takes from one folder."""
    by_path = {file.path: file for file in files if not file.is_broken_link}
    loads: list[str] = []
    hidden: list[tuple[str, str]] = []
    for group in host.reads.split(";"):
        patterns = [[posixpath.join(folder, pattern) for pattern in level.split()] for level in group.split(">")]
        levels = [
            [p for p in by_path if any(p == x or ("*" in x and fnmatchcase(p, x)) for x in level)] for level in patterns
        ]
        first, *rest = [level for level in levels if level] or [[]]
        loads += first
        hidden += [(path, first[0]) for level in rest for path in level]
    for file, entry in () if folder else entries(settings):
        if host.name in file.hosts:
            loads += [path for path in by_path if _names(entry, path)]
    newest = loads
    for _ in range(_IMPORT_DEPTH):
        named = dict.fromkeys(path for loaded in newest for path in imports(by_path[loaded], host.name))
        newest = [path for path in named if path in by_path and path not in loads]
        loads += newest
    # The text that arrives counts, under whichever name. A flattened link delivers only a file name.
    arrives = {by_path[path].text.strip() for path in loads if not by_path[path].is_flattened}
    shadowed = tuple(pair for pair in hidden if by_path[pair[0]].text.strip() not in (*arrives, ""))
    return Loading(host.name, tuple(dict.fromkeys(loads)), shadowed, _cut(configured(host, settings), files, folder))


def _names(entry: str, path: str) -> bool:
    return any(glob == path or (globs.is_glob(glob) and globs.matches(glob, path)) for glob in globs.expanded(entry))


def _cut(host: Host, files: Sequence[InstructionFile], folder: str) -> tuple[str, ...]:
    """Return the files that no longer fit, each for an agent started in its own folder."""
    if not host.limit or folder:
        return ()
    sizes: dict[str, tuple[str, int]] = {}
    for name in host.patterns:
        for file in (file for file in files if posixpath.basename(file.path) == name):
            sizes.setdefault(posixpath.dirname(file.path), (file.path, len(file.text.encode())))
    return tuple(path for place, (path, size) in sizes.items() if room_before(host, files, place) < size)


def room_before(host: Host, files: Sequence[InstructionFile], folder: str) -> int:
    """Return the bytes of the limit that the folders above `folder` leave."""
    room, by_path = host.limit, {file.path: file.text for file in files}
    while folder:
        folder = posixpath.dirname(folder)
        text = next((by_path[path] for name in host.patterns if (path := posixpath.join(folder, name)) in by_path), "")
        room -= len(text.encode())
    return room
