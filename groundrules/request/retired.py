"""Sets aside what the author has struck out, or marked as rejected in a table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from groundrules.request import sections, verbs
from groundrules.request.inline import folded
from groundrules.request.passages import Element, Heading, Passage
from groundrules.request.sections import Section
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

_STRUCK = lazy(r"(?<!~)~~(?![\s~])([^~]{1,2000}+)~~(?!~)|<(?:del|s|strike)>([^<]{1,2000}+)</(?:del|s|strike)>")
_ID = lazy(r"\**[A-Z]{1,6}[-.]?\d[\d.]{0,6}[*:]*")
_REMARK = lazy(r"""\s*+(?:[^\w`"'“„«\[]|$)""")
# Here a row that says "rejected" is about the program, not about the row.
_OF_BEHAVIOUR = (Section.CRITERION, Section.EXPECTED, Section.PROBLEM, Section.REPRODUCTION)


def marked(blocks: list[Element]) -> Iterator[Element]:
    """Put a retired passage or section out of scope. Words struck from any other are kept as an aside after it."""
    section = None
    for block in blocks:
        if isinstance(block, Heading):
            section, (text, _, is_retired) = sections.suggested(block.text), read(block.text)
            yield block._replace(text=text, section=Section.NON_GOAL) if is_retired else block._replace(text=text)
        elif isinstance(block, Passage):
            text, struck, is_retired = read(block.text)
            is_rejected = section not in _OF_BEHAVIOUR and any(sections.rejects(*cell) for cell in block.columns[1:])
            yield replace(block, text=text, section=Section.NON_GOAL if is_retired or is_rejected else block.section)
            depth, marker = (2, "|") if block.marker == "|" else (block.depth, "")
            for words in struck:
                yield Passage(f"Struck out: {words}", block.line, depth, marker, section=Section.ASIDE)
        else:
            yield block


def read(text: str) -> tuple[str, list[str], bool]:
    """Return the words that stand, those struck from among them, and whether all is struck but for a remark."""
    found = list(_STRUCK.finditer(code_hidden(text))) if "~~" in text or "</" in text else []
    if not found:
        return text, [], False
    struck = [text[slice(*match.span(1 if match[1] else 2))] for match in found]
    starts, ends = [0, *(match.end() for match in found)], [*(match.start() for match in found), None]
    left = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    rest = "".join(left[1:])
    is_remark = _REMARK.match(rest) or (rest.lstrip()[:1].islower() and len(struck[0]) > len(rest))
    is_remark = is_remark or (" " in struck[0] and verbs.is_work(folded(struck[0])))  # a whole task is struck
    is_from_start = not any(map(str.isalnum, left[0])) or (left[0].endswith(": ") and not rest.strip(". "))
    if is_from_start and (_ID.fullmatch(struck[0]) or (is_remark and not verbs.is_work(folded(rest[:200])))):
        return "".join(before + words for before, words in zip(left, [*struck, ""], strict=True)), [], True
    return re.sub(" {2,}", " ", "".join(left)).strip(), struck, False
