"""Finds the links, imports and anchors of a Markdown text, each with its position. Code holds none."""

import functools
import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from groundrules.text import markdown
from groundrules.text.patterns import lazy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLANK = "\0"  # stands in for each character of code; no file that we read holds one
_TARGET = r"(?:<(?P<angled>[^<>\n\0]*+)>|(?P<bare>(?:[^\s()\\\0]|\\.|\([^\s()]*+\))++))"
_TITLE = r"""(?:\s++(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\([^()\n]*+\)))?"""
_INLINE = lazy(rf"(?<!\\)\]\(\s*+{_TARGET}{_TITLE}\s*+\)")
_DEFINITION = lazy(
    rf"(?m)^[ \t\ufeff]*+\[(?:(?P<note>\^[^\[\]\s]++)\]:.*+(?:\n[ \t]++\S.*+)*+"
    rf"|(?P<label>[^\[\]\n]++)\]:[ \t]*+(?:\r?\n[ \t]*+)?{_TARGET}{_TITLE}[ \t\r]*+$)"
)
_REFERENCE = lazy(
    r"(?<!\\)\]\[(?P<full>[^\[\]]++)\]|(?<!\\)\[(?P<short>[^\[\]]++)\](?:\[\]|(?!\(|\[[^^]))",
)
_TAG = lazy(r"<[a-zA-Z][^<>]*+>")
_ATTRIBUTE = lazy(r"""(?i)\s(href|src|id|name)=(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"'>]++))""")
_MENTION = lazy(r"(?<![^\s*(\[\ufeff])@((?:[\w./#-]|\\ )*[\w/])")
_COMMENT = lazy(r"(?s)<!--.*?(?:-->|\Z)")
_HTML_CODE = lazy(r"(?is)<(code|pre)\b[^<>]*+>(?:(?!<\1\b).)*?</\1>")


class Link(NamedTuple):
    """The target of a link, an image or an `@path`. It is written from `start` to before `end`."""

    kind: Literal["bare", "angled", "html", "import"]
    written: str
    start: int
    end: int

    @property
    def path(self) -> str:
        """Return the part before any query or fragment, as it is written."""
        return re.split("[?#]", self.written, maxsplit=1)[0]

    @property
    def fragment(self) -> str:
        return unquote(self.written.partition("#")[2]).lower()

    def decoded(self, name: str) -> str:
        """Undo this link's escaping of the name of a file or folder."""
        if self.kind == "html":
            return unquote(html.unescape(name))
        name = re.sub(r"\\([ -/:-@\[-`{-~])", r"\1", name)
        return name if self.kind == "import" else unquote(name)

    def encoded(self, name: str) -> str:
        """Escape the name of a file or folder as this kind of link requires."""
        if self.kind == "import":
            return name.replace(" ", "\\ ")
        return re.sub(r"""[ \t\n()<>"'#?%]""", lambda match: f"%{ord(match[0]):02X}", name)


class Definition(NamedTuple):
    """The lines, from 0, that say what `[label]` stands for. A footnote is one without a link."""

    label: str
    lines: range
    link: Link | None
    start: int  # of the label
    end: int


class Reference(NamedTuple):
    """A use of a definition. To use another, put its `[label]` from `start` to before `end`."""

    label: str
    line: int
    start: int
    end: int


def find(text: str) -> list[Link]:
    """Return the inline links, images, definitions, HTML attributes and `@path` mentions, in order."""
    if not re.search(r"\][(:]|@|(?i:href|src)=", text):
        return []
    prose = without_code(text)
    found = [_link(match) for match in _INLINE.finditer(prose)]
    found += [definition.link for definition in definitions(text) if definition.link]
    found += [Link("html", text[a:b], a, b) for name, a, b in _attributes(prose) if name in ("href", "src")]
    found += [Link("import", match[1], *match.span(1)) for match in _MENTION.finditer(prose)]
    return sorted(found, key=lambda link: link.start)


def definitions(text: str) -> list[Definition]:
    if "]:" not in text:
        return []
    found, line_at = [], _line_counter(text)
    for match in _DEFINITION.finditer(without_code(text)):
        start, end = match.span("note" if match["note"] else "label")
        lines = range(line_at(match.start()), line_at(match.end()) + 1)
        found.append(Definition(_label(text[start:end]), lines, None if match["note"] else _link(match), start, end))
    return found


def references(text: str) -> list[Reference]:
    """Return the uses of the labels that the text defines."""
    defined = definitions(text)
    labels, starts = {each.label for each in defined}, {each.start for each in defined}
    found, line_at = [], _line_counter(text)
    for match in _REFERENCE.finditer(without_code(text) if defined else ""):
        start, end = match.span("full" if match["full"] else "short")
        label = _label(text[start:end])
        if label in labels and start not in starts:
            first = start - 1 if match["full"] or label.startswith("^") else end + 1
            found.append(Reference(label, line_at(start), first, match.end()))
    return found


def replaced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Replace each span of the text. Of two spans that overlap, the first counts."""
    pieces, position = [], 0
    for start, end, new in sorted(edits):
        if start >= position:
            pieces += [text[position:start], new]
            position = end
    return "".join(pieces) + text[position:]


def anchors(text: str) -> dict[str, int]:
    """Map each fragment that leads into the text to its line. Repeated headings are numbered as on GitHub."""
    found: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for block in (block for block in markdown.blocks(text) if block.kind == "heading"):
        name = markdown.anchor(block.text)
        found[f"{name}-{seen[name]}" if seen[name] else name] = block.line - 1
        seen[name] += 1
        if own := re.search(r"\{#([\w-]++)\}$", block.text):
            found[own[1].lower()] = block.line - 1
    line_at = _line_counter(text)
    for name, start, end in _attributes(without_code(text) if "<" in text else ""):
        if name in ("id", "name"):
            found.setdefault(text[start:end].lower(), line_at(start))
    return found


@functools.lru_cache(256)
def imports_as_written(text: str) -> tuple[str, ...]:
    """Return each `@word` between blanks and outside code, with any punctuation that clings to it."""
    return tuple(re.findall(r"(?<![^\s\ufeff])@(\S+)", without_code(text)))


@functools.lru_cache(256)
def imports_as_rendered(text: str) -> tuple[str, ...]:
    """Return each `@word` of the rendered text, without its fragment. Emphasis, links and HTML are gone there."""
    found = []
    for block in (block for block in markdown.blocks(text) if "@" in block.text and block.kind != "code"):
        if block.kind == "html":
            runs = [_COMMENT.sub("", block.text)] if block.text.lstrip().startswith("<!--") else []
        else:
            tokens = _inline_parser().parseInline(block.text)[0].children or []
            runs = [token.content for token in tokens if token.type == "text"]
        found += [path for run in runs for path in re.findall(r"(?<!\S)@((?:[^\s\\]|\\ )+)", run)]
    return tuple(path.partition("#")[0].replace("\\ ", " ") for path in found)


@functools.lru_cache(16)
def without_code(text: str) -> str:
    """Blank out code blocks and code spans. The text keeps its length."""
    lines = text.split("\n")
    for block in markdown.blocks(text):
        span = slice(block.line - 1, block.line + block.text.removesuffix("\n").count("\n"))
        if block.kind == "code" and block.text:
            lines[span] = (_BLANK * len(line) for line in lines[span])
        elif "`" in block.text:
            part = "\n".join(lines[span])
            lines[span] = replaced(part, ((a, b, _blanked(part[a:b])) for a, b in _code_spans(part))).split("\n")
    return _HTML_CODE.sub(lambda match: _blanked(match[0]), "\n".join(lines))


def _code_spans(paragraph: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each code span. A run of backticks is closed by the next of the same length."""
    runs = list(re.finditer("`+", paragraph))
    left = Counter(len(run[0]) for run in runs)
    start, length = 0, 0
    for run in runs:
        left[len(run[0])] -= 1
        if length == len(run[0]):
            yield start, run.end()
            length = 0
        elif not length and left[len(run[0])] and not paragraph.endswith("\\", 0, run.start()):
            start, length = run.start(), len(run[0])


def _blanked(text: str) -> str:
    return re.sub("[^\n]", _BLANK, text)


def _link(match: re.Match[str]) -> Link:
    if match["bare"]:
        return Link("bare", match["bare"], *match.span("bare"))
    return Link("angled", match["angled"], *match.span("angled"))


def _attributes(prose: str) -> Iterator[tuple[str, int, int]]:
    for tag in _TAG.finditer(prose):
        for match in _ATTRIBUTE.finditer(prose, *tag.span()):
            yield match[1].lower(), *match.span(match.lastindex or 0)


def _label(written: str) -> str:
    return " ".join(written.split()).casefold()


def _line_counter(text: str) -> Callable[[int], int]:
    """Return a function that maps a position in the text to its line, from 0."""
    return functools.partial(bisect_left, [match.start() for match in re.finditer("\n", text)])


@functools.cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")
