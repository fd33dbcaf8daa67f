"""The gateway to Markdown: its block structure with line numbers, and quoting for text put into it."""

import functools
import itertools
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from groundrules.text.encoding import split_lines
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.patterns import lazy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\r?\n.*?\n\1\r?\n", re.DOTALL)
_OPENS_BLOCK = re.compile(r"#{1,6}(\s|$)|>|```+[^`]*$|~~~|<[!?/a-zA-Z]|([-*_=]\s*){2,}$|\[[^\]]+\]:")
FENCE = lazy(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")
_TAG = r"(?<!\\)<(?!https?://)[a-zA-Z/!?]"
_WORD = lazy(rf"(?<!`)(`{{1,3}})(?!`).{{1,400}}?(?<!`)\1(?!`)|(?P<word>(?:{_TAG}[^<>`]{{0,300}}+>|[^\s`])++)")
# A tag, `__init__`, `a*b`, `calls[0](x)`, `&amp;` and the backslash of `\.` would not be shown as they are.
_VANISHES = lazy(rf"{_TAG}|(?<!\w)__[^\W_]\w{{0,60}}__|[\w/]\*++\.?[\w/]|\w\[\w*+\]\(|&#?\w++;|\\[!-/:;=?@\[-_{{-~]")


class Block(NamedTuple):
    kind: Literal["heading", "text", "code", "html"]
    text: str
    line: int  # of the first line of `text`, from 1
    headings: tuple[str, ...]  # those it stands under, outermost first; a heading's own is last
    language: str = ""
    listed: bool = False
    level: int = 0  # of a heading


class Node(NamedTuple):
    kind: Literal["heading", "text", "header", "row"]
    cells: tuple[str, ...]  # one, except in a table
    line: int
    level: int = 0  # of a heading
    depth: int = 0  # how many lists it stands in
    marker: str = ""  # on the first text of a list item: its bullet, or its number


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")


def blocks(text: str) -> list[Block]:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text.removeprefix("\ufeff"))
    tokens = _parser().parse(re.sub("\r(?!\n)", " ", text))
    found: list[Block] = []
    trail: dict[str, str] = {}
    list_depth = 0
    for index, token in enumerate(tokens):
        list_depth += token.nesting * token.type.startswith("list_item")
        if not token.map or token.nesting:
            continue
        opener = tokens[index - 1]
        kind: Literal["heading", "text", "code", "html"] = "text"
        if token.type == "inline" and opener.type == "heading_open" and opener.level == 0:
            kind = "heading"
            trail = {tag: title for tag, title in trail.items() if tag < opener.tag} | {opener.tag: token.content}
        elif token.type in ("fence", "code_block"):
            kind = "code"
        elif token.type == "html_block":
            kind = "html"
        line = token.map[0] + (2 if token.type == "fence" else 1)
        language = token.info.strip().partition(" ")[0].lower()
        level = int(opener.tag[1]) if kind == "heading" else 0
        found.append(Block(kind, token.content, line, tuple(trail.values()), language, bool(list_depth), level))
    return found


@functools.cache
def _prose_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    unread = ["inline", "code", "fence", "html_block", "reference", "blockquote"]
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(unread)


def outline(prose: str) -> list[Node]:
    """The headings, paragraphs, list items and table rows of a text whose code has been taken out."""
    found: list[Node] = []
    cells: list[str] = []
    depth, marker = 0, ""
    # The rule in front gives the first token a predecessor, and makes lines count from 1.
    for opener, token in itertools.pairwise(_prose_parser().parse(f"***\n{prose}")):
        if token.type.startswith("list_item"):
            depth += token.nesting
            marker = token.info or token.markup
        elif token.type == "inline" and token.map:
            line = token.map[0]
            if opener.tag in ("th", "td"):
                cells.append(token.content)
            elif opener.type == "heading_open" and not depth:
                found.append(Node("heading", (token.content,), line, int(opener.tag[1])))
            else:
                found.append(Node("text", (token.content,), line, 0, depth, marker if depth else ""))
                marker = ""
        elif token.type == "tr_close":
            found.append(Node("header" if opener.tag == "th" else "row", tuple(cells), line))
            cells = []
    return found


def code_spans(text: str) -> list[str]:
    return [match[2].strip() for match in re.finditer(r"(?<!`)(`{1,3})(?!`)(.{1,400}?)(?<!`)\1(?!`)", text)]


def plain(text: str) -> str:
    """A paragraph on one line, without images, links, tags or emphasis. Code spans stay."""
    target = r"(?:\([^()]{0,500}(?:\([^()]{0,200}\)[^()]{0,200})?\)|\[[^\[\]]{0,200}\])"
    text = re.sub(rf"!\[[^\[\]]{{0,200}}\]{target}?", "", text)
    text = re.sub(rf"\[([^\[\]]{{0,300}})\]{target}", r"\1", text)
    text = re.sub(r"</?(a|b|i|em|strong|code)\b[^<>]{0,1000}>", "", text)
    text = re.sub(r"(`[^`]{1,200}`)|</?[a-zA-Z!][^<>]{0,1000}>|&nbsp;", lambda match: match[1] or " ", text)
    text = re.sub(r"(?<![\w`])(\*{1,2}|_{1,2})(?=\S)([^*_`]{1,300}?)\1(?![\w`])", r"\2", text)
    return " ".join(text.split())


def anchor(heading: str) -> str:
    """The fragment that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", plain(heading).lower()).replace(" ", "-")


def code(text: str) -> str:
    """`text` as one code span, whatever backticks it holds."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text.startswith("`") or text.endswith("`") else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def link(target: str) -> str:
    """A link to a file of the repository, or to a heading in one."""
    label = re.sub(r"([\[\]])", r"\\\1", target.partition("#")[0])
    return f"[{label}]({re.sub(r'[ ()<>]', lambda match: f'%{ord(match[0]):02X}', target)})"


def literal(line: str) -> str:
    """A line of someone's text, with no control character, and with a code span around each word that would vanish."""
    return _WORD.sub(_as_code, without_escape_codes(line))


def literal_lines(text: str, prose: Callable[[str], str] = literal) -> list[str]:
    """Return the lines of someone's text, each through `prose` unless it belongs to a fenced code block."""
    lines, fence = [], ""
    for line in split_lines(text):
        mark = FENCE.match(line)
        lines.append(without_escape_codes(line) if fence or mark else prose(line))
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1] == line.strip() and mark[1].startswith(fence):
            fence = ""
    return [*lines, fence] if fence else lines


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


def inert(line: str) -> str:
    """A line of someone's text, kept from opening a heading, fence, quote or comment."""
    return f"\\{line}" if _OPENS_BLOCK.match(line) else line
