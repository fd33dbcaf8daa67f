"""Which instruction file is ours to write, and what in it is the user's."""

from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence, InstructionFile
from groundrules.system.text import split_lines

AGENTS, OVERRIDE, CLAUDE = "AGENTS.md", "AGENTS.override.md", "CLAUDE.md"


def target(evidence: Evidence) -> str:
    """An override hides the AGENTS.md beside it, so writing that one would have no effect."""
    return OVERRIDE if evidence.instruction_file(OVERRIDE) else AGENTS


def own_text(evidence: Evidence, path: str) -> str:
    """The file without the lines that we wrote and nobody has touched."""
    file = evidence.instruction_file(path)
    ours = set(evidence.written.get(path, {}).values())
    lines = split_lines(file.text.removeprefix("\ufeff")) if file else []
    return "\n".join(line for line in lines if line not in ours).strip()


def related(situation: Situation) -> list[InstructionFile]:
    """CLAUDE.md and nested files, unless they are only a way to the target."""
    evidence = situation.evidence
    main = evidence.instruction_file(target(evidence))
    others = [file for file in evidence.instructions if file.path == CLAUDE or file.path.endswith(f"/{AGENTS}")]
    bridges = (f"@{AGENTS}", f"@./{AGENTS}", AGENTS)
    return [f for f in others if f.real_path != (main.real_path if main else AGENTS) and f.text.strip() not in bridges]
