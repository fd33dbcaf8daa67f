"""Finds commands that are real, but do not do what the page expects where it runs them."""

import posixpath
import re

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault, Page
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.ecosystems import node
from groundrules.evidence.place import Place
from groundrules.evidence.shapes import table, text
from groundrules.model.instructions import Missing

_IN_FOLDER = {"npm": "--prefix", "pnpm": "-C", "yarn": "--cwd", "bun": "--cwd"}


def bypassed_script(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    """Find `bun test` and a bare `bun build`, which start Bun's own tools and not the scripts of those names."""
    if call.words[:2] != ("bun", "test") and call.line != "bun build":
        return None
    name, place = call.words[1], Place(lookup.repository, cwd, ())
    script = text(place.json(node.MANIFEST), "scripts", name)
    is_used = lookup.mentions(r"package\.json", f"bun {name}") or lookup.mentions(r"bunfig\.toml", f"[{name}]")
    is_used = is_used or any(f"bun {name}" in workflow for workflow in lookup.workflows())
    if not script or is_used or (name == "test" and not re.search(r"\b(vitest|jest|mocha|ava|playwright)\b", script)):
        return None
    cause = f"`bun {name}` starts Bun's own tool, not the script in {place.path(node.MANIFEST)}."
    return Fault(f"this starts Bun's own tool, not the script {name}", f"bun run {call.line[4:]}", cause=cause)


def members_script(lookup: Lookup, page: Page, call: Call, line: int) -> Fault | None:
    """Find a script that is run from the root, which lacks it, while one member of the workspace has it."""
    program, found = call.words[0], invocation(call.arguments)
    if program not in _IN_FOLDER or not found or not found.is_understood or page.folder != ".":
        return None
    name, root = found.names[0], Place(lookup.repository, ".", ())
    is_script = found.has_verb or ":" in name or call.words[1:2] == ("test",)
    is_placed = call.cd != "." or found.spreads or found.folder != "."
    finds_it = (program == "yarn" and ":" in name) or call.words[:2] == ("bun", "test")  # Yarn looks in every member
    if not is_script or is_placed or finds_it or name in table(root.json(node.MANIFEST), "scripts"):
        return None
    owners = [folder for folder, scripts in node.members(root).items() if name in scripts]
    if len(owners) != 1:
        return None  # of several, the text may mean whichever one is being worked on
    folder = owners[0]
    if _names_folder(page, call, line, folder):
        return None
    better = " ".join([program, _IN_FOLDER[program], folder, *call.words[1:]]) if program != "bun" else ""
    cause = f"Only {folder} has the script {name}."
    return Fault(
        f"only {folder} has the script {name}, not the root",
        better,
        cause=cause,
        missing=Missing((node.MANIFEST,), name),
    )


def _names_folder(page: Page, call: Call, line: int, folder: str) -> bool:
    """Tell whether the text that leads to the command may have set the folder."""
    headings = page.headings(line)
    around = (block.text for block in page.blocks if block.headings == headings[: len(block.headings)])
    # Another command that names the member, such as `npm test -w web`, sets no folder for this one.
    lead = re.sub(
        rf"\b{call.words[0]} [^`\n#]*", "", page.text if page.is_on_demand or page.is_scoped else "\n".join(around)
    )
    own = re.escape(posixpath.basename(folder))
    return bool(
        re.search(rf"/{own}\b|\b{own}/|`{own}`|\bcd ", lead) or re.search(rf"(?i)\b{own}\b", " ".join(headings))
    )
