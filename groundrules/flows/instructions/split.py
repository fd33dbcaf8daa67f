"""The three-file layout: the user's documentation and command sections leave the root, word for word."""

import re

from groundrules.flows.instructions import files
from groundrules.flows.instructions.files import DOCUMENTS, SCRIPTS
from groundrules.flows.instructions.worktree import Worktree, appended, line_ending
from groundrules.interview.bank import Situation
from groundrules.model.interview import Option, Question
from groundrules.system import markdown, outline
from groundrules.system.text import lines_with_ends, split_lines

ROOT = "root"
PLACES = {"documents": DOCUMENTS, "scripts": SCRIPTS}

_ABOUT_DOCUMENTS = re.compile(
    r"(?i)(?<!code )(?<!api )\b(documentation|documents|docs?|srs|sds|whiteboard|writing)\b|compressed style"
)
_ABOUT_COMMANDS = re.compile(r"(?i)\b(commands?|scripts?|build(ing)?|running|make targets|standard interface)\b")


def questions(situation: Situation) -> list[Question]:
    """One for each of the root's sections, so that the user can correct where it goes."""
    if not situation.chose("layout", "split"):
        return []
    path = files.target(situation)
    text = files.own_text(situation.evidence, path)
    found = {}
    for part in outline.sections(text):
        guess = _guess(part, text, situation)
        places = {ROOT: f"Stays in {path}"} | {key: f"Moves to {file}" for key, file in PLACES.items()}
        options = sorted(
            (Option(key, label, recommended=key == guess) for key, label in places.items()),
            key=lambda o: not o.recommended,
        )
        found[_id(part)] = Question(
            _id(part), f"§ {part.heading}", f'Where does "{part.heading}" belong?', "single", tuple(options)
        )
    return list(found.values())


def move(situation: Situation, tree: Worktree, path: str) -> None:
    text = tree.text(path)
    lines, managed = lines_with_ends(text), outline.managed_lines(text)
    ours = set(tree.written.get(tree.real(path), {}).values())
    gone: set[int] = set()
    receivers = []
    for part in outline.sections(text):
        numbers = [number for number in range(part.start, part.end) if number not in managed]
        theirs = [n for n in numbers[1:] if lines[n].rstrip("\r\n") not in ours]
        answer = situation.answers.get(_id(part))
        destination = PLACES.get(answer.keys[0] if answer and answer.keys else _guess(part, text, situation))
        if destination and tree.is_writable(destination) and any(lines[n].strip() for n in theirs):
            moved = split_lines(
                "".join(lines[number] for number in (part.start, *theirs)).removeprefix("\ufeff").rstrip("\r\n")
            )
            if "\n".join(moved) not in tree.text(destination).replace("\r\n", "\n"):
                tree.write(destination, appended(tree.text(destination), moved, line_ending(text)))
                tree.warn_of_relative_links(moved, path, destination)
            tree.notes.append(f'Moves "{part.heading}" to {destination}.')
            gone.update(numbers)
            receivers.append(destination)
    if gone:
        rest = "".join(line for number, line in enumerate(lines) if number not in gone)
        rest = re.sub(r"(?<!\s)([^\S\n]*+\n)\s*+\Z", r"\1", rest) if len(lines) - 1 in gone else rest
        tree.write(path, rest, "sections moved out", tuple(receivers))


def _id(part: outline.Part) -> str:
    return f"place/{markdown.anchor(part.heading) or part.heading}"


def _guess(part: outline.Part, text: str, situation: Situation) -> str:
    """By its heading or, in any language, by being mostly commands."""
    body = [line.strip() for line in split_lines(text)[part.start + 1 : part.end]]
    body = [line for line in body if line and not line.startswith(("```", "~~~", "#"))]
    commands = sum(line in situation.evidence.line_roles for line in body)
    if _ABOUT_DOCUMENTS.search(part.heading):
        return "documents"
    is_commands = _ABOUT_COMMANDS.search(part.heading) or (
        commands and commands * 2 >= len(body) and "TDD" not in part.heading
    )
    return "scripts" if is_commands else ROOT
