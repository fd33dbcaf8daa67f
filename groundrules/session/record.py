"""`.groundrules/record.yaml`: the answers behind the files, and the lines that we wrote in them."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from groundrules.changes import disk
from groundrules.model import team
from groundrules.model.instructions import InstructionFile
from groundrules.model.interview import Answer
from groundrules.model.proposal import Change, Link
from groundrules.session.stored import dump_answer, parse_answer
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode, encode, evened, split_lines
from groundrules.text.masking import masked, masked_data
from groundrules.text.points import digests, points

PATH = team.RECORD
VERSION = 1
MAX_BYTES = 2_000_000

_HEADER = "# Kept by groundrules. Commit it, and nobody is asked these questions again.\n"


@dataclass(frozen=True)
class Record:
    answers: Mapping[str, Answer] = field(default_factory=dict)
    written: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    source: bytes | None = field(default=None, compare=False)
    is_merged: bool = field(default=False, compare=False)  # it holds both sides of a merge, and is to be saved as one

    def change_to(self, new: "Record") -> Change | None:
        if new.answers == self.answers and _evened(new.written) == _evened(self.written) and not self.is_merged:
            return None
        answers = {name: dump_answer(answer) for name, answer in sorted(new.answers.items())}
        written = masked_data(_evened(new.written))
        text = _HEADER + yaml.dump({"version": VERSION, "answers": answers, "written": written})
        if "\r\n" in decode(self.source or b"", PATH):
            text = text.replace("\n", "\r\n")
        return Change(PATH, self.source, encode(text, self.source), "your answers, so that nobody is asked again")

    def as_saved_in(self, files: Iterable[InstructionFile]) -> dict[str, dict[str, str]]:
        """Give our lines as the files now spell them: one that an editor only saved another way is still ours.

        A line whose answer was lost in a merge is no longer ours, so that it stays.
        """
        texts = {file.real_path: file.text.removeprefix("\ufeff") for file in files}
        typed = {name: digests(answer.text) for name, answer in self.answers.items()}
        found = {}
        for path, lines in self.written.items():
            saved = split_lines(texts.get(path, ""))
            spellings = {evened(line): line for line in saved} | {line: line for line in saved}
            found[path] = {
                slot: spellings.get(line) or spellings.get(evened(line), line)
                for slot, line in lines.items()
                if not _has_lost_its_answer(slot, line, typed)
            }
        return found


def _has_lost_its_answer(slot: str, line: str, typed: Mapping[str, set[str]]) -> bool:
    """Tell whether the line came from words that no answer has now. One with a secret stays ours, to be masked."""
    match = re.fullmatch(r"([^.]+)\.([0-9a-f]{8})", slot)
    return bool(match and match[2] not in typed.get(match[1], ()) and masked(line) == line)


def _evened(written: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    return {path: {slot: evened(lines[slot]) for slot in sorted(lines)} for path, lines in sorted(written.items())}


def load(root: Path) -> Record:
    """Read the repository's record. A record that cannot be read stops the run: going on would overwrite it."""
    if os.path.isfile(root / PATH) and os.path.getsize(root / PATH) > MAX_BYTES:
        raise FileError(PATH, None, f"larger than {MAX_BYTES // 1_000_000} MB")
    if disk.locate(root, PATH) != root / PATH or isinstance(source := disk.read(root, PATH), Link):
        raise FileError(PATH, None, "must be a regular file, not a link")
    return parse(source)


def parse(source: bytes | None) -> Record:
    """Read a record's bytes. Keys that a merge has left twice are joined."""
    repeated = []

    def join(key: str, first: Any, second: Any) -> Any:
        repeated.append(key)
        return _joined(key, first, second)

    data = yaml.load(decode(source or b"", PATH), PATH, join=join)
    if data is None:
        return Record(source=source)
    version = _mapping(data, None).get("version")
    if version != str(VERSION):
        newer = isinstance(version, str) and version.isdecimal() and version != "0"
        cause = "written by a newer groundrules; upgrade to use it" if newer else "has no version that we know"
        raise FileError(PATH, yaml.line_of(version), cause)
    answers = {}
    for name, stored in _mapping(data.get("answers"), "answers").items():
        try:
            answers[str(name)] = replace(parse_answer(stored), is_earlier=True)
        except TypeError as error:
            raise FileError(PATH, yaml.line_of(name), f"{name}: {error}") from None
    written = {str(path): _lines(lines, path) for path, lines in _mapping(data.get("written"), "written").items()}
    return Record(answers, written, source, bool(repeated))


def _joined(key: str, first: Any, second: Any) -> Any:
    """Make one value of the two that a merge has left under one key, and keep all that either side said."""
    if isinstance(first, dict) and isinstance(second, dict):
        if ("assumed" in first) != ("assumed" in second):
            return second if "assumed" in first else first
        return first | second | {name: _joined(name, first[name], second[name]) for name in first.keys() & second}
    if isinstance(first, list) and isinstance(second, list):
        return first + [item for item in second if item not in first]
    if key == "text" and isinstance(first, str) and isinstance(second, str):
        known = points(first)
        return "\n".join([first.rstrip("\n"), *(point for point in points(second) if point not in known)])
    return first or second


def _lines(data: Any, path: str) -> dict[str, str]:
    lines = _mapping(data, path)
    if wrong := [slot for slot, line in lines.items() if not isinstance(line, str)]:
        raise FileError(PATH, yaml.line_of(wrong[0]), f"{wrong[0]} must be one line of text")
    return {str(slot): str(line) for slot, line in lines.items()}


def _mapping(data: Any, key: str | None) -> dict[str, Any]:
    if data is not None and not isinstance(data, dict):
        raise FileError(PATH, yaml.line_of(data) or yaml.line_of(key), f"{key or 'the file'} must hold keys and values")
    return data or {}
