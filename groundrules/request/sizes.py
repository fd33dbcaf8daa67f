"""Keeps a large request quick to read: a long log is shortened, and too much prose is refused."""

import itertools

from groundrules.request import code, dialects
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

MAX_LINES = 200_000
MAX_PROSE = 1024 * 1024
MAX_SENTENCES = 20_000
LONGEST_WHOLE_CODE = 100_000

_ADVICE = "give only the part that describes the work"
_SENTENCE_END = lazy(r"[.!?]\s++(?=\S)|[。！？]")
_NUMBER = lazy(r"\d\w*+")
_KEPT_LINES, _KEPT_CHARACTERS = 50, 500  # at either end of a block, and of a line


def refuse_many_lines(texts: list[str], name: str) -> None:
    if sum(text.count("\n") or text.count("\r") for text in texts) > MAX_LINES:
        raise FileError(name, None, f"more than {MAX_LINES:,} lines; {_ADVICE}")


def refuse_much_prose(texts: list[str], name: str) -> None:
    """Raise an error if there is too much prose. Sentences are compared with each other; lines of code are not."""
    if sum(map(len, texts)) < MAX_SENTENCES:
        return
    prose = [line for text in texts for line in code.separate(dialects.from_jira(text.split("\n")))[0] if line.strip()]
    if sum(map(len, prose)) > MAX_PROSE:
        limit = f"{MAX_PROSE >> 20} MB of text"
    elif sum(1 + len(_SENTENCE_END.findall(line.lstrip("0123456789. \t"))) for line in prose) > MAX_SENTENCES:
        limit = f"{MAX_SENTENCES:,} sentences"
    else:
        return
    raise FileError(name, None, f"more than {limit} outside code blocks; put a log between ``` lines, or {_ADVICE}")


def with_logs_shortened(text: str) -> str:
    """Cut each long block of code to its ends and the lines that are not repeats. Every line keeps its number."""
    if len(text) <= LONGEST_WHOLE_CODE:
        return text
    lines = text.split("\n")
    for block in code.separate(dialects.from_jira(lines))[1]:
        if len(block.text) > LONGEST_WHOLE_CODE:
            place = slice(block.line - 1, block.line + block.text.count("\n"))
            lines[place] = _shortened(lines[place])
    return "\n".join(lines)


def _shortened(lines: list[str]) -> list[str]:
    kept = [*map(_clipped, lines)]
    seen: set[str] = set()
    room = LONGEST_WHOLE_CODE
    for at, line in itertools.islice(enumerate(kept), _KEPT_LINES, max(0, len(kept) - _KEPT_LINES)):
        if room > 0 and (shape := _NUMBER.sub("", line)) not in seen:
            seen.add(shape)
            room -= len(line)
        else:
            kept[at] = " …"  # indented, so that it goes on with code that has no fence
    return kept


def _clipped(line: str) -> str:
    if len(line) <= 3 * _KEPT_CHARACTERS:
        return line
    left_out = len(line) - 2 * _KEPT_CHARACTERS
    return f"{line[:_KEPT_CHARACTERS]} [{left_out:,} characters left out] {line[-_KEPT_CHARACTERS:]}"
