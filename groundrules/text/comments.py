"""Takes the comments out of a file, so that two versions can be compared by their code."""

import functools
import re

from groundrules.text.encoding import skim, split_lines
from groundrules.text.patterns import lazy

_LONGEST = 300_000  # characters; a lexer would take seconds for more
_PROSE = (".md", ".mdx", ".markdown")
_IN_MARKUP = lazy(r"<!--.*?-->", re.DOTALL)
_IN_ANY = lazy(r"<!--(?s:.*?)-->|^[ \t]*(?://|#(?![\w!\[{])|/\*(?s:.*?)\*/).*", re.MULTILINE)


def code_of(path: str, content: bytes | None) -> list[str]:
    """Return the lines of code. A file that is no text has its bytes as one line. JSX puts a comment in braces."""
    if "\0" in (text := skim(content or b"")):
        return [repr(content)]
    return [line for line in code_lines(path, text) if line.strip() not in ("", "{}" if path.endswith("sx") else "")]


@functools.lru_cache(maxsize=256)
def code_lines(path: str, text: str, keeps_strings: bool = True) -> tuple[str, ...]:
    """Return the file's lines without comments and trailing spaces. Each keeps its place, so some are empty."""
    text = "\n".join(split_lines(text))
    if path.endswith(_PROSE):
        text = _IN_MARKUP.sub(_line_breaks, text)
    else:
        is_short = len(text) <= _LONGEST
        text = _without_comments(path, text, keeps_strings) if is_short else _IN_ANY.sub(_line_breaks, text)
    return tuple(line.rstrip() for line in text.split("\n"))


def _without_comments(path: str, text: str, keeps_strings: bool) -> str:
    from pygments.lexers import get_lexer_for_filename
    from pygments.token import Comment, String
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_for_filename(path, stripnl=False)
    except ClassNotFound:
        return _IN_ANY.sub(_line_breaks, text)
    directives = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
    parts = ["\n"]
    for kind, value in lexer.get_tokens(text):
        # An indented Python docstring stays, since the lexer takes any string that starts a line for one.
        is_documentation = kind is String.Doc and (value.startswith("/") or parts[-1].endswith("\n"))
        is_dropped = not keeps_strings and kind[:2] == String
        if is_documentation or (kind[:1] == Comment and kind not in directives) or is_dropped:
            value = "\n" * value.count("\n")
        parts += filter(None, [value])
    return "".join(parts[1:])


def _line_breaks(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n")
