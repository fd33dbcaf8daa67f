"""Bringing another file's rules into AGENTS.md: word for word, each once, and with the scope that it had."""

import hashlib
import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence.shapes import texts
from groundrules.flows.instructions import files
from groundrules.flows.instructions.merge import CARRIED
from groundrules.flows.instructions.worktree import Worktree, appended
from groundrules.model.instructions import InstructionFile
from groundrules.system import markdown, outline, yaml
from groundrules.system.errors import FileError
from groundrules.system.text import counted, listing, split_lines

# Headings that sort rules without changing what they mean.
_GENERAL = re.compile(
    r"(?i)(from \S+|only for .*|((more|project|general|code|coding|development|important|shared|other|team) )*"
    r"(rules|style|conventions|guidelines|standards|notes|instructions|commands|workflow|general|overview|testing|tests))"
)
_FRONT_MATTER = re.compile(r"(?s)\A---\r?\n(.*?)\n---[ \t]*\r?\n")


def carry(tree: Worktree, source: InstructionFile, destination: str, is_going: bool) -> None:
    """A rule that was carried once and then deleted is not brought back, unless its source `is_going` away."""
    scope, lines = _read(source.path, tree.text(source.path), destination)
    text, record = tree.text(destination), tree.written.setdefault(tree.real(destination), {})
    heading = f"## Only for {scope}" if scope else f"## From {source.path}"
    present = {rule for _, rule in _rules(_lines_that_count(text, heading))}
    dropped: set[int] = set()
    for unit, rule in _rules(lines):
        slot = CARRIED + hashlib.sha256("\n".join([scope, *rule]).encode()).hexdigest()[:10]
        if rule in present or (slot in record and not is_going):
            dropped.update(unit)
        elif not is_going:
            record[slot] = source.path
    if dropped and is_going:
        tree.notes.append(f"{destination} already has {counted(len(dropped), 'line')} of {source.path}.")
    kept = _without_empty_headings([line for number, line in enumerate(lines) if number not in dropped])
    if not kept:
        return
    if scope:
        in_code = outline.code_lines("\n".join(kept))
        kept = [line if n in in_code else re.sub(r"^#{1,2}(?= )", "###", line) for n, line in enumerate(kept)]
    needs_heading = scope or (text.strip() and not kept[0].startswith(("# ", "## ")))
    tree.write(destination, appended(text, [heading, "", *kept] if needs_heading else kept))
    tree.warn_of_relative_links(kept, source.path, destination)
    tree.origins |= dict.fromkeys(filter(None, kept), source.id)
    tree.notes.append(f"Carries {counted(sum(map(bool, kept)), 'line')} from {source.path} into {destination}.")


def is_scoped(source: InstructionFile) -> bool:
    return bool(_read(source.path, source.text, files.AGENTS)[0])


def _read(path: str, text: str, destination: str) -> tuple[str, list[str]]:
    """Where the rules apply, and their lines without front matter or an import of the destination."""
    text = text.removeprefix("\ufeff")
    folder = posixpath.dirname(path)
    globs = [f"{folder}/"] if folder != posixpath.dirname(destination) and not path.startswith(".") else []
    scope = ""
    if (front := _FRONT_MATTER.match(text)) and path.startswith("."):
        text, keys = text[front.end() :], _keys(front[1], path)
        named = [entry for key in ("globs", "applyTo", "paths") for entry in texts(keys, key)]
        globs = [glob.strip() for entry in named for glob in re.split(r",(?![^{]{0,500}\})", entry) if glob.strip()]
        if texts(keys, "alwaysApply") == ["true"] or {"**", "**/*", "*"} & set(globs):
            globs = []
        elif not globs and texts(keys, "alwaysApply") == ["false"]:
            scope = f"such tasks: {' '.join(''.join(texts(keys, 'description')).split()) or posixpath.basename(path)}"
    lines = [
        line for line in split_lines(text) if not re.fullmatch(rf"@(\.\.?/)*{re.escape(files.AGENTS)}", line.strip())
    ]
    return scope or listing([markdown.code(glob) for glob in globs]), lines


def _keys(front_matter: str, path: str) -> object:
    # Cursor writes `globs: *.ts` bare, which YAML would take for an alias.
    quoted = re.sub(r"(?m)^(\w+: +| *- +)(\*.*?)\r?$", r"\1'\2'", front_matter)
    try:
        return yaml.load(quoted, path, strict=False)
    except FileError:
        return dict(re.findall(r"(?m)^(\w+): *(.*?)\r?$", front_matter))


def _lines_that_count(text: str, heading: str) -> list[str]:
    """A rule that holds only for other paths does not stand in for this one."""
    lines = split_lines(text)
    elsewhere = [p for p in outline.sections(text) if p.heading.startswith("Only for ") and lines[p.start] != heading]
    return [line for number, line in enumerate(lines) if not any(p.start <= number < p.end for p in elsewhere)]


def _rules(lines: list[str]) -> Iterator[tuple[list[int], tuple[str, ...]]]:
    """What is kept or dropped as one, with what it says in its setting.

    The same words are another rule under "Never" than under "Always", or below another bullet.
    """
    blocks = markdown.blocks("\n".join(lines) + "\n")
    titles = {block.text for block in blocks if block.level == 1}
    units: list[tuple[list[int], str]] = []
    for block in (block for block in blocks if block.kind != "heading"):
        numbers, is_fenced = list(outline.span(block, lines)), outline.is_fenced(block, lines)
        setting = " ".join(h.lower() for h in block.headings if h not in titles and not _GENERAL.fullmatch(h))
        is_under_lead = (
            units
            and lines[units[-1][0][0]].rstrip().endswith(":")
            and not lines[units[-1][0][0]].startswith(("-", "*"))
        )
        if (
            units
            and numbers
            and (lines[numbers[0]].startswith((" ", "\t")) or (is_under_lead and (block.listed or is_fenced)))
        ):
            units[-1][0].extend(numbers)
        elif block.kind == "text" and all(lines[number].rstrip().endswith((".", "!", "。")) for number in numbers[:-1]):
            units += [([number], setting) for number in numbers]
        elif numbers:
            units.append((numbers, setting))
    return ((unit, (setting, *(_gist(lines[number]) for number in unit))) for unit, setting in units)


def _gist(line: str) -> str:
    return " ".join(re.sub(r"^\s*([-*+]|\d+\.)\s+", "", line).split()).rstrip(".")


def _without_empty_headings(lines: list[str]) -> list[str]:
    blocks = markdown.blocks("\n".join(lines) + "\n")
    in_use = {
        (block.headings[: depth + 1])
        for block in blocks
        if block.kind != "heading"
        for depth in range(len(block.headings))
    }
    empty = {block.line - 1 for block in blocks if block.kind == "heading" and block.headings not in in_use}
    in_code = outline.code_lines("\n".join(lines) + "\n")
    kept: list[str] = []
    for number, line in enumerate(lines):
        if number not in empty and (line.strip() or number in in_code or (kept and kept[-1].strip())):
            kept.append(line)
    return split_lines("\n".join(kept).rstrip())
