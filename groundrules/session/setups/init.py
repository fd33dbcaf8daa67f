"""Sets up `init`, and tells a drafter what the instruction files say already."""

import contextlib
import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.changes import disk
from groundrules.evidence.instructions.scopes import FORMS
from groundrules.evidence.listing import list_files
from groundrules.flows.init import drafted
from groundrules.flows.init.flow import FLOW, InitFlow
from groundrules.flows.init.surroundings import Surroundings
from groundrules.model.evidence import Progress
from groundrules.model.interview import Answer, Item
from groundrules.model.proposal import Link
from groundrules.model.team import IGNORE_FILE
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.system import git_index
from groundrules.system.errors import GroundrulesError
from groundrules.system.git import GitError
from groundrules.system.resources import packaged
from groundrules.text.masking import masked

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment
    from groundrules.model.request import Source

_MAX_SHOWN = 40_000  # characters of the instruction files


class InitSetup(Setup):
    has_draft = True
    drafted_questions = (drafted.QUESTION,)
    nothing_to_draft = "the repository has no code yet. For a new project, use `groundrules start`"

    def __init__(self) -> None:
        super().__init__("init")
        self._flow = FLOW

    def read_inputs(self, session: Session, progress: Progress) -> None:
        self._flow = InitFlow(_surroundings(session.root)) if session.evidence.instructions else FLOW

    def flow(self, session: Session) -> InitFlow:
        return self._flow

    def draft_sources(self, session: Session) -> "tuple[Source, ...] | None":
        return None if session.evidence.state == "empty" else ()

    def lacks_draft(self, session: Session) -> bool:
        return drafted.KEPT not in session.store.record.answers

    def assignment(self, session: Session) -> "Assignment":
        from groundrules.drafting.assignment import Assignment
        from groundrules.session.gate.repo_context import repo_context

        context = replace(repo_context(session.root, session.evidence), conventions=())  # it can read the guides whole
        bare = Assignment(("notes",), session.root, context)
        held = session.unfinished.pending.get(drafted.QUESTION)
        lines = drafted.DraftedLines(session.situation(session.answers | ({drafted.QUESTION: held} if held else {})))
        recorded = session.answers[drafted.KEPT].items if drafted.KEPT in session.answers else ()
        their_files = "\n\n".join(_instruction_files(session, bare))[:_MAX_SHOWN]
        written = [*_own_lines(session, bare), *_listed(row for row in lines.kept if row in recorded)]
        said = set(their_files.split("\n"))
        headings = packaged("templates", "assist.yaml")["parts"]["notes"]["standing"]
        standing = {
            headings["files"]: their_files,
            headings["ours"]: "\n".join(line for line in written if line not in said),
            headings["turned_down"]: "\n".join(_listed(lines.turned_down)),
        }
        return replace(bare, standing=standing)

    def after_redraft(self, session: Session, earlier: Mapping[str, Answer]) -> None:
        """Leave unticked what the person had unticked, and keep the lines that they typed."""
        if (old := earlier.get(drafted.QUESTION)) and not old.assumed and (new := session.question(drafted.QUESTION)):
            keys = tuple(key for key in new.recommended if key in old.keys or key not in old.basis)
            session.store.hold(new.id, new.answered(keys, old.text))

    def take_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        """Take the answer about the drafted lines last, since its question comes with the draft."""
        session.match_answers({name: value for name, value in entries.items() if name != drafted.QUESTION}, file_name)
        if drafted.QUESTION in entries:
            session.drafting.consult()
            session.match_answers(
                {name: value for name, value in entries.items() if name == drafted.QUESTION}, file_name
            )


def _surroundings(root: Path) -> Surroundings:
    # A rule that git ignores is not listed, and must not be written over.
    rules = (path.relative_to(root).as_posix() for form in FORMS for path in root.glob(f"{form.folder}/**/*"))
    paths = {*list_files(root)[0], *rules}
    folders, level = set[str](), paths
    while level := set(map(posixpath.dirname, level)) - {""}:
        folders |= level
    examples = {f"{form.folder}/rule{form.suffix}": form.folder for form in FORMS}
    ignored: set[str] = set()
    with contextlib.suppress(GitError):
        ignored = git_index.ignored(root, examples)
    usable = (folder for path, folder in examples.items() if path not in ignored and _can_be_folder(root, folder))
    around = Surroundings(frozenset(paths | folders), frozenset(folders), frozenset(usable))
    with contextlib.suppress(GroundrulesError):
        if not isinstance(silenced := disk.read(root, IGNORE_FILE), Link):
            return around._replace(silenced=silenced, may_silence=True)
    return around


def _can_be_folder(root: Path, folder: str) -> bool:
    """Tell whether no file or link is in the way. `.clinerules` may be a file, and one agent's folder another's."""
    steps = (root / step for step in (folder, posixpath.dirname(folder)))
    return not any(os.path.islink(step) or os.path.isfile(step) for step in steps)


def _instruction_files(session: Session, assignment: "Assignment") -> Iterator[str]:
    shared = (f for f in session.evidence.instructions if not (f.is_private or assignment.is_private(f.path)))
    for path, text in {file.real_path: file.text for file in shared if file.text.strip()}.items():
        yield f"<file path={path!r}>\n{masked(text).strip()}\n</file>"


def _own_lines(session: Session, assignment: "Assignment") -> Iterator[str]:
    """Yield the lines that are written without a draft, but none that rests on a file which git does not share."""
    evidence = session.shown_evidence
    cited = {fact.id: fact.citations for fact in evidence.facts} | {c.id: c.citations for c in evidence.commands}
    for line in (line for document in session.propose().documents for line in document.lines):
        places = (citation.path for origin in line.origins for citation in cited.get(origin, ()))
        if line.slot and not (line.is_drafted or line.text.startswith("#") or any(map(assignment.is_private, places))):
            yield line.text


def _listed(rows: Iterable[Item]) -> list[str]:
    return [f"- {row.text}" for row in rows]
