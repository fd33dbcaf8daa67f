"""Brings another file's rules into AGENTS.md: word for word, each once, and with the scope that it had."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence.instructions.hosts import HOSTS
from groundrules.evidence.instructions.scopes import form_of, scope_of, without_suffix
from groundrules.flows.init import files, relink, size, stated
from groundrules.flows.init.merge import CARRIED
from groundrules.flows.init.relink import Place
from groundrules.flows.init.worktree import Worktree, appended
from groundrules.model.instructions import InstructionFile
from groundrules.system.resources import packaged
from groundrules.text import links, markdown, outline
from groundrules.text.display import counted
from groundrules.text.encoding import lines_with_ends, split_lines
from groundrules.text.patterns import lazy

# Headings that sort rules without changing what they mean.
_GENERAL = lazy(
    r"(?i)(from \S+|only for .*|((more|project|general|code|coding|development|important|shared|other|team) )*"
    r"(rules|style|conventions|guidelines|standards|notes|instructions|commands|workflow|general|overview|testing|tests))"
)
_FILE_NAME = lazy(r"(?i)(?<!\S)`?[\w./]*((claude|gemini|agents?|copilot-instructions)(\.\w+)?\.md|\.\w+rules)\b`?")
_AGENT_NAME = lazy(rf"(?i)\b({'|'.join(host.name for host in HOSTS)})\b")
_SPARE_BYTES = 3000  # of Codex's limit, for the lines that we add afterwards


def carry(tree: Worktree, source: InstructionFile, destination: str, is_going: bool, parts: Sequence[str] = ()) -> bool:
    """Add the source's rules to the destination, and tell whether they fit there.

    A rule that was carried once and then deleted is not brought back, unless its source `is_going` away. `parts` are
    the files that the destination has been split into, whose rules count as its own.
    """
    old, new = tree.real(source.path), tree.real(destination)
    scope, lines = _read(source.path, tree.text(source.path), destination)
    heading = f"## Only for {scope}" if scope else _heading(source.path)
    own = _joined(lines)
    tree.known.update(relink.places(tree, own, old))
    recorded = dict(tree.written.get(new, {}))
    dropped = _already_carried(tree, source, [destination, *parts], is_going)
    if dropped and is_going:
        tree.notes.append(f"{destination} already has {counted(len(dropped), 'line')} of {source.path}.")
        _mend_earlier_copy(tree, own, dropped, old, new)
        earlier = rf"(?m)^## From {re.escape(source.path)}(?=\r?$)"
        tree.write(new, re.sub(earlier, lambda _: _heading(source.path), tree.text(new)))
    text = tree.text(destination)
    if text.strip():  # a title that is only a file's name says nothing there
        dropped |= {
            p.start for p in outline.parts(own)[:1] if p.level == 1 and _FILE_NAME.fullmatch(lines[p.start][2:])
        }
    rebased = relink.relabelled(relink.rewritten(tree, own, old, new, {}), text)
    numbers = relink.with_definitions(rebased, set(range(len(lines))) - dropped, text)
    numbers = _without_empty_headings(lines, numbers, _lone_headings(own, text) if is_going else set())
    if scope:
        lowered = _below_a_heading(lines)
        own, numbers = _joined(lowered), [n for n in numbers if n is None or lowered[n] or not lines[n]]
    kept = relink.picked(own, numbers)
    if dropped and "\n".join(["", *kept, ""]) in "\n".join(["", *split_lines(text), ""]):
        kept, numbers = [], []  # what is left is no rule, such as a second front matter, and it is there already
    title, kept = _titled(tree, source.path, destination, kept)
    needs_heading = kept and (scope or (text.strip() and not kept[0].startswith(("# ", "## "))))
    opening = [*title, heading, ""] if needs_heading else title

    # Where the headings land decides where the links lead.
    landed = appended(text, [*opening, *kept]) if kept else text
    if kept and size.cut(tree, destination, landed + " " * _SPARE_BYTES) - (size.cut(tree) - {destination}):
        tree.notes.append(f"The rules of {source.path} stay there, since Codex would cut {destination} off.")
        tree.written[new] = recorded
        tree.too_long.append(source.path)
        return False
    moves = relink.landings(own, numbers, landed, old, new)
    if is_going:
        there = links.anchors(landed)
        first = len(split_lines(landed)) - len(opening) - len(kept)
        top = next((name for name, line in there.items() if line == first), "")
        moves = {Place(old, name): Place(new, name) for name in there} | moves | {Place(old): Place(new, top)}
    if kept:
        kept = relink.picked(relink.relabelled(relink.rewritten(tree, own, old, new, moves), text), numbers)
        kept = _titled(tree, source.path, destination, kept)[1]
        tree.write(destination, appended(text, [*opening, *kept]))
        tree.origins |= dict.fromkeys(filter(None, kept), source.id)
        tree.notes.append(f"Carries {counted(sum(map(bool, kept)), 'line')} from {source.path} into {destination}.")
    if is_going and not source.link:
        relink.follow(tree, moves, but=[old])
    return True


def is_scoped(source: InstructionFile) -> bool:
    """Tell whether agents load the file only for some of their work."""
    return files.is_nested(source) or scope_of(source).when != "always"


def _read(path: str, text: str, destination: str) -> tuple[str, list[str]]:
    """Return the rules' folder, and their lines without front matter or an import of the destination."""
    folder, text = posixpath.dirname(path), scope_of(InstructionFile(path, text=text)).body
    is_below = folder != posixpath.dirname(destination) and not path.startswith(".")
    is_import = re.compile(rf"@(\.\.?/)*{re.escape(files.AGENTS)}").fullmatch
    pairs = zip(split_lines(text), links.without_code(text).split("\n"), strict=False)
    lines = [line for line, prose in pairs if not is_import(prose.strip())]
    return markdown.code(f"{folder}/") if is_below else "", lines


def _heading(path: str) -> str:
    """Name the source, but not by its path, which leads nowhere once the file is removed."""
    return "## From " + without_suffix(posixpath.basename(path))


def _titled(tree: Worktree, source: str, destination: str, kept: list[str]) -> tuple[list[str], list[str]]:
    """Return the title that a new file still needs, and the lines with the project's name for a file's in theirs."""
    title = stated.title(tree.evidence, {}, packaged("templates", "agents.yaml")).text
    title = f"# {folder}" if (folder := posixpath.dirname(destination)) else title
    has_title = bool(kept) and kept[0].startswith("# ")
    if has_title:
        kept = [_FILE_NAME.sub(lambda _: title[2:], kept[0]), *kept[1:]]
    # One rule of many is titled for its own topic.
    is_titled = has_title and (
        title[2:].lower() in kept[0].lower() or not (form_of(source) or _AGENT_NAME.search(kept[0]))
    )
    return [] if is_titled or not kept or tree.text(destination).strip() else [title, ""], kept


def _already_carried(tree: Worktree, source: InstructionFile, receivers: list[str], is_going: bool) -> set[int]:
    """Return the lines of the source that are not carried again. The others are recorded, if the source stays."""
    old, paths = tree.real(source.path), [tree.real(path) for path in receivers]
    scope, lines = _read(source.path, tree.text(source.path), receivers[0])
    record = tree.written.setdefault(paths[0], {})
    anywhere, present = set(), set()
    for path in paths:
        theirs = relink.meanings(tree, tree.text(path), path, old, *paths)
        anywhere |= {rule[1:] for _, rule in _rules(theirs)}
        present |= _rules_in_scope(theirs, scope)
    meant = relink.meanings(tree, _joined(lines), old, *paths)
    # A copy under an "Only for" heading has lowered headings, which make another setting.
    forms = [meant, _below_a_heading(meant)] if scope else [meant]
    found = {unit[0] for form in forms for unit, rule in _rules(form) if rule in present}
    copied = {unit[0] for unit, rule in _rules(meant) if rule[1:] in anywhere}
    dropped: set[int] = set()
    for unit, rule in _rules(lines):
        slot = CARRIED + hashlib.sha256("\n".join([scope, *rule]).encode()).hexdigest()[:10]
        if unit[0] in found or (slot in record and (unit[0] in copied or not is_going)):
            dropped.update(unit)
        elif not is_going:
            record[slot] = source.path
    return dropped


def _mend_earlier_copy(tree: Worktree, own: str, dropped: set[int], old: str, new: str) -> None:
    """Rewrite the links in lines that were once carried with their links unchanged."""
    text = tree.text(new)
    lines, spared = lines_with_ends(text), outline.code_lines(text) | outline.managed_lines(text)
    before = split_lines(own)
    inside = {Place(old, name): Place(new, name) for name in links.anchors(own)}
    after = split_lines(relink.rewritten(tree, own, old, new, inside))
    as_is, as_meant = relink.meanings(tree, text, new, old), relink.meanings(tree, own, old, new)
    mended = {(before[n], as_meant[n]): after[n] for n in dropped}
    for number, line in enumerate(split_lines(text)):
        if number not in spared:
            lines[number] = lines[number].replace(line, mended.get((line, as_is[number]), line), 1)
    tree.write(new, "".join(lines))


def _rules_in_scope(lines: list[str], scope: str) -> set[tuple[str, ...]]:
    """Return the rules that hold for this scope.

    A rule that holds only for other paths does not stand in for one of this scope.
    """
    parts = (part for part in outline.every(outline.parts(_joined(lines))) if part.heading.startswith("Only for "))
    elsewhere = {n for p in parts if lines[p.start] != f"## Only for {scope}" for n in range(p.start, p.end)}
    return {rule for _, rule in _rules([line for number, line in enumerate(lines) if number not in elsewhere])}


def _rules(lines: list[str]) -> Iterator[tuple[list[int], tuple[str, ...]]]:
    """Return what is kept or dropped as one, with what it says in its setting.

    The same words are another rule under "Never" than under "Always", or below another bullet.
    """
    blocks = markdown.blocks(text := _joined(lines))
    titles = {block.text for block in blocks if block.level == 1}
    units: list[tuple[list[int], str]] = []
    for block in (block for block in blocks if block.kind != "heading"):
        numbers, is_fenced = list(outline.span(block, lines)), bool(block.fence)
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
    taken = {number for unit, _ in units for number in unit}
    units += [(list(each.lines), "") for each in links.definitions(text) if each.lines.start not in taken]
    return ((unit, (setting, *(_gist(lines[number]) for number in unit))) for unit, setting in units)


def _gist(line: str) -> str:
    return " ".join(re.sub(r"^\s*([-*+]|\d+\.)\s+", "", line).split()).rstrip(".")


def _lone_headings(text: str, other: str) -> set[int]:
    """Return the lines of the headings that never had text below them, and that `other` lacks.

    One may be a rule in itself.
    """
    lines, known = split_lines(text), {part.heading for part in outline.every(outline.parts(other))}
    bare = (part for part in outline.every(outline.parts(text)) if not any(lines[n].strip() for n in part.body))
    return {part.start for part in bare if not part.children and part.heading not in known}


def _without_empty_headings(lines: list[str], numbers: list[int | None], spared: set[int]) -> list[int | None]:
    """Return the chosen lines without the headings left with nothing below them, or surplus blank lines."""
    chosen = relink.picked(_joined(lines), numbers)
    blocks = markdown.blocks(_joined(chosen))
    in_use = {
        (block.headings[: depth + 1])
        for block in blocks
        if block.kind != "heading" or numbers[block.line - 1] in spared
        for depth in range(len(block.headings))
    }
    unused = (block for block in blocks if block.kind == "heading" and block.headings not in in_use)
    empty = {index for block in unused for index in block.lines}
    in_code = outline.code_lines(_joined(chosen))
    kept: list[int] = []
    for index, line in enumerate(chosen):
        if index not in empty and (line.strip() or index in in_code or (kept and chosen[kept[-1]].strip())):
            kept.append(index)
    while kept and not chosen[kept[-1]].strip():
        kept.pop()
    return [numbers[index] for index in kept]


def _below_a_heading(lines: list[str]) -> list[str]:
    """Return the lines with their headings lowered, so that none ends the section that they go in.

    Underlines go blank.
    """
    lowered = list(lines)
    for block in (block for block in markdown.blocks(_joined(lines)) if block.level in (1, 2)):
        first, *rest = block.lines
        lowered[first] = f"### {' '.join(block.text.split())}" if rest else "### " + lines[first].lstrip("# ")
        lowered[first + 1 : first + 1 + len(rest)] = [""] * len(rest)
    return lowered


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
