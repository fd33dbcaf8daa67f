"""Removes what a terminal or a word processor added to a text. Every line keeps its number."""

import functools
import re
import unicodedata

from groundrules.request import code, dialects, sizes
from groundrules.request.inline import ESCAPED_MARKUP
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.masking import masked
from groundrules.text.patterns import lazy

_UNSEEN = lazy(r"[\xad\u200b\u200e\u200f\u202a-\u202c\u2060\ufeff]|[\u200c\u200d](?<![^\x00-\x7f].)(?![^\x00-\x7f])")
_BLANK = lazy(r"[\r\v\f\x85\xa0\u2000-\u200a\u2028\u2029\u202f]")
# Word saves a character of its Symbol and Wingdings fonts as a private one.
_WORD_BULLET = lazy(r"(?m)^([ \t]*+)(?:([\uf020-\uf0ff])[ \t]*+|([o§])(?:\t| {2,}+(?=[A-Z]))[ \t]*+)")
_LIST_ITEM = lazy(r"(?:[-*•·●]|\d{1,3}[.)])[ \t]")
_RESPELT = {"\u2011": "-", "\uf0b7": "•", "\uf0a7": "•", "\uf0e0": "→"}

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
_EXTENSION = "(?:py|[jt]sx?|md|txt|json|ya?ml|toml|csv|html|css|go|rs|rb|java|sh|sql|com|org|io)"
_ESCAPE = lazy(rf"\\({_PUNCTUATION})")
# Markdown never needs the backslash of `a\.b`, so it is the author's, unless that is a file's name.
_NEEDED_ESCAPE = lazy(rf"\\(?!(?<=[^\W\d]\\)\.(?!{_EXTENSION}\b)[^\W\d])({_PUNCTUATION})")
_WORD = lazy(rf"(?<!\\)(?:{CODE_SPAN.pattern})|(?P<word>(?:\\\S?|[^\s`\\])++)")
# Escapes that only an exporter writes, since a regular expression has no need of them.
_EXPORTED = lazy(
    r"\w\\[_-]|\\[_-][\w\\]|\\[#!=~<>&`]\S|(?<!\S)\\[-#=+>] |\w\\[.!)]\**+(?!\S)|\\\[ x?\\\]|\\\[x\\\]|\w\\\[\w"
)
_BOLD_HEADING = lazy(r"(?m)^(#{1,6} )\*\*([^*\n]++)\*\*(?: \{#[^{}\s]++\})?[ \t]*+$")
_PATH = lazy(r"""\W{0,3}(?:[A-Za-z]:|\.\.?|~|%\w++%)\\(?!\\)""")
_REGEX = lazy(r"\^|\$(?!\w)|[\])][*+?{]|\.[*+](?!\*)|\(\?|\[[^\]]*+\](?!\()|\w\|\w|\\[(${|/?]")
_IMAGE = lazy(
    r"(?m)^\[[^\[\]\n]{1,100}+\]: <?data:image/.*+|!\[[^\[\]\n]{0,200}+\](?:\[image\d++\]|\(data:image/[^()\s]++\))"
)


@functools.lru_cache(maxsize=64)  # a request is parsed several times
def cleaned(text: str) -> str:
    """Return the text as its author typed it. Cleaning it again changes nothing, so pasted text can pass twice."""
    text = text.replace("\r\n", "\n")
    text = text if "\n" in text else text.replace("\r", "\n")
    text = _BLANK.sub(" ", text) if text.isascii() else _BLANK.sub(" ", _UNSEEN.sub("", text))
    # An accent saved apart from its letter would end the word.
    text = without_escape_codes(unicodedata.normalize("NFC", text))
    text = sizes.with_logs_shortened(_IMAGE.sub("", text) if "data:" in text else text)
    if _WORD_BULLET.search(text) or _ESCAPE.search(text):
        text = "\n".join(_as_typed(text.split("\n")))
    for private, usual in _RESPELT.items():
        text = text.replace(private, usual)
    return masked(text)  # without its escapes, a word may turn out to be a token


def _as_typed(lines: list[str]) -> list[str]:
    """Restore the bullets and undo the escapes in the lines of prose. Code stays as it is."""
    fenceless = code.lift_fenced(dialects.from_jira(lines))[0]
    lines = [new if own else old for old, new, own in zip(lines, _with_bullets(lines), fenceless, strict=True)]
    prose = code.separate(dialects.from_jira(lines))[0]
    if not _is_exported(prose):
        return lines
    return [
        _unescaped(_BOLD_HEADING.sub(r"\1\2", line)) if own else line for line, own in zip(lines, prose, strict=True)
    ]


def _with_bullets(lines: list[str]) -> list[str]:
    """Turn Word's bullets into Markdown's. Word does not indent: `o` marks level two, and a square level three."""
    found, depth, in_list = [], 0, False
    for line in lines:
        if bullet := _WORD_BULLET.match(line):
            is_third = depth > 0 and (bullet[2] or bullet[3]) in "\uf0a7§"
            depth = 2 if is_third else 1 if in_list and bullet[3] == "o" else 0
            in_list = in_list or bullet[3] != "o"
            line = f"{bullet[1] or '    ' * depth}- {line[bullet.end() :]}"
        elif line.strip():
            depth, in_list = 0, bool(_LIST_ITEM.match(line))
        found.append(line)
    return found


def _is_exported(prose: list[str]) -> bool:
    """Tell whether a program wrote the document's backslashes, as Google Docs does."""
    found = (match for line in prose if "\\" in line for match in _WORD.finditer(ESCAPED_MARKUP.sub("x", line)))
    words = "".join(f"{match[0]} " for match in found if _has_escapes(match))
    return bool(_EXPORTED.search(words)) or ("\\[" in words and any(map(_BOLD_HEADING.match, prose)))


def _unescaped(line: str) -> str:
    r"""Drop the exporter's backslashes, but for those that keep `\*not\*` from being read as emphasis later."""
    kept = {at for markup in ESCAPED_MARKUP.finditer(line) for at in range(*markup.span()) if line[at] in "*_[]<>"}

    def unescape(word: re.Match[str]) -> str:
        if not _has_escapes(word):
            return word[0]
        return _NEEDED_ESCAPE.sub(lambda mark: mark[0] if word.start() + mark.start(1) in kept else mark[1], word[0])

    return _WORD.sub(unescape, line)


def _has_escapes(match: re.Match[str]) -> bool:
    """Tell whether a word's backslashes are Markdown's, and not those of a path, a pattern or an example."""
    word = match["word"]
    if not word or "\\" not in word or "\\" in _ESCAPE.sub("", word) or _PATH.match(word):
        return False
    if "\\\\" in word:
        return True
    bare = _ESCAPE.sub(r"\1", word).strip(".,;\"'")
    around = (
        f"{match.string[max(0, match.start() - 200) : match.start()]} {match.string[match.end() : match.end() + 200]}"
    )
    is_example = "_" in bare and (bare == "_" or bare in (each.strip(".,;\"'") for each in around.split()))
    closes_group = "\\)" in word and "\\(" in around
    return not (is_example or closes_group or _REGEX.search(re.sub(r"\\[\[\]*+)]", "x", word[:500])))
