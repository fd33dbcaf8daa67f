"""Several agents read CLAUDE.md and the like only while there is no AGENTS.md, so a new one has to point to them."""

import posixpath

from groundrules.evidence.instructions import hosts
from groundrules.flows.init import files
from groundrules.flows.init.files import AGENTS
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Section
from groundrules.model.instructions import InstructionFile
from groundrules.system.resources import packaged
from groundrules.text.display import listing
from groundrules.text.markdown import link

_SLOT = "related.hidden"


def pointed_to(situation: Situation, tree: Worktree, path: str, sections: list[Section]) -> list[Section]:
    """Return the draft, with a line that links to the files which the AGENTS.md at `path` takes the place of."""
    is_new = tree.evidence.instruction_file(path) is None
    if posixpath.basename(path) != AGENTS or not (is_new or _SLOT in tree.written.get(tree.real(path), {})):
        return sections
    title, *rest = sections
    said = "\n".join(line.text for line in title.lines)
    is_carried = path == AGENTS and situation.asked("related_docs", "consolidate", "move")
    carried = [file.path for file in files.related(situation)] if is_carried else []
    linked = []
    for other, agents in _hidden_by(tree, path).items():
        name = posixpath.basename(other)
        if other in carried or f"({name})" in said:
            continue
        if not (situation.asked("related_docs", "leave") or files.is_private(tree.evidence, other)):
            linked.append(other)
        elif is_new:
            tree.notes.append(f"{listing(agents)} will load {path} in place of {other}.")
    if not linked:
        return sections
    return [title._replace(lines=(*title.lines, pointer(_SLOT, linked, posixpath.dirname(path)))), *rest]


def pointer(slot: str, paths: list[str], folder: str = "") -> Line:
    """Return the line that links to these files from a file in `folder`."""
    names = [path.removeprefix(f"{folder}/") for path in paths]
    text = packaged("templates", "agents.yaml")["phrases"]["related"].format(links=listing([*map(link, names)]))
    return Line(text, slot, tuple(InstructionFile(path).id for path in paths), tuple(f"({name})" for name in names))


def _hidden_by(tree: Worktree, path: str) -> dict[str, list[str]]:
    """Return the files with rules of their own that some agents would load but for `path`, each with those agents."""
    folder, main = posixpath.dirname(path), InstructionFile(path, real_path=path)
    names = {posixpath.join(folder, name) for host in hosts.HOSTS for name in host.patterns} - {path}
    present = filter(None, map(tree.file, sorted(names)))
    others = [file for file in present if file.text.strip() and not (files.is_pointer(file) or file.real_path == path)]
    found: dict[str, list[str]] = {}
    for host in (host for host in hosts.HOSTS if host.nested or not folder):
        with_it = hosts.loading(host, [*others, main], (), folder).loads
        for other in hosts.loading(host, others, (), folder).loads:
            if other not in with_it:
                found.setdefault(other, []).append(host.title)
    return found
