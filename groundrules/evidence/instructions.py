"""The instruction files that coding agents load."""

import os
import re
from bisect import bisect_left

from groundrules.evidence.guard import read
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, InstructionFile, Problem
from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.system.text import decode

_READS_AGENTS_MD = "codex copilot cursor opencode windsurf zed cline roo amp pi"
_FILES = {
    r"(.*/)?AGENTS\.md": _READS_AGENTS_MD,
    r"(.*/)?AGENTS\.override\.md": "codex pi",
    r"(.*/)?CLAUDE(\.local)?\.md|\.claude/rules/.*\.md": "claude",
    r"(.*/)?GEMINI\.md": "gemini",
    r"\.github/(copilot-instructions|instructions/.*\.instructions)\.md": "copilot",
    r"\.cursorrules|\.cursor/rules/.*": "cursor",
    r"\.windsurfrules|\.(windsurf|devin)/rules/.*": "windsurf",
    r"\.clinerules(/.*)?": "cline",
    r"\.roorules|\.roo/rules/.*": "roo",
    r"\.rules": "zed",
    r"AGENT\.md": "amp roo zed",
}
# Looked for even when git ignores them: an ignored file still shadows a shared one.
_AT_THE_ROOT = ("AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md")
_READ = ("AGENTS.md", "AGENTS.override.md", "CLAUDE.md")


def find(repository: Repository) -> tuple[InstructionFile, ...]:
    dotted = repository.files[bisect_left(repository.files, ".") : bisect_left(repository.files, "/")]
    likely = sorted({*dotted, *repository.ending_in(".md")})
    found = []
    anything = re.compile("|".join(_FILES))
    for path in dict.fromkeys([*_AT_THE_ROOT, *filter(anything.fullmatch, likely)]):
        if os.path.lexists(repository.root / path):
            hosts = next(hosts for pattern, hosts in _FILES.items() if re.fullmatch(pattern, path))
            found.append(_describe(repository, path, tuple(hosts.split())))
    return tuple(found)


def _describe(repository: Repository, path: str, hosts: tuple[str, ...]) -> InstructionFile:
    real = resolve_inside(repository.root, path)
    real_path = real.relative_to(repository.root).as_posix() if real else path
    try:
        text = decode(read(repository.root, path), path, "utf-8") if path in _READ else ""
        if "\0" in text:
            raise FileError(path, None, "not UTF-8 text (it holds NUL bytes); save it as UTF-8")
    except FileError as error:
        repository.report(path, error.line, error.cause)
        return InstructionFile(path, hosts, real_path, problem=Problem(Citation(path, error.line), error.cause))
    return InstructionFile(path, hosts, real_path, text)
