"""Tells which instruction file is ours to write, and what in it is the user's."""

import posixpath

from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.inventory import NESTED
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence
from groundrules.model.instructions import InstructionFile
from groundrules.text.encoding import split_lines

AGENTS = hosts.AGENTS
OVERRIDE, CLAUDE = "AGENTS.override.md", "CLAUDE.md"
DOCUMENTS, SCRIPTS = NESTED


def is_private(evidence: Evidence, path: str) -> bool:
    """Tell whether git ignores the path, or a file that is there is private by its name."""
    file = evidence.instruction_file(path)
    return bool(file and file.is_private) or path in evidence.ignored


def is_kept_private(evidence: Evidence, path: str) -> bool:
    """Tell whether a private path is to be left alone.

    A private file is written only if it holds lines of ours, and made only where AGENTS.md is private too.
    """
    file = evidence.instruction_file(path)
    is_ours = evidence.written.get(file.real_path) if file else is_private(evidence, AGENTS)
    return is_private(evidence, path) and not is_ours


def override(evidence: Evidence) -> InstructionFile | None:
    """Return the shared override file. One that git ignores is somebody's private file, not the project's."""
    file = evidence.instruction_file(OVERRIDE)
    return file if file and not file.is_private else None


def target(situation: Situation) -> str:
    """Return the path to write. An override hides the AGENTS.md beside it, so writing that one would have no effect."""
    file = override(situation.evidence)
    if file is None or situation.just_asked("target", "consolidate"):
        return AGENTS
    is_stray = not file.text.strip() and situation.evidence.instruction_file(AGENTS)
    return AGENTS if is_stray and not situation.chose("target", "override") else OVERRIDE


def own_text(evidence: Evidence, path: str) -> str:
    """Return the file without the lines that we wrote and nobody has touched."""
    file = evidence.instruction_file(path)
    if file is None:
        return ""
    ours = set(evidence.written.get(file.real_path, {}).values())
    text = "\n".join(split_lines(file.text.removeprefix("\ufeff")))
    for block in (line for line in ours if "\n" in line):
        text = text.replace(block, "")
    return "\n".join(line for line in text.split("\n") if line not in ours).strip()


def related(situation: Situation) -> list[InstructionFile]:
    """Return the other shared files that hold rules of their own."""
    evidence = situation.evidence
    main = [file for name in (AGENTS, OVERRIDE) if (file := evidence.instruction_file(name))]
    seen = {file.real_path for file in main}
    if situation.chose("layout", "split"):
        seen |= set(NESTED)
    found = []
    for file in sorted(evidence.instructions, key=lambda file: bool(file.link)):
        is_usable = not (file.is_private or file.generator or file.problem or file.path.endswith(OVERRIDE))
        if is_usable and file.real_path not in seen and own_text(evidence, file.path) and not is_pointer(file):
            seen.add(file.real_path)
            found.append(file)
    return found


def is_nested(file: InstructionFile) -> bool:
    return "/" in file.path and not file.path.startswith(".")


def is_pointer(file: InstructionFile, to: str = AGENTS) -> bool:
    """Tell whether the file says little more than where the rules are."""
    lines = [line for line in split_lines(file.text) if line.strip() and not line.startswith("#")]
    return bool(lines) and all(to in line or "provides guidance to" in line for line in lines)


def reaches(file: InstructionFile, other: InstructionFile, host: str = "claude") -> bool:
    """Tell whether that agent, when it loads `file`, gets the text of `other`."""
    return not file.is_flattened and (file.real_path == other.real_path or other.path in hosts.imports(file, host))


def beside(path: str, name: str) -> str:
    return posixpath.join(posixpath.dirname(path), name)
