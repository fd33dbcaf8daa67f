"""Gives each agent a rule that is limited to paths in its own form, and keeps those copies equal."""

import fnmatch
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.scopes import FORMS, Form, Scope, form_of, scope_of
from groundrules.flows.init import relink
from groundrules.flows.init.bridges import wanted_hosts
from groundrules.flows.init.files import is_private
from groundrules.flows.init.worktree import Worktree, line_ending
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import Offer
from groundrules.text import globs
from groundrules.text.display import counted, listing
from groundrules.text.encoding import split_lines

QUESTION = "scoped_rules"
# The record has, for each copy, the file that the rule began in, and a digest of the rule when all were last equal.
_ORIGIN, _AGREED = "scoped.origin", "scoped.agreed"


class _Copy(NamedTuple):
    path: str
    form: Form
    scope: Scope
    digest: str


def keep(situation: Situation, tree: Worktree) -> list[Document]:
    """Make and update the copies, and return what the record is to hold of them."""
    documents, lacking = list[Document](), 0
    for origin, copies in _rules(tree).items():
        missing = _missing(situation, tree, origin, copies)
        if is_wanted(situation) or _is_kept(tree, copies):
            documents += _level(tree, origin, copies, [] if situation.asked(QUESTION, "leave") else missing)
        else:
            lacking += bool(missing)
    if lacking and not (situation.asked(QUESTION) or situation.asked("related_docs", "leave")):
        label = f"Give each agent its own copy of {counted(lacking, 'rule')} limited to paths"
        tree.offers.append(Offer(label, QUESTION, ("copy",)))
    return documents


def to_point_to(tree: Worktree) -> Iterator[tuple[str, Scope, bool]]:
    """Yield one file for each rule that has a scope to tell, and whether we keep copies of it."""
    for origin, copies in _rules(tree).items():
        first = next((copy for copy in copies if copy.path == origin), copies[0])
        yield first.path, first.scope, _is_kept(tree, copies)
    for path, _, scope in _shared(tree):
        if scope.when == "description" and scope.description and scope.body.strip():
            yield path, scope, False


def forms(situation: Situation, tree: Worktree) -> list[Form]:
    """Return the form of each wanted agent that has one which may be written."""
    usable = [form for form in FORMS if form.folder in tree.around.rule_folders]
    in_use = [form for form in usable if any(map(form.holds, tree.paths()))]
    chosen = {form.host: form for form in reversed([*in_use, *usable])}
    return [form for form in usable if chosen[form.host] == form and form.host in wanted_hosts(situation)]


def begin(tree: Worktree, form: Form, name: str, patterns: Sequence[str]) -> str:
    """Start a rule that has no text yet, under a name that no other has, and return its path."""
    taken = {_name(path) for path in (*tree.paths(), *tree.written) if form_of(path)}
    free = next(each for n in range(len(taken) + 1) if (each := f"{name}-{n + 1}" if n else name) not in taken)
    path = f"{form.folder}/{free}{form.suffix}"
    tree.write(path, _front_matter(form, patterns), f"loaded only for {listing([*patterns])}")
    tree.written[path] = {_ORIGIN: path}
    return path


def is_wanted(situation: Situation) -> bool:
    if situation.asked(QUESTION):
        return situation.asked(QUESTION, "copy")
    is_connecting = situation.asked("hosts") and not situation.asked("related_docs", "leave")
    return is_connecting or situation.asked("related_docs", "consolidate", "move")


def _is_kept(tree: Worktree, copies: list[_Copy]) -> bool:
    return any(_ORIGIN in tree.written.get(copy.path, {}) for copy in copies)


def _shared(tree: Worktree) -> Iterator[tuple[str, Form, Scope]]:
    """Yield the rules in the agents' folders that are the project's own to edit."""
    pages = tree.pages()
    for path in tree.paths():
        if (form := form_of(path)) and tree.real(path) in pages and not is_private(tree.evidence, path):
            yield path, form, scope_of(InstructionFile(path, text=tree.text(path)))


def _rules(tree: Worktree) -> dict[str, list[_Copy]]:
    """Group the files under the one that their rule began in: by the record, else by what they say, else by name."""
    copies = [_copy(tree, path, form) for path, form, scope in _shared(tree) if scope.globs and scope.body.strip()]
    found: dict[str, list[_Copy]] = {}
    for copy in sorted(copies, key=lambda copy: _ORIGIN not in tree.written.get(copy.path, {})):
        others = [origin for origin, group in found.items() if all(each.form != copy.form for each in group)]
        alike = [origin for origin in others if any(each.digest == copy.digest for each in found[origin])]
        alike += [origin for origin in others if _name(origin) == _name(copy.path)]
        found.setdefault(tree.written.get(copy.path, {}).get(_ORIGIN) or [*alike, copy.path][0], []).append(copy)
    return dict(sorted(found.items()))


def _copy(tree: Worktree, path: str, form: Form) -> _Copy:
    """Read a copy. Its digest is the same in every agent's form, and wherever its links start from."""
    scope = scope_of(InstructionFile(path, text=tree.text(path)))
    said = "\n".join(relink.meanings(tree, scope.body, tree.real(path))).strip()
    return _Copy(path, form, scope, hashlib.sha256(json.dumps([_reach(scope), said]).encode()).hexdigest()[:16])


def _reach(scope: Scope) -> list[str]:
    return sorted({_anywhere(each) for pattern in scope.globs for each in globs.expanded(pattern)})


def _anywhere(pattern: str) -> str:
    return pattern if "/" in pattern else f"**/{pattern}"


def _name(path: str) -> str:
    form = form_of(path)
    name = path.removeprefix(f"{form.folder}/").removesuffix(form.suffix) if form else path
    return re.sub(r"\.mdc?$", "", name)


def _missing(situation: Situation, tree: Worktree, origin: str, copies: list[_Copy]) -> list[tuple[str, Form]]:
    """Return the copies that wanted agents lack. One that was deleted comes back only if that is asked for anew."""
    served = {copy.form.host for copy in copies}
    if not situation.just_asked(QUESTION, "copy"):
        recorded = (path for path, slots in tree.written.items() if slots.get(_ORIGIN) == origin)
        served |= {form.host for form in map(form_of, recorded) if form}
    name = _name(origin if any(copy.path == origin for copy in copies) else copies[0].path)
    return [(f"{form.folder}/{name}{form.suffix}", form) for form in forms(situation, tree) if form.host not in served]


def _level(tree: Worktree, origin: str, copies: list[_Copy], missing: list[tuple[str, Form]]) -> Iterator[Document]:
    """Bring all copies of one rule to its latest text, unless that would lose an edit or spread a secret."""
    if (source := _latest(tree, copies)) is None:
        paths = listing([copy.path for copy in copies])
        tree.notes.append(f"{paths} differ, and each may hold an edit, so they are left as they are. Make them equal.")
        return
    behind = [(copy.path, copy.form) for copy in copies if copy.digest != source.digest]
    for path, form in missing:
        if path in tree.paths() or path in tree.around.paths:
            tree.notes.append(f"{path} is another rule, so {hosts.BY_NAME[form.host].title} gets no {source.path}.")
        else:
            behind.append((path, form))
    if behind and tree.holds_secret(source.path):
        return
    for path, form in behind:
        tree.write(path, _translated(tree, source, path, form), f"the same rule as {source.path}", (source.path,))
    for path, form in dict([*((copy.path, copy.form) for copy in copies), *behind]).items():
        lines = tuple(Line(line, origins=(InstructionFile(origin).id,)) for line in split_lines(tree.text(path)))
        yield Document(path, lines, tree.text(path), {_ORIGIN: origin, _AGREED: _copy(tree, path, form).digest})


def _latest(tree: Worktree, copies: list[_Copy]) -> _Copy | None:
    """Return the copy that holds every edit since they were last equal, if there is one."""
    if len({copy.digest for copy in copies}) == 1:
        return copies[0]
    agreed = {tree.written.get(copy.path, {}).get(_AGREED) for copy in copies}
    edited = [copy for copy in copies if copy.digest not in agreed]
    return edited[0] if len(agreed) == 1 and len({copy.digest for copy in edited}) == 1 else None


def _translated(tree: Worktree, source: _Copy, path: str, form: Form) -> str:
    """Return the source's rule for the file at `path`, which keeps the rest of its own front matter."""
    patterns = list(source.scope.globs)
    if source.form.style == "bare" != form.style:  # `*.ts` holds in every folder there, and only at the root here
        patterns = [_anywhere(each) if _matches_below(tree, each) else each for each in patterns]
    old = tree.text(path)
    scope = scope_of(InstructionFile(path, text=old))
    front = old.removesuffix(scope.body) or _front_matter(form, patterns)
    if old and _reach(scope) != _reach(source.scope):
        front = re.sub(rf"(?m)^{form.key} *:.*\n(([ \t]|- ).*\n)*", "", front)
        front = front.replace("\n", f"\n{_globs_entry(form, patterns)}\n", 1)
    body = relink.rewritten(tree, source.scope.body, tree.real(source.path), tree.real(path), {})
    return (front + body).replace("\r\n", "\n").replace("\n", line_ending(old or body))


def _matches_below(tree: Worktree, pattern: str) -> bool:
    return any(fnmatch.filter(tree.around.paths, f"*/{each}") for each in globs.expanded(pattern))


def _front_matter(form: Form, patterns: Sequence[str]) -> str:
    return "\n".join(["---", _globs_entry(form, patterns), *form.beside, "---", ""])


def _globs_entry(form: Form, patterns: Sequence[str]) -> str:
    if form.style == "list":
        return "\n".join([f"{form.key}:", *(f"  - {json.dumps(each, ensure_ascii=False)}" for each in patterns)])
    joined = ",".join(each for pattern in patterns for each in globs.expanded(pattern))  # braces hold commas too
    return f"{form.key}: {joined if form.style == 'bare' else json.dumps(joined, ensure_ascii=False)}"
