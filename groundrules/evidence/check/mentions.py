"""Takes an instruction file apart into the commands, paths and links that can be checked."""

import functools
import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, count
from typing import NamedTuple

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.code_blocks import holds_commands, lead_in, without_prompts
from groundrules.model.instructions import Missing
from groundrules.text import markdown
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

MAX_LINE = 2000  # characters

_SPAN = lazy("`[^`]*`")


class Fault(NamedTuple):
    """What is wrong with a command."""

    message: str
    better: str = ""  # the command to use instead, if we know it
    is_dead: bool = False  # nothing of it can work, so its line may go
    cause: str = ""  # a sentence that is the same wherever the fault shows, if the message is not
    missing: Missing | None = None  # the task, package, test or lockfile that is gone


class Mention(NamedTuple):
    text: str
    line: int
    context: str  # the sentence around it, or a code block's lead-in and comment
    before: str = ""  # the part of its clause that precedes it
    lead: str = ""  # what introduces its list or its code block

    @property
    def is_warned_against(self) -> bool:
        return bool(rules.matches("check.warns", self.before)) and not re.search(
            r"(?i)\b(without|before|until|unless) \w+ing\W*$", self.before
        )


class Page:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        # Rules in a dot-folder, such as .github/ or .cursor/rules/, speak of the root.
        is_nested = re.search(r"(?<!\.claude)/(AGENTS|CLAUDE|GEMINI)\.md$", path) and not path.startswith(".github/")
        self.folder = "." if path.startswith(".") and not is_nested else posixpath.dirname(path) or "."
        self.lines = split_lines(text)
        self.blocks = markdown.blocks(text)
        # Skills, commands and subagents are often written for any project, so less of what they name must be here.
        self.is_on_demand = bool(rules.matches("check.on_demand", path))
        self.is_scoped = text.startswith("---") and not re.search(r"(?m)^alwaysApply: *true", text)

    def line(self, number: int) -> str:
        return "".join(self.lines[number - 1 : number])

    def goes_on(self, number: int) -> bool:
        """Tell whether the next line belongs to this one: it is indented under it, or ends its list item."""
        own, following = self.line(number), self.line(number + 1)
        is_deeper = len(following) - len(following.lstrip()) > len(own) - len(own.lstrip())
        is_wrapped = own.lstrip().startswith(("-", "*")) and not following.lstrip().startswith(("-", "*", "#"))
        return bool(following.strip()) and (is_deeper or is_wrapped)

    def headings(self, number: int) -> tuple[str, ...]:
        """Return the headings that the line stands under, outermost first."""
        return block.headings if (block := self.block_at(number)) else ()

    def is_code(self, number: int) -> bool:
        return bool((block := self.block_at(number)) and block.kind == "code")

    def is_sample(self, number: int) -> bool:
        """Tell whether the line is in a block that is not marked as shell, which in a prompt shows output or a form."""
        block = self.block_at(number)
        return bool(self.is_on_demand and block and block.kind == "code" and block.language in ("", "text"))

    def block_at(self, number: int) -> markdown.Block | None:
        after = bisect_left(self.blocks, number, key=lambda block: block.lines.start)
        return self.blocks[after - 1] if after and number - 1 in self.blocks[after - 1].lines else None

    @functools.cached_property
    def _prose(self) -> list[tuple[int, str, str, str]]:
        """List each line outside code and comments, with its number and its neighbours in its paragraph."""
        found: list[tuple[int, str, str, str]] = []
        for block in (block for block in self.blocks if block.kind in ("text", "heading")):
            lines = ["", *(line[:MAX_LINE] for line in block.text.split("\n")), ""]
            found += zip(count(block.line), lines[1:], lines, lines[2:])
        return found

    def find(self, pattern: str, in_code: bool = False) -> Iterator[Mention]:
        """Yield group 1 of each match in the prose. Code spans are blanked out unless `in_code`."""
        matches = re.compile(pattern).finditer
        for number, line, earlier, later in self._prose:
            searched = line if in_code or "`" not in line else _SPAN.sub(lambda span: " " * len(span[0]), line)
            for match in matches(searched):
                start, text = (0, line) if "|" in line else (len(earlier) + 1, f"{earlier} {line} {later}".rstrip())
                before, after = _around(text, start + match.start(), start + match.end())
                lead = self._leads.get(number, "")
                yield Mention(match[1].strip(), number, f"{before}{match[0]}{after}", before, lead)

    @functools.cached_property
    def _leads(self) -> dict[int, str]:
        """Give each line of a list or of code what introduces it: the sentence with a colon, or else the heading."""
        found, leads = dict[int, str](), dict[int, str]()  # the latter by the depth of the list
        for block in self.blocks:
            lead = leads.get(block.depth - (block.kind != "code"), "") if block.depth or block.kind == "code" else ""
            found |= {
                line + 1: lead or "".join(block.headings[-1:])
                for line in block.lines
                if lead or block.depth or block.kind == "code"
            }
            leads = {depth: text for depth, text in leads.items() if depth < block.depth} | {
                block.depth: lead_in(block)
            }
        return found

    @functools.cached_property
    def spans(self) -> list[Mention]:
        return list(self.find(r"(?<!`)`++([^`]++)`+", in_code=True))

    @functools.cached_property
    def links(self) -> list[Mention]:
        """List the targets of the links that stay in the repository."""
        found = self.find(r"\]\(<?([^()\s<>]+)>?(?:\s+\"[^\"]*\")?\)")
        return [mention for mention in found if not re.match(r"[a-zA-Z][\w+.-]*:|//", mention.text)]

    @functools.cached_property
    def calls(self) -> list[tuple[shell.Call, Mention]]:
        found = [(call, span) for span in self.spans for call in shell.calls(span.text.removeprefix("$ "))]
        for before, block in zip([None, *self.blocks], self.blocks, strict=False):
            if holds_commands(block):
                found += self._block_calls(block, lead_in(before))
        # Neither `make up / make down` nor an agent's own `/task review` is for a shell.
        return [(call, m) for call, m in found if "/" not in call.words and not re.match(r"/[\w:-]+( |$)", call.line)]

    def _block_calls(self, block: markdown.Block, lead: str) -> Iterator[tuple[shell.Call, Mention]]:
        # A comment speaks of the lines below it, up to a blank one.
        lines = (line[:MAX_LINE].strip() for line in block.text.split("\n"))
        titles = list(accumulate(lines, lambda title, line: line if line[:1] in "#" else title, initial=""))
        for call in shell.calls(without_prompts(block.text)):
            number = block.line + call.offset
            line, above = self.line(number), self.line(number - 1)[:MAX_LINE].strip()
            if max(len(line), len(call.line)) <= MAX_LINE:
                comments = f"{lead} {titles[call.offset]} {line.partition('#')[2]}"
                warning = " ".join(re.findall(r"(?i)❌|\b(?:wrong|bad|never|do not|don.t)\b", comments))
                yield call, Mention(call.line, number, f"{lead} {above} {line}", warning, self._leads.get(number, ""))


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """Return the part of the clause before this stretch of the text, and the rest of its sentence."""
    spans = _sentence_spans(text)
    opening = max((first for first, _ in spans if first <= start), default=0)
    closing = next((last for _, last in spans if last >= end), end)
    return text[opening:start].rpartition("; ")[2], text[end:closing]


@functools.lru_cache(maxsize=256)
def _sentence_spans(text: str) -> list[tuple[int, int]]:
    spans, end = [], 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        spans.append((start, end))
    return spans
