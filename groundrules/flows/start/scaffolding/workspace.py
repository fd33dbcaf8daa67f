"""Shows the project to scaffold without what an earlier run added, so that a second run agrees with the first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from groundrules.model.evidence import Evidence, Fact, Field
from groundrules.model.kickoff import Project
from groundrules.model.proposal import Change
from groundrules.system.errors import GroundrulesError
from groundrules.text.encoding import skim
from groundrules.text.patterns import lazy

SCRIPT_NAMES = ("check", "test", "dev", "prod")
SCRIPT_PATH = lazy(rf"scripts/({'|'.join(SCRIPT_NAMES)})(\.\w+)?(?![\w./-])")
SIGNATURE = "Written by groundrules start"
MAX_FILES_WHEN_NEW = 6

_SCAFFOLDED = lazy(
    r"\.(planning|groundrules|devcontainer)/|documents/(requirements|design|whiteboard)\.md$|(.*/)?(AGENTS|CLAUDE)\.md$"
)
_ONLY_OUR_TASKS = lazy(r'\s*\{\s*"tasks":\s*\{(\s*"\w+":\s*"deno run [^"]*scripts/\w+\.ts",?)+\s*\}\s*\}\s*')
_NOT_CODE = lazy(r"(?i)licen[sc]e|readme|copying|.*\.(md|markdown|txt|rst|pdf|docx|csv|png|jpe?g|svg)")


class Scaffold(NamedTuple):
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Workspace:
    project: Project
    evidence: Evidence
    files: Sequence[str]
    read: Callable[[str], bytes | None]  # raises GroundrulesError for a link or an unreadable file

    def text(self, path: str) -> str:
        """Read a file for looking at, not for writing back. An unreadable file is empty."""
        try:
            return skim(self.read(path) or b"")
        except GroundrulesError:
            return ""

    @cached_property
    def scripts(self) -> list[str]:
        """List the files in scripts/ that have a standard name."""
        return [path for path in self.files if path.startswith("scripts/") and SCRIPT_PATH.fullmatch(path)]

    @cached_property
    def generated(self) -> frozenset[str]:
        """List the scripts of an earlier run, and a deno.json that holds nothing but their tasks."""
        ours = [path for path in self.scripts if SIGNATURE in self.text(path)]
        if ours and _ONLY_OUR_TASKS.fullmatch(self.text("deno.json")):
            ours.append("deno.json")
        return frozenset(ours)

    @cached_property
    def own_files(self) -> list[str]:
        return [path for path in self.files if path not in self.generated and not _SCAFFOLDED.match(path)]

    @cached_property
    def is_new(self) -> bool:
        if self.evidence.state == "empty":
            return True
        content = [path for path in self.own_files if not path.startswith(".")]
        is_bare = len(content) <= MAX_FILES_WHEN_NEW and all(map(_NOT_CODE.fullmatch, content))
        return is_bare and not self.facts(Field.MANIFEST, Field.PACKAGE)

    def facts(self, *fields: Field) -> list[Fact]:
        found = self.evidence.all(*fields)
        return [fact for fact in found if not fact.citations or fact.citations[0].path not in self.generated]


def left_alone(path: str, error: GroundrulesError) -> str:
    return f"{path} is left alone: {error}"
