"""Moves the user's sections on documentation and commands out of the root, for the three-file layout."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.flows.init import files, homes, relink
from groundrules.flows.init.files import DOCUMENTS, SCRIPTS
from groundrules.flows.init.worktree import Worktree, appended, line_ending
from groundrules.interview.bank import Situation
from groundrules.model.interview import Option, Question
from groundrules.text import links, markdown, outline
from groundrules.text.encoding import lines_with_ends, split_lines
from groundrules.text.patterns import lazy

ROOT = "root"
PLACES = {"documents": DOCUMENTS, "scripts": SCRIPTS}

_ABOUT_DOCUMENTS = lazy(
    r"(?i)(?<!code )(?<!api )\b(documentation|documents|docs?|srs|sds|whiteboard|writing(?! (?!style|guide|rules)))\b"
    r"|compressed style"
)
_ABOUT_COMMANDS = lazy(r"(?i)\b(commands?|scripts?|build(ing)?|running|make targets|standard interface)\b")
_ABOUT_RULES = lazy(r"(?i)\b(rules|conventions|style|guidelines|principles|polic(y|ies))\b")
# What a first-level heading may hold besides those words, and still be no title.
_PLAIN_WORDS = lazy(r"(?i)\b(and|common|useful|key|essential|dev|development|test|testing|project)\b")


class _Placed(NamedTuple):
    """A heading, and where the text directly below it goes."""

    part: outline.Part
    place: str
    above: tuple[outline.Part, ...]  # the sections that it stands in; titles are none


def questions(situation: Situation) -> list[Question]:
    """Make a question for each section, and each subsection that goes elsewhere, so that the user can correct it."""
    path = files.target(situation)
    if not situation.chose("layout", "split"):
        return []
    root = _Root(situation, Worktree(situation.evidence), path)
    found, decided = {}, {}
    for part, place, above in root.placed():
        decided[part.start] = place
        stands_out = not above or place != decided[above[-1].start] or _id(part) in situation.answers
        if stands_out and root.theirs(range(part.body.start, part.end)):
            guess = root.guess(part, decided[above[-1].start] if above else "")
            labels = {ROOT: f"Stays in {path}"} | {key: f"Moves to {file}" for key, file in PLACES.items()}
            options = (Option(key, label, recommended=key == guess) for key, label in labels.items())
            ordered = tuple(sorted(options, key=lambda option: not option.recommended))
            prompt = f'Where does "{part.heading}" belong?'
            found[_id(part)] = Question(_id(part), f"§ {part.heading}", prompt, "single", ordered)
    return list(found.values())


def move(situation: Situation, tree: Worktree, path: str) -> None:
    going, gone = _share_out(_Root(situation, tree, path), tree, path)
    if gone:
        move_lines(tree, path, going, gone)


def move_lines(tree: Worktree, path: str, going: dict[str, set[int]], gone: set[int]) -> None:
    """Add its lines to each file in `going`, and take those that are `gone` out of `path`. Links stay true."""
    text, real = tree.text(path), tree.real(path)
    lines = split_lines(text.removeprefix("\ufeff"))
    staying = _trimmed(lines, relink.with_definitions(text, set(range(len(lines))) - gone))
    moves = relink.landings(text, staying, "\n".join([*relink.picked(text, staying), ""]), real, real)
    taken = {}
    for destination, numbers in going.items():
        there, new = tree.text(destination), tree.real(destination)
        rebased = relink.relabelled(relink.rewritten(tree, text, real, new, {}), there)
        taken[destination] = _trimmed(lines, relink.with_definitions(rebased, numbers, there))
        landed = appended(there, relink.picked(text, taken[destination]))
        moves |= relink.landings(text, taken[destination], landed, real, new)
    for destination, chosen in taken.items():
        there, new = tree.text(destination), tree.real(destination)
        moved = relink.picked(relink.relabelled(relink.rewritten(tree, text, real, new, moves), there), chosen)
        if "\n".join(["", *moved, ""]) not in "\n".join(["", *split_lines(there), ""]):
            tree.write(destination, appended(there, moved, line_ending(text)))
    rest = lines_with_ends(relink.rewritten(tree, text, real, real, moves).removeprefix("\ufeff"))
    kept = ["" if number is None else rest[number] for number in staying]
    ended = [line if line.endswith("\n") else line + line_ending(text) for line in kept[:-1]]
    tree.write(path, "".join([*ended, *kept[-1:]]), "sections moved out", tuple(going))
    relink.follow(tree, moves, but=[real])


def _share_out(root: "_Root", tree: Worktree, path: str) -> tuple[dict[str, set[int]], set[int]]:
    """Return the lines that each nested file gets, and those that leave the root.

    Headings go wherever their text is.
    """
    going: dict[str, set[int]] = {}
    gone: set[int] = set()
    needed: set[int] = set()
    for part, place, above in root.placed():
        headings = {number for each in (*above, part) for number in root.heading(each)}
        destination = PLACES.get(place, "")
        if not destination or not tree.can_move(path, destination) or tree.holds_secret(path, part.body):
            needed |= headings
        elif root.theirs(part.body) or (above and not part.children):
            if (outer := (*above, part)[0]).start not in going.get(destination, ()):
                tree.notes.append(f'Moves "{outer.heading}" to {destination}.')
            going.setdefault(destination, set()).update(headings, filter(root.is_theirs, part.body))
            gone.update(headings, filter(root.is_theirs, part.body))
    return going, gone - needed


def _trimmed(lines: list[str], numbers: list[int | None]) -> list[int | None]:
    """Return the chosen lines without the blank ones that a gap leaves doubled, or leaves at the end."""
    kept: list[int | None] = []
    is_open = True  # at the start, or after a blank line
    for before, number in zip([-1, *numbers], numbers, strict=False):
        is_blank = number is None or not lines[number].strip()
        is_after_gap = number is None or before is None or number != before + 1
        if not (is_blank and is_after_gap and is_open):
            kept.append(number)
        is_open = is_blank
    while kept and kept[-1] != len(lines) - 1 and (kept[-1] is None or not lines[kept[-1]].strip()):
        kept.pop()
    return kept


def _id(part: outline.Part) -> str:
    return f"place/{markdown.anchor(part.heading) or part.heading}"


class _Root:
    """The root's text, and where each part of it belongs."""

    def __init__(self, situation: Situation, tree: Worktree, path: str) -> None:
        self._text = text = tree.text(path)
        self._answers, self._roles = situation.answers, tree.roles
        self._ours = set(tree.written.get(tree.real(path), {}).values())
        self.lines = split_lines(text.removeprefix("\ufeff"))
        self._managed = outline.managed_lines(text)
        self._definitions = {number for each in links.definitions(text) for number in each.lines}
        self._prose = split_lines(links.without_code(text.removeprefix("\ufeff")))

    def is_theirs(self, number: int) -> bool:
        return number not in self._managed and self.lines[number] not in self._ours

    def theirs(self, numbers: range) -> list[int]:
        """Return those of the lines that hold text of the user's.

        Definitions go where they are used, so they do not count.
        """
        return [n for n in numbers if self.is_theirs(n) and self.lines[n].strip() and n not in self._definitions]

    def heading(self, part: outline.Part) -> range:
        """Return the lines of its heading, with a blank one below."""
        has_gap = bool(part.body) and not self.lines[part.body.start].strip()
        return range(part.start, part.body.start + has_gap)

    def placed(self) -> Iterator[_Placed]:
        """Yield every section in order, with the subsections of those that move."""
        outer = outline.parts(self._text)
        for part in outer:
            if self._is_title(part, outer):
                for child in part.children:
                    yield from self._place(child, "", ())
            else:
                yield from self._place(part, "", ())

    def guess(self, part: outline.Part, outer: str) -> str:
        """Place a section by its heading, or by its being mostly commands. `outer` is where the one above it goes."""
        lines = range(part.body.start, part.end)
        has_code = any(self._prose[number] != self.lines[number] for number in lines)
        if outer == "documents" or (_ABOUT_DOCUMENTS.search(part.heading) and not (outer and has_code)):
            return "documents"
        is_named = bool(_ABOUT_COMMANDS.search(part.heading))
        if not (outer or is_named) and homes.is_about(part.heading, "setup"):
            return ROOT
        if _ABOUT_RULES.search(part.heading):
            return "scripts" if is_named and self._is_mostly_commands(lines) else ROOT
        if outer or is_named:
            return "scripts" if has_code or _is_only_a_name(part) or self._is_mostly_commands(lines) else ROOT
        return "scripts" if self._is_mostly_commands(lines) and "TDD" not in part.heading else ROOT

    def _place(self, part: outline.Part, outer: str, above: tuple[outline.Part, ...]) -> Iterator[_Placed]:
        """Place a section and its subsections.

        Subsections follow a section that stays, or that an answer sends where we would not have.
        """
        answer, guess = self._answers.get(_id(part)), self.guess(part, outer)
        place = answer.keys[0] if answer and answer.keys else guess
        yield _Placed(part, place, above)
        if place in PLACES and place == guess:
            for child in part.children:
                yield from self._place(child, place, (*above, part))
        else:
            for child in part.children:
                yield from _along(child, place, (*above, part))

    def _is_title(self, part: outline.Part, outer: list[outline.Part]) -> bool:
        """Tell whether the heading is a title.

        A title names the project, or one of several, so its words say nothing of the sections below it.
        """
        if part.level > 1 and len(outer) > 1:
            return False
        if part.level > 1 or part is not outer[0]:
            return not (_is_only_a_name(part) or self._is_mostly_commands(part.body))
        lines = part.body if self.theirs(part.body) else range(part.body.start, part.end)
        return not (outer[1:] and _is_only_a_name(part) and self._is_mostly_commands(lines))

    def _is_mostly_commands(self, numbers: range) -> bool:
        body = [line for n in numbers if (line := self.lines[n].strip()) and not line.startswith(("```", "~~~", "#"))]
        commands = sum(line in self._roles for line in body)
        return commands > 0 and commands * 2 >= len(body)


def _along(part: outline.Part, place: str, above: tuple[outline.Part, ...]) -> Iterator[_Placed]:
    yield _Placed(part, place, above)
    for child in part.children:
        yield from _along(child, place, (*above, part))


def _is_only_a_name(part: outline.Part) -> bool:
    """Tell whether the heading says "commands" or "documentation", and next to nothing else."""
    rest, found = re.subn(
        f"{_ABOUT_COMMANDS.pattern}|{_ABOUT_DOCUMENTS.pattern.removeprefix('(?i)')}", "", part.heading
    )
    return bool(found) and not re.search(r"\w", _ABOUT_RULES.sub("", _PLAIN_WORDS.sub("", rest)))
