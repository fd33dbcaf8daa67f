"""Reads Markdown into blocks with line numbers, and quotes text that is put into Markdown."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.display import visible
from groundrules.text.encoding import split_lines
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.patterns import lazy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_KINDS: dict[str, Literal["code", "html"]] = {"fence": "code", "code_block": "code", "html_block": "html"}
_FRONT_MATTER = lazy(r"\A(---|\+\+\+)\r?\n.*?\n\1\r?\n", re.DOTALL)
_OPENS_BLOCK = lazy(r"#{1,6}(\s|$)|>|```+[^`]*$|~~~|<[!?/a-zA-Z]|([-*_=]\s*){2,}$|\[[^\]]+\]:")
FENCE = lazy(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")
_TAG = r"(?<!\\)<(?!https?://)[a-zA-Z/!?]"
_WORD = lazy(rf"(?<!`)(`{{1,3}})(?!`).{{1,400}}?(?<!`)\1(?!`)|(?P<word>(?:{_TAG}[^<>`]{{0,300}}+>|[^\s`])++)")
_MENTION = lazy(r"(?<![\w/])@[\w./~-]*[\w/]")
# A tag, `__init__`, `a*b`, `calls[0](x)`, `&amp;` and the backslash of `\.` would not be shown as they are.
_VANISHES = lazy(rf"{_TAG}|(?<!\w)__[^\W_]\w{{0,60}}__|[\w/]\*++\.?[\w/]|\w\[\w*+\]\(|&#?\w++;|\\[!-/:;=?@\[-_{{-~]")


class Block(NamedTuple):
    """A heading, paragraph, piece of code or HTML, or table row. This is the one model of a Markdown text."""

    kind: Literal["heading", "text", "code", "html", "header", "row"]
    text: str
    line: int  # of the first line of `text`, from 1
    headings: tuple[str, ...]  # those it stands under, outermost first; a heading's own is last
    language: str = ""
    listed: bool = False
    level: int = 0  # of a heading
    depth: int = 0  # how many lists it stands in
    marker: str = ""  # on the first text of a list item: its bullet, or its number
    cells: tuple[str, ...] = ()  # of a table's header or row
    fence: str = ""  # the backticks or tildes that open fenced code
    lines: range = range(0)  # all that it takes up, from 0, with its fences or underline


def blocks(text: str) -> list[Block]:
    """Return the blocks of a Markdown file, without its front matter. A table is read as a paragraph."""
    return list(_parsed(text.removeprefix("\ufeff")))


@functools.lru_cache(maxsize=128)  # checking and merging ask for the same page's links, headings and code in turn
def _parsed(text: str) -> tuple[Block, ...]:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    return tuple(_blocks(_parser().parse(re.sub("\r(?!\n)", " ", text))))


def outline(prose: str) -> list[Block]:
    """Return the headings, paragraphs, list items and table rows of a text whose code has been taken out."""
    return [block for block in _blocks(_prose_parser().parse(prose)) if block.text or block.kind != "text"]


def _blocks(tokens: list["Token"]) -> Iterator[Block]:
    headings: dict[int, str] = {}  # by level
    cells: list[str] = []
    depth, marker, lines = 0, "", range(0)
    for opener, token in zip(tokens[:1] + tokens, tokens, strict=False):
        if token.type.startswith("list_item"):
            depth += token.nesting
            marker = token.info or token.markup if token.nesting > 0 else ""
        elif token.type == "inline" and opener.tag in ("th", "td"):
            cells.append(token.content)
        elif token.type == "tr_open" and token.map:
            lines = range(*token.map)
        elif token.type == "tr_close":
            row = Block("header" if opener.tag == "th" else "row", " | ".join(cells), lines.start + 1, ())
            yield row._replace(headings=tuple(headings.values()), cells=tuple(cells), lines=lines)
            cells = []
        elif token.map and not token.nesting:
            lines = range(*(opener.map or token.map if token.type == "inline" else token.map))
            level = int(opener.tag[1]) if opener.type == "heading_open" and not opener.level else 0
            if level:
                headings = {outer: title for outer, title in headings.items() if outer < level} | {level: token.content}
            fence = token.markup if token.type == "fence" else ""
            yield Block(
                "heading" if level else _KINDS.get(token.type, "text"),
                token.content,
                lines.start + (2 if fence else 1),
                tuple(headings.values()),
                language=token.info.strip().partition(" ")[0].lower(),
                listed=depth > 0,
                level=level,
                depth=depth,
                marker=marker,
                fence=fence,
                lines=lines,
            )
            marker = "" if token.type == "inline" else marker


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")


@functools.cache
def _prose_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    unread = ["inline", "code", "fence", "html_block", "reference", "blockquote"]
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(unread)


def code_spans(text: str) -> list[str]:
    return [
        span[0][len(span[1]) : -len(span[1])].strip() for line in text.split("\n") for span in CODE_SPAN.finditer(line)
    ]


def plain(text: str) -> str:
    """Put a paragraph on one line, without images, links, tags or emphasis. Code spans stay."""
    target = r"(?:\([^()]{0,500}(?:\([^()]{0,200}\)[^()]{0,200})?\)|\[[^\[\]]{0,200}\])"
    text = re.sub(rf"!\[[^\[\]]{{0,200}}\]{target}?", "", text)
    text = re.sub(rf"\[([^\[\]]{{0,300}})\]{target}", r"\1", text)
    text = re.sub(r"(`[^`]{1,200}`)|<(https?://[^<>\s]{1,500})>", lambda match: match[1] or match[2], text)
    text = re.sub(r"</?(a|b|i|em|strong|code)\b[^<>]{0,1000}>", "", text)
    text = re.sub(r"(`[^`]{1,200}`)|</?[a-zA-Z!][^<>]{0,1000}>|&nbsp;", lambda match: match[1] or " ", text)
    text = re.sub(r"(?<![\w`])(\*{1,2}|_{1,2})(?=\S)([^*_`]{1,300}?)\1(?![\w`])", r"\2", text)
    return " ".join(text.split())


def anchor(heading: str) -> str:
    """Return the fragment that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", plain(heading).lower()).replace(" ", "-")


def code(text: str) -> str:
    """Make the text one code span, whatever backticks it holds."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text.startswith("`") or text.endswith("`") else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def link(target: str) -> str:
    """Write a link to a file of the repository, or to a heading in one."""
    label = re.sub(r"([\[\]])", r"\\\1", target.partition("#")[0])
    return f"[{label}]({re.sub(r'[ ()<>]', lambda match: f'%{ord(match[0]):02X}', target)})"


def literal(line: str) -> str:
    """Drop a line's control characters, and put each word that Markdown would hide in a code span."""
    return _WORD.sub(_as_code, without_escape_codes(line))


def quoted(line: str) -> str:
    """Make a repository's words safe in an instruction file, where some agents take a bare `@word` for an import."""
    shown = literal(visible(line))
    return _WORD.sub(lambda word: _MENTION.sub(r"`\g<0>`", word[0]) if word["word"] else word[0], shown)


def literal_lines(text: str, prose: Callable[[str], str] = literal) -> list[str]:
    """Return the lines of someone's text, each through `prose` unless it belongs to a fenced code block."""
    lines, fence = [], ""
    for line in split_lines(text):
        lines.append(without_escape_codes(line) if fence or FENCE.match(line) else prose(line))
        fence = fence_after(line, fence)
    return [*lines, fence] if fence else lines


def fence_after(line: str, fence: str) -> str:
    """Return the fence that is open after a typed line, given the one open before it. Any indentation will do."""
    if not (mark := FENCE.match(line)):
        return fence
    if not fence:
        return mark[1]
    return "" if mark[1] == line.strip() and mark[1].startswith(fence) else fence


def paragraph(text: str) -> list[str]:
    """Return the lines of someone's text so that they show as typed. Only their code blocks remain Markdown."""
    return literal_lines(text.strip(), lambda line: inert(literal(line.strip())))


def _as_code(match: re.Match[str]) -> str:
    word = match["word"]
    if not word or not _VANISHES.search(word):
        return match[0]
    if "`" in (match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1]):
        return re.sub(rf"(?={_TAG})", r"\\", word)  # a second backtick would undo the span beside it
    core = word.rstrip(".,:!?" if "&" in word else ".,:;!?")
    return f"`{word}`" if core.endswith("\\") else f"`{core}`{word[len(core) :]}"


def inert_line(text: str) -> str:
    """Return the text on one line, made `literal` and `inert`."""
    return inert(literal(" ".join(text.split())))


def inert(line: str) -> str:
    """Keep a line of someone's text from opening a heading, fence, quote or comment."""
    return f"\\{line}" if _OPENS_BLOCK.match(line) else line
