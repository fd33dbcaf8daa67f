"""A document is a list of lines that know where they came from."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from groundrules.text.masking import masked


class Need(IntEnum):
    """Which files a line is added to. The fuller the user's own file, the less we add."""

    ALWAYS = 0
    WITHOUT_COMMANDS = 1  # ours, and a user's that names no command yet
    OURS_ONLY = 2


DRAFTED = "draft:"  # it starts the origin of a line that an agent wrote, which comes first among its origins
DRAFTED_SECTIONS = ("architecture", "conventions", "recipes", "gotchas")
MAX_DRAFTED_LINES = 12


def answer_origin(question_id: str) -> str:
    return f"answer:{question_id}"


@dataclass(frozen=True)
class Line:
    text: str
    slot: str = ""  # what the line is about, stable from run to run; empty for the user's lines and blank ones
    origins: tuple[str, ...] = ()  # ids of facts and commands, and `answer_origin`s
    marks: tuple[str, ...] = ()  # commands or paths: a file that names one of them already says this
    role: str = ""  # of its command: a file with any working command for that role already says this
    need: Need = Need.ALWAYS
    is_block: bool = False  # its text takes several lines of the file, which come and go together

    @property
    def is_drafted(self) -> bool:
        return bool(self.origins) and self.origins[0].startswith(DRAFTED)


class Section(NamedTuple):
    heading: Line
    lines: tuple[Line, ...]
    more: str = ""  # the heading to use in a file that already has this one


@dataclass(frozen=True)
class Document:
    path: str
    lines: tuple[Line, ...]
    text: str  # the lines, with the file's own line endings
    written: dict[str, str]  # slot → line: all that we ever wrote there, and still answer for
    tab: str = ""  # a short name, where the preview lists its documents
    is_aside: bool = False  # shown in the preview, but not written

    @property
    def shown(self) -> list[Line]:
        """Its lines with their secrets masked. They are masked together, since a key can take several."""
        texts = masked("\n".join(line.text for line in self.lines)).split("\n")
        pairs = zip(self.lines, texts, strict=False)
        return [line if text == line.text else replace(line, text=text) for line, text in pairs]
