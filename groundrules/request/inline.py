"""Removes inline markup. Whatever might be code (`__init__`, `a*b`, `<name>`) stays as typed."""

import re
from collections.abc import Callable

from groundrules.text.code_spans import CODE_SPAN, code_hidden
from groundrules.text.patterns import lazy

_TARGET = r"\((?:[^()\s]{1,500}+|\([^()\s]{0,200}+\)){1,5}+(?: \"[^\"]{0,200}+\")?\)"
_MARKUP = [
    lazy(pattern)
    for pattern in [
        rf"!\[(?P<text>[^\[\]]{{0,200}}+)\]{_TARGET}",
        rf"(?<![\w\]])\[(?P<text>[^\[\]]{{1,300}}+)\](?!\(https?:){_TARGET}",  # a builder may need the address
        r"<(?P<text>https?://[^<>\s]{1,500}+)>",
        r"(?<![\w*/])\*(?P<text>[\w(\"`][^*]{0,500}+)(?<![\s/.(,_-])\*(?!\.?\w|\*(?!\*))",
        r"(?<![A-Za-z0-9_*/])\*\*(?P<text>[^\s*/,)][^*]{0,1000}+)(?<![\s/(])\*\*(?!(?<=[A-Za-z0-9]..)[a-z0-9])",
        r"(?<![\w*/])\*(?P<text>[\w(\"`][^*]{0,500}+)(?<![\s/(,_-])\*(?!\.?\w|\*)",
        r"(?<![\w.*])(__?)(?P<text>[^\s_]{1,60}+ [^_]{1,300}+)(?<!\s)\1(?!\w|\*\.)",
    ]
]
_WEB_LINK = lazy(rf"\[([^\[\]]{{1,300}}+)\](?=\(https?:){_TARGET}")
# What would be emphasis or a link if its marks were not escaped: `\*not\*`, `\_two words\_`, `\[x\](y)`.
ESCAPED_MARKUP = lazy(
    r"(?<![\w\\])(?:((?:\\\*){1,3}+)[^\s*][^*\n]{0,500}?(?<!\s)\1|((?:\\_){1,2}+)[^\s_]{1,60}+ [^_\n]{1,300}?(?<!\s)\2"
    r"|\\\[[^\[\]\n]{1,300}?\\\](?=\()|\\<https?://[^<>\s]{1,500}+>)(?!\w)"
)
_MIGHT_BE_MARKED = lazy(r"[*_<\[]")

# A tag is formatting only by its place. Within a sentence it may be what the sentence is about.
_PAIR = (
    r"<(?P<tag>b|strong|i|em|u|p|a|li|div|center|sub|sup|h[1-6])(?: [^<>]{0,500}+)?>"
    r"(?P<text>(?:(?!</?(?P=tag)\b).){1,2000}+)</(?P=tag)>"
)
_AROUND_ALL = lazy(
    rf"(?:^\s*+(?:[-*+] |\d{{1,3}}\. |#{{1,6}} )?|\| *+){_PAIR}(?=\s*+(?:$|\||:|[-–—] )|(?<=:</b>)|(?<=:</strong>))"
)
_BREAK = r"(?:<br ?/?>)++"
_IMAGE = r"<img [^<>]{0,1000}+>"
_SPACING = lazy(
    rf"^\s*+(?:(?:{_BREAK}|{_IMAGE}|&nbsp;)\s*+)++(?![a-z])|(?:(?<=[.!?;>*])|(?<=[.!?] )){_BREAK}|(?<=\S){_BREAK}\s*+$"
    rf"""|(?=<img [^<>]{{0,500}}src=["']?(?:https?|data):){_IMAGE}|(?<!\w )</p> ?<p>"""
    r"""|(?<![\s"'“(])(?:&nbsp;)++|(?:&nbsp;)++(?=[\w*`])|(?<=[.!?] )(?:&nbsp;)++(?! [a-z])"""
)
_IN_A_CELL = lazy(rf"""(?<!\w )(?<!["'“(]){_BREAK}|{_BREAK}(?= ?[A-Z\d•*-])|(?<=\|) *+(?:{_IMAGE}|&nbsp;) *+(?=\|)""")
_HTML_CODE = lazy(r"<code>(?P<text>[^<>`\s][^<>`]{0,400}+)(?<!\s)</code>")
_WIDE_BREAK = lazy(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff])")


def unmarked(text: str) -> str:
    """Remove emphasis, images and local links. Line breaks stay, so that sentences can still be cited."""
    if not _MIGHT_BE_MARKED.search(text):
        return text
    text, mask = _with_literal_marks(text)
    for pattern in _MARKUP:
        spans, at = [], 0
        for match in pattern.finditer(mask):
            spans += [(at, match.start()), match.span("text")]
            at = match.end()
        if spans:
            text, mask = ("".join(whole[start:end] for start, end in [*spans, (at, None)]) for whole in (text, mask))
    return text


def _with_literal_marks(text: str) -> tuple[str, str]:
    """Drop the backslashes of escaped markup. Also return a mask in which it, like code, cannot be taken for markup."""
    mask = code_hidden(text)
    pieces, masks, at = [], [], 0
    for match in ESCAPED_MARKUP.finditer(mask):
        literal = re.sub(r"\\(?=[*_\[\]<>])", "", text[match.start() : match.end()])
        pieces += [text[at : match.start()], literal]
        masks += [mask[at : match.start()], "x" * len(literal)]
        at = match.end()
    return "".join([*pieces, text[at:]]), "".join([*masks, mask[at:]])


def without_html(line: str, *, is_example: bool = False) -> str:
    """Remove the tags that format a line: those around all of it or around its label, breaks and pictures."""
    if "<" not in line and "&nbsp;" not in line:
        return line
    if "|" in code_hidden(line):
        line = _outside_code(_IN_A_CELL, lambda match, line: " ", line)
    for _ in range(3):  # tags nest, as in <p><a><img></a></p>
        line = _outside_code(_SPACING, lambda match, line: " " if match.start() else "", line)
        line = line if is_example else _outside_code(_AROUND_ALL, _untagged, line)
    return _outside_code(_HTML_CODE, lambda match, line: f"`{match['text']}`", line)


def _outside_code(pattern: re.Pattern[str], replacement: Callable[[re.Match[str], str], str], line: str) -> str:
    pieces, at = [], 0
    for match in pattern.finditer(code_hidden(line)):
        pieces += [line[at : match.start()], replacement(match, line)]
        at = match.end()
    return "".join([*pieces, line[at:]])


def _untagged(pair: re.Match[str], line: str) -> str:
    before, text = line[pair.start() : pair.start("tag") - 1], line[pair.start("text") : pair.end("text")].strip()
    if pair["tag"].startswith("h") and not before:
        return f"{'#' * int(pair['tag'][1])} {text}"
    return f"{before}- {text}" if pair["tag"] == "li" else before + text


def one_line(text: str) -> str:
    return " ".join(_WIDE_BREAK.sub("", text).split())


def without_addresses(text: str) -> str:
    return _WEB_LINK.sub(r"\1", text) if "](" in text else text


def folded(text: str) -> str:
    """Prepare a text for the cues: lower case, straight apostrophes, and `x` in place of each code span."""
    return " ".join(without_addresses(CODE_SPAN.sub("`x`", text)).lower().replace("’", "'").split())
