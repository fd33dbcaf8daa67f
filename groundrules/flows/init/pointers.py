"""Makes the lines that lead from AGENTS.md to the rules that stay in other files."""

import re
from collections.abc import Iterator
from dataclasses import replace

from groundrules.evidence.instructions.scopes import Scope, scope_of
from groundrules.flows.init import files, hidden, scoped
from groundrules.flows.init.repair import STUB
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Section, answer_origin
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import Link
from groundrules.system.resources import packaged
from groundrules.text import markdown
from groundrules.text.display import listing, visible
from groundrules.text.masking import masked

_RELATED, _TOO_LONG, _SCOPED = "related", "related.too_long", "scoped."


def added_to(situation: Situation, tree: Worktree, sections: list[Section]) -> list[Section]:
    """Return the root's draft with those lines. Once they are written, only an answer takes them out."""
    written = tree.evidence.written.get(tree.real(files.target(situation)), {})
    is_linking = situation.chose("related_docs", "link") or (
        _RELATED in written and not situation.asked("related_docs")
    )
    general = (file.path for file in files.related(situation) if scope_of(file).when == "always")
    staying = [path for path in general if tree.content(path) not in (None, STUB, Link(files.AGENTS))]
    uncarried = (path for path in staying if tree.real(path) not in tree.copied)
    too_long = [path for path in uncarried if path in tree.too_long or f"({path})" in written.get(_TOO_LONG, "")]
    title, *rest = sections
    if is_linking and staying:
        line = replace(hidden.pointer(_RELATED, staying), origins=(answer_origin("related_docs"),))
        title = title._replace(lines=(*title.lines, line))
    elif too_long:
        title = title._replace(lines=(*title.lines, hidden.pointer(_TOO_LONG, too_long)))
    is_all, is_left = is_linking or scoped.is_wanted(situation), situation.asked("related_docs", "leave")
    lines = [
        line
        for path, scope, is_kept in scoped.to_point_to(tree)
        if is_all or is_kept or (_SCOPED + path in written and not is_left)
        for line in _line(tree, path, scope)
    ]
    home = next((section for section in rest if section.heading.slot == "heading.guides"), title)
    return [each._replace(lines=(*each.lines, *lines)) if each is home else each for each in (title, *rest)]


def _line(tree: Worktree, path: str, scope: Scope) -> Iterator[Line]:
    """Yield the line for agents that do not load the rule by themselves. It leaves out a glob whose folder is gone."""
    folders = {glob: re.sub(r"/?[^/]*[*?{\[].*", "", glob.removeprefix("./")).strip("/") for glob in scope.globs}
    live = [markdown.code(glob) for glob, folder in folders.items() if not folder or folder in tree.around.paths]
    if live or not scope.globs:
        phrase = packaged("templates", "agents.yaml")["phrases"]["scoped" if live else "described"]
        description = markdown.quoted(masked(scope.description).rstrip("."))
        text = phrase.format(link=markdown.link(path), globs=listing(live, "or"), description=description)
        yield Line(visible(f"- {text}"), _SCOPED + path, (InstructionFile(path).id,), (f"({path})",))
