"""Keeps a coding agent from starting in the repository, where it would run that repository's hooks and servers."""

import contextlib
import os
import re
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

from groundrules.system import git

_AGENT = re.compile(
    r"(?i)(?<![\w.-])(?:claude|codex|gemini|copilot|pi|opencode|aider|cursor|agent|amp|cline|roo|devin|goose|qwen|crush"
    r"|droid|kiro|auggie)(?:-(?:code|cli|agent|coding-agent|ai))?"
    r"(?:-(?:v?\d|x86|x64|aarch64|arm64|linux|darwin)[\w.-]*|\.(?:sh|[cm]?js)|/cli\.js)?(?![\w./-])"
)


def names_an_agent(command: str) -> bool:
    """Tell whether a shell line holds a known agent's name as a word: as a program, a package or in a nested line."""
    return bool(_AGENT.search(re.sub(r"[\"'\\]", "", os.path.expandvars(command))))


def with_absolute_paths(command: str) -> str:
    """Return the line with each file that it names from the current folder spelled out, so that it runs anywhere."""

    def spelled(word: re.Match[str]) -> str:
        is_file = re.search("[./]", word[0]) and os.path.isfile(word[0])
        return shlex.quote(os.path.abspath(word[0])) if is_file else word[0]

    return re.sub(r"""'[^']*'|"[^"]*"|[^\s|;&<>()'"]+""", spelled, command)


@contextlib.contextmanager
def empty_folder(root: Path) -> Iterator[str]:
    """Make a temporary folder outside `root`. It is a repository of its own, since Codex starts only in one."""
    is_inside = Path(tempfile.gettempdir()).resolve().is_relative_to(root)
    with tempfile.TemporaryDirectory("", "groundrules-", "/tmp" if is_inside else None, True) as folder:
        with contextlib.suppress(git.GitError):
            git.run(Path(folder), f"--git-dir={folder}/.git", "init", "--template=")
        yield folder


def environment(folder: str) -> dict[str, str]:
    """Return our environment without the variables by which an agent would find the repository again."""
    pointers = ("OLDPWD", "INIT_CWD", "CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
    return {name: value for name, value in os.environ.items() if name not in pointers} | {"PWD": folder}
