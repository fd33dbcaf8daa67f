"""Checks a repository's agent set-up, and reads no more of the repository than that needs."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from groundrules.evidence.listing import list_files
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.system.background import background

if TYPE_CHECKING:
    from groundrules.evidence.repository import Repository


class Checked(NamedTuple):
    repository: "Repository"
    instructions: tuple[InstructionFile, ...]
    others: dict[str, int]  # the number of further files of each kind
    findings: tuple[Finding, ...]


def check(root: Path) -> Checked:
    listing = background(lambda: list_files(root))
    # These load while git lists the files.
    from groundrules.evidence.check.audit import Audit
    from groundrules.evidence.instructions import files as instructions
    from groundrules.evidence.repository import Repository

    import_module("markdown_it")
    repository = Repository(root, listing.result())
    files = instructions.find(repository)
    audit = Audit(repository, files, instructions.settings(repository), with_names=True, is_wide=True)
    return Checked(repository, files, audit.checked, audit.finish().findings)
