"""Changes the user's own text, where an answer asks for it: it corrects stale lines, or starts again."""

import re
from collections.abc import Iterator

from groundrules.flows.init import drafted
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.instructions import Finding
from groundrules.model.interview import Answer
from groundrules.model.proposal import Offer
from groundrules.text import markdown, outline
from groundrules.text.display import counted, listing
from groundrules.text.encoding import lines_with_ends, split_lines

MAX_NOTES = 6


def stale(situation: Situation) -> list[Finding]:
    """Return the findings on the user's lines and the drafted ones. The rest of ours are refreshed anyway."""
    evidence = situation.evidence
    lines = {file.real_path: split_lines(file.text) for file in evidence.instructions if not file.generator}
    found = (finding for finding in evidence.findings if finding.kind.startswith("stale-") and finding.file in lines)
    refreshed = {
        (path, line)
        for path, written in evidence.written.items()
        for slot, line in written.items()
        if not slot.startswith(drafted.PREFIX)
    }
    return [
        f for f in found if lines[f.file][f.line - 1 : f.line] and (f.file, lines[f.file][f.line - 1]) not in refreshed
    ]


def correct(situation: Situation, tree: Worktree) -> None:
    findings = stale(situation)
    fixed: list[Finding] = []
    for path in dict.fromkeys(finding.file for finding in findings):
        text = tree.text(path)
        fixed += (mended := _mend(text, [f for f in findings if f.file == path], situation, tree))[1]
        if situation.just_asked("existing_file", "update"):
            tree.write(path, mended[0], "stale lines corrected")
    if situation.just_asked("existing_file", "update"):
        tree.notes += (f"Removes {f.file}:{f.line}: {f.message}" for f in fixed if not f.replacement)
        findings = [finding for finding in findings if finding not in fixed]
    elif fixed:
        tree.offers.append(
            Offer(f"Correct {counted(len(fixed), 'stale line')}", "existing_file", ("update",), is_fix=True)
        )
    tree.notes += map(str, findings[:MAX_NOTES])
    if len(findings) > MAX_NOTES:
        tree.notes.append(f"`groundrules check` lists {len(findings) - MAX_NOTES} more.")


def _mend(text: str, findings: list[Finding], situation: Situation, tree: Worktree) -> tuple[str, list[Finding]]:
    written = lines_with_ends(text)
    lines, fixed = list(written), []
    untouchable = outline.managed_lines(text) | preserved_lines(text, situation)
    in_code = outline.code_lines(text)
    for finding in sorted(findings, key=lambda finding: not finding.replacement):
        index = finding.line - 1
        if finding.replacement is None or index in untouchable or index >= len(lines):
            continue
        old = lines[index]
        if finding.replacement:
            # A command is replaced only where it ends: a longer one on the same line may work.
            end = r"(?=\s*+(?:[`#;&|)<>\\]|\d>|$))" if finding.kind == "stale-command" else r"(?![\w-])"
            whole = rf"(?<![\w/.-]){re.escape(finding.written or finding.subject)}{end}"
            lines[index] = re.sub(whole, finding.replacement.replace("\\", "\\\\"), old)
            tree.roles[lines[index].strip()] = tree.roles.get(old.strip(), frozenset())
        else:
            may_have_caption = finding.kind == "stale-command" and index - 1 in in_code  # elsewhere `#` is a heading
            for each in {index, *(_caption(written, index) if may_have_caption else ())} - untouchable:
                lines[each] = ""
        if lines[index] != old:
            fixed.append(finding)
    return "".join(lines), fixed


def _caption(lines: list[str], index: int) -> list[int]:
    """Return the lines that serve only this command: the comment above it, and the blank line that sets them apart."""
    before, comment, _, after = (line.strip() for line in ["", "", *lines, ""][index : index + 4])
    if not (comment.startswith("#") and all(not line or line.startswith(("```", "~~~")) for line in (before, after))):
        return []
    return [index - 1, *([index - 2] if not before else [index + 1] if not after else [])]


def clear(situation: Situation, tree: Worktree, path: str) -> list[str]:
    """Empty the file for a rewrite, and return the lines that are to stay. The removals are listed in the notes."""
    text, real = tree.text(path).removeprefix("\ufeff"), tree.real(path)
    ours = set(tree.written.pop(real, {}).values())
    lines = split_lines(text)
    keep = outline.managed_lines(text) | preserved_lines(text, situation)
    going = {number for number, line in enumerate(lines) if line.strip() and line not in ours and number not in keep}
    removals = list(_removals(text, going))
    if removals:
        tree.notes.append(f"The rewrite removes from {real}: {listing(removals)}.")
    tree.write(path, "", "rewritten")
    kept: list[str] = []
    for number in sorted(keep):
        if kept and kept[-1].strip() and number - 1 not in keep:
            kept.append("")
        kept.append(lines[number])
    return split_lines("\n".join(kept).rstrip())


def _removals(text: str, going: set[int]) -> Iterator[str]:
    parts = outline.sections(text)
    opening = outline.Part("", 0, parts[0].start if parts else text.count("\n") + 1)
    for part in (opening, *parts):
        if count := len(going.intersection(range(part.start, part.end))):
            yield (
                f'"{part.heading}" ({counted(count, "line")})'
                if part.heading
                else f"the opening ({counted(count, 'line')})"
            )


def unmatched_wishes(text: str, situation: Situation) -> list[str]:
    return [wish for wish in _wishes(situation) if not _matching_lines(text, wish)]


def preserved_lines(text: str, situation: Situation) -> set[int]:
    return {number for wish in _wishes(situation) for number in _matching_lines(text, wish)}


def _wishes(situation: Situation) -> list[str]:
    typed = split_lines(situation.answers.get("preserve", Answer()).text)
    return [wish for line in typed if (wish := line.strip(' \t#-*"')) and wish.lower() not in ("none", "nothing")]


def _matching_lines(text: str, wish: str) -> set[int]:
    """Return the sections with that heading, else the paragraphs that hold those words, else the same for its parts."""
    blocks, total, wanted = markdown.blocks(text), len(split_lines(text)), wish.casefold()
    headings = [block for block in blocks if block.kind == "heading"]
    titles = {heading: markdown.plain(heading.text).casefold() for heading in headings}
    chosen = [h for h in headings if titles[h] == wanted] or [h for h in headings if wanted in titles[h]]
    # "Keep the Style section" names it too.
    chosen = chosen or [
        h for h in headings if h.level > 1 and re.search(rf"(?<!\w){re.escape(titles[h])}(?!\w)", wanted)
    ]
    found = set(range(total)) if wanted in ("all", "everything") else set()
    for heading in chosen:
        end = next((h.line - 1 for h in headings if h.line > heading.line and h.level <= heading.level), total)
        found.update(range(heading.line - 1, end))
    for block in blocks if not found else ():
        if wanted in " ".join(block.text.split()).casefold():
            found.update(outline.span(block, split_lines(text)))
    return found
