"""Splits shell text into the commands that it runs. Nothing is expanded, and nothing is run."""

import functools
import posixpath
import re
from dataclasses import dataclass

from groundrules.text.patterns import lazy

MAX_PATH = 1000
PLACEHOLDER = "{placeholder}"

_TOKEN = lazy(
    r"""(?P<skip>[ \t]+|\\\n|\#[^\n]*|\d*(?:>>?|<(?!<))&?[ \t]*[^\s;&|()]*
        |<<-?[ \t]*['"]?(?P<end>\w+)(?s:.*?)(?:\n[ \t]*(?P=end)\b|\Z))
      |(?P<stop>\n|&&|\|\||[;&|()])
      |(?P<word>(?:\$\{\{[^{}\n]*\}\}|\{\{[^{}\n]*\}\}|\$\([^()\n]*\)|"(?:[^"\\]|\\.)*+"|'[^']*+'|\\[^\n]|[^\s;&|()>\\])++)""",
    re.VERBOSE,
)
_PLACEHOLDER = lazy(r"<([\w./ -]{1,40})>")
_ASSIGNMENT = lazy(r"[A-Za-z_]\w*=")
_KEYWORDS = {"if", "then", "else", "elif", "do", "while", "until", "!", "{", "}", "time", "exec", "fi", "done"}


@dataclass(frozen=True)
class Call:
    words: tuple[str, ...]  # as typed, quotes included
    environment: tuple[str, ...] = ()
    cd: str = "."  # where earlier `cd`s of the same text lead
    offset: int = 0  # lines from the start of the text

    @property
    def line(self) -> str:
        return " ".join(self.words)

    @property
    def with_environment(self) -> str:
        return " ".join(self.environment + self.words)

    @functools.cached_property
    def arguments(self) -> tuple[str, ...]:
        return tuple(unquote(word) for word in self.words)

    @property
    def is_literal(self) -> bool:
        """Tell whether it can be typed as it stands, with no variable, template or placeholder left."""
        return not re.search(r"[$`{}\[\]%]|(^| )\.\.\.|path/to|your[-_]|my[-_]", self.with_environment)


def unquote(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"" else word


@functools.lru_cache(maxsize=4096)
def calls(script: str) -> tuple[Call, ...]:
    script = _PLACEHOLDER.sub(PLACEHOLDER, script)  # docs write <file>, which is no redirection
    found: list[Call] = []
    words: list[str] = []
    folders = ["."]
    line = start = 0
    for token in _TOKEN.finditer(script + "\n"):
        if token["word"]:
            start = start if words else line
            words.append(token["word"])
        elif stop := token["stop"]:
            call = _call(words, folders[-1], start)
            words = []
            if call and call.words[0] in ("cd", "pushd"):
                folders[-1] = posixpath.normpath(posixpath.join(folders[-1], _destination(call)))[:MAX_PATH]
            elif call and call.words[0] == "popd":
                folders[-1] = "."
            elif call:
                found.append(call)
            if stop == "(":
                folders.append(folders[-1])
            elif stop == ")" and len(folders) > 1:
                folders.pop()
        line += token[0].count("\n")
    return tuple(found)


def _call(words: list[str], cd: str, offset: int) -> Call | None:
    start = next((index for index, word in enumerate(words) if word not in _KEYWORDS), len(words))
    first = next((index for index in range(start, len(words)) if not _ASSIGNMENT.match(words[index])), None)
    return None if first is None else Call(tuple(words[first:]), tuple(words[start:first]), cd, offset)


def _destination(call: Call) -> str:
    target = call.arguments[-1] if len(call.words) > 1 else "."
    return "." if re.search(r"(?i)\$.{0,200}(dirname|root|workspace|toplevel|_dir)", target) else target
