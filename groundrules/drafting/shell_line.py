"""Reads the shell line that `--assist` gives: whether it names a coding agent, and which files it names."""

import contextlib
import hashlib
import os
import re
import shlex

from groundrules.text.patterns import lazy

_AGENT = lazy(
    r"(?i)(?<![\w.-])(?:claude|codex|gemini|copilot|pi|opencode|aider|cursor|agent|amp|cline|roo|devin|goose|qwen|crush"
    r"|droid|kiro|auggie)(?:-(?:code|cli|agent|coding-agent|ai))?"
    r"(?:-(?:v?\d|x86|x64|aarch64|arm64|linux|darwin)[\w.-]*|\.(?:sh|[cm]?js)|/cli\.js)?(?![\w./-])"
)
_WORD = r"""'[^']*'|"[^"]*"|[^\s|;&<>()'"]+"""
_WRITTEN = lazy(rf"(?:>|\btee(?: +-a)? ) *(?:{_WORD})+")
_LARGEST_SCRIPT = 1_000_000  # bytes; a larger file, such as a model's weights, is known by its size and its time


def names_an_agent(line: str) -> bool:
    """Tell whether a shell line holds a known agent's name as a word: as a program, a package or in a nested line."""
    return bool(_AGENT.search(re.sub(r"[\"'\\]", "", os.path.expandvars(line))))


def with_absolute_paths(line: str) -> str:
    """Return the line with each file that it names from the current folder spelled out, so that it runs anywhere."""

    def spelled(word: re.Match[str]) -> str:
        is_file = re.search("[./]", word[0]) and os.path.isfile(word[0])
        return shlex.quote(os.path.abspath(word[0])) if is_file else word[0]

    return re.sub(_WORD, spelled, line)


def digest(line: str, with_files: bool) -> str:
    """Return a digest of the line, and of the files that it names other than to write to them."""
    found = hashlib.sha256(os.fsencode(line))
    for path in _named_files(line) if with_files else ():
        with contextlib.suppress(OSError), open(path, "rb") as file:
            status = os.fstat(file.fileno())
            is_large = status.st_size > _LARGEST_SCRIPT
            found.update(b"\0%d\0" % status.st_size + (b"%d" % status.st_mtime_ns if is_large else file.read()))
    return found.hexdigest()[:16]


def _named_files(line: str) -> list[str]:
    written = {word for target in _WRITTEN.findall(line) for word in _words(target)}
    return sorted(filter(os.path.isfile, _words(line) - written))


def _words(line: str) -> set[str]:
    """Return what could be a path: each word, the value of each `name=value`, and the words of a nested line."""
    words: set[str] = set()
    for word in re.findall(_WORD, line):
        if word[0] in "'\"":
            word = word[1:-1]
            words |= _words(word)
        words |= {os.path.expanduser(os.path.expandvars(each)) for each in (word, word.partition("=")[2])}
    return words
