"""Reads from a slice what its work must show: its files, the names that it holds, and whether it asks for tests."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from groundrules.evidence import rules
from groundrules.flows.progress import brief_files
from groundrules.model.plan import Plan, Slice
from groundrules.plans import gaps, notes
from groundrules.plans.footprint import names_in
from groundrules.plans.paths import TAKES_AWAY, is_code, is_test
from groundrules.plans.waves import paths_of
from groundrules.request.wording import says
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.globs import covers
from groundrules.text.negation import has_negation
from groundrules.text.words import terms

_BOOKKEEPING = (".wipnote/", ".groundrules/", ".planning/")
_MOST = 0.6  # of a title's words, or of a commit's subject's
_CLAUSE = re.compile(r"[.,;] |\n")
_OLD_TESTS = re.compile(r"The tests\b.* pass unchanged\.")  # as `plan` writes that choice


class Expected:
    def __init__(self, path: str, plan: Plan, piece: Slice) -> None:
        self._path, self.plan, self.slice = path, plan, piece
        self.paths = paths_of(piece)
        self._noted = notes.parted(piece.decisions_notes)[0]
        self.wording = "\n".join([piece.title, piece.what.removesuffix(gaps.STAND_IN), *self._noted[notes.STEP]])
        # A slice that builds a whole ticket may have only its title as `what`.
        self.story = "\n".join([self.wording, *([] if plan.slices[1:] else [piece.why])])

    @cached_property
    def names(self) -> list[str]:
        return _names(self.slice.title, self.story)

    @cached_property
    def needed_names(self) -> list[str]:
        """List the names that the code must have, leaving out those given as examples or as things to avoid."""
        leads = {
            name: _CLAUSE.split(self.wording.partition(name)[0])[-1] for name in _names(self.slice.title, self.wording)
        }
        return [
            name for name, lead in leads.items() if not (has_negation(lead) or rules.matches("check.example", lead))
        ]

    @cached_property
    def named(self) -> list[str]:
        """List the files that the slice's own words name, or that a person put there without a note of ours."""
        found = brief_files.reasons([*self._noted[notes.LOOK_AT], *self._noted[notes.GUESS]])
        return [path for path in self.sure if path not in found or posixpath.basename(path) in self.wording]

    @cached_property
    def named_code(self) -> list[str]:
        return [path for path in self.named if is_code(path)]

    @cached_property
    def sure(self) -> list[str]:
        """List the files that are no guess."""
        guessed, found = (brief_files.reasons(self._noted[header]) for header in (notes.GUESS, notes.LOOK_AT))
        status = gaps.read(self.plan.open_assumptions).get((f"slice-{self.slice.num}", "files"))
        return [
            path
            for path in self.paths
            if path in self.story or path in found or not (path in guessed or status in (gaps.ASSUMED, gaps.DRAFTED))
        ]

    @cached_property
    def is_of_documents(self) -> bool:
        """Tell whether it only writes documentation, as the planner would."""
        words = self.slice.what or self.slice.title
        return says("writes_documents", words) and not says("writes_code", words)

    def takes_comments(self, before: bytes, after: bytes) -> bool:
        """Tell whether an edit to comments alone is work. Where documents are only mentioned, one must be reworded."""
        old, new = Counter(before.split()), Counter(after.split())
        return old != new if self.is_of_documents else bool(old - new and says("mentions_documents", self.slice.title))

    @property
    def is_of_code(self) -> bool:
        return any(map(is_code, self.sure)) and not self.is_of_documents

    @property
    def is_follow_up(self) -> bool:
        return bool(notes.noted(self.slice.decisions_notes, notes.FOLLOWS))

    @property
    def is_of_tests(self) -> bool:
        return "test" in terms(self.wording)

    @property
    def asks_for_tests(self) -> bool:
        asked = CODE_SPAN.sub("", _OLD_TESTS.sub("", gaps.stated(self.slice.tests)))
        return "test" in terms(asked) or any(map(is_test, self.sure))

    def may_delete(self, path: str) -> bool:
        entries = (entry for entry in self.slice.files if path in entry)
        return bool(re.search(TAKES_AWAY, "\n".join([self.wording, *entries]).replace(path, ""), re.IGNORECASE))

    def must_delete(self, path: str) -> bool:
        return bool(re.search(rf"(?im){TAKES_AWAY} `?{re.escape(path)}`?(?:[.,;]? *$|[.,;] | and | to )", self.wording))

    def holds(self, path: str) -> bool:
        return any(covers(entry, path) for entry in self.paths)

    def is_planning(self, path: str) -> bool:
        """Tell whether the file is the plan, its request or a record of ours, unless the slice lists it."""
        is_ours = path in (*self.plan.source, f"{posixpath.splitext(self._path)[0]}.md") or path.startswith(
            _BOOKKEEPING
        )
        return path == self._path or (is_ours and path not in self.named)

    def is_told_in(self, message: str) -> bool:
        return self.is_titled(message) or bool(self.names_in([message]))

    def is_titled(self, message: str) -> bool:
        """Tell whether a commit's message has the slice's number, or most of its title."""
        if re.search(rf"(?i)\bslice[ #-]*{self.slice.num}\b", message):
            return True
        files = terms(" ".join(self.paths))
        title, subject = terms(self.slice.title) - files, terms(message.partition("\n")[0]) - files
        pairs = ((title, terms(message)), (subject, terms(self.wording)))
        is_quoted = len(words := set(re.findall(r"\w+", self.slice.title.lower()))) > 1 and words <= set(
            re.findall(r"\w+", message.lower())
        )
        return is_quoted or any(len(own) > 1 and len(own & other) >= _MOST * len(own) for own, other in pairs)

    def names_in(self, lines: Iterable[str]) -> list[str]:
        text = "\n".join(lines)
        return [name for name in self.names if re.search(pattern_of(name), text, re.MULTILINE)]


def _names(title: str, text: str) -> list[str]:
    """Find the names in the title and in code spans. Prose has many words that only look like code, such as PyYAML."""
    return names_in("\n".join([title, *(span[0] for span in CODE_SPAN.finditer(text))]))


def pattern_of(name: str) -> str:
    """Give a pattern that git and Python both read. A flag `--dry-run` may be declared as `dry_run` or `DryRun`."""
    if name.startswith("--"):
        return "[-_]?".join(f"[{word[0].upper()}{word[0]}]{word[1:]}" for word in name.split("-") if word)
    return f"(^|[^A-Za-z0-9]){name}($|[^A-Za-z0-9])"
