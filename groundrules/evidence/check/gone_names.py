"""Finds the classes, functions and settings that the pages name and the code does not have."""

import glob
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence import guard, languages, rules
from groundrules.evidence.check import former_names, names, own_names, wording
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.search import words
from groundrules.model.instructions import Finding, Missing
from groundrules.system import git, git_names
from groundrules.system.background import background
from groundrules.text.patterns import lazy

MAX_NAMES = 1000  # git refuses a much longer pattern

_LONGEST_RULE = 500  # characters
_SEARCHABLE = lazy(r"[A-Za-z_]\w{3,79}", re.ASCII)
_MEMBER = lazy(r"(?<![\w.:\\])([A-Z]\w+)(?:\.|::|#)([A-Za-z]\w*)(\(?)", re.ASCII)
_PROSE = ("*.md", "*.mdc", "*.mdx", "*.rst", "*.adoc")  # a changelog remembers every name
_OURS = (".groundrules/*", ".wipnote/*", "*plan*.yaml")  # so do the record and the plans
_DATA = (
    *("*.json", "*.po", "*.svg", "*.snap", "*.csv", "*.html", "*.min.js", "*.map", "*lock*.yaml", "*.lock"),
    *("*.jsonl", "*.ipynb", "*cassettes/*"),
)


class _Use(NamedTuple):
    page: Page
    mention: Mention
    name: str
    owner: str = ""  # the class that the span gives it to

    @property
    def word(self) -> str:
        """What to search the code for. A member is looked for in its class's file."""
        return f"class {self.owner}" if self.owner else self.name


class GoneNames:
    """Reports only names that are shown to be the project's own. Most that the code lacks are a library's."""

    def __init__(self, lookup: Lookup, pages: Sequence[Page]) -> None:
        self._lookup, self._repository = lookup, lookup.repository
        is_searchable = pages and self._repository.has_git and not self._repository.not_checked_out
        self._pages = sorted(pages if is_searchable else (), key=lambda page: (page.is_on_demand, page.path.count("/")))
        self._suspects = background(self._search)

    def findings(self) -> list[Finding]:
        found: dict[tuple[str, int, str], Finding] = {}
        try:
            for use, former, homes in self._suspects.result():
                if finding := self._judged(use, former, homes):
                    found.setdefault((use.page.path, use.mention.line, use.name), finding)
            # The first search passed over data, and over the files that git does not track yet.
            elsewhere = self._places((finding.subject for finding in found.values()), (), "--untracked")
        except git.GitError:
            return []  # the scan names a repository that git cannot read
        return [finding for finding in found.values() if finding.subject not in elsewhere]

    def _search(self) -> list[tuple[_Use, former_names.Former | None, list[str]]]:
        """List the doubtful uses, each with the name's past and its class's files. This thread asks only git."""
        uses = [use for page in self._pages for mention in page.spans for use in _uses(page, mention)]
        asked = set(list(dict.fromkeys(use.word for use in uses))[:MAX_NAMES])
        places = self._places(asked, _DATA)
        written = {word.removeprefix("class ") for word in places}
        absent = {w for w in asked if " " not in w and not names.is_known(w, self._lookup, written.__contains__)}
        uses = [use for use in uses if use.word in (places if use.owner else absent) and _is_meant(use)]
        former = former_names.find(self._repository, [(use.page.path, use.name) for use in uses if not use.owner])
        return [(use, former.get(use.word), sorted(places.get(use.word, ()))) for use in uses]

    def _places(self, asked: Iterable[str], skipped: Sequence[str], *options: str) -> dict[str, set[str]]:
        if not (wanted := set(asked)):
            return {}
        unread = [*filter(guard.is_secret, self._repository.files), *(page.path for page in self._pages)]
        skipped = [*skipped, *_PROSE, *_OURS, *(glob.escape(path) for path in unread if not path.endswith(".md"))]
        return git_names.files_with_words(self._repository.root, wanted, skipped, *options)

    def _judged(self, use: _Use, former: former_names.Former | None, homes: list[str]) -> Finding | None:
        page, mention, name, owner = use
        subject = f"{owner}.{name}" if owner else name
        new = former_names.successor(self._lookup, name, former) if former else ""
        if former and not (new and re.search(rf"\b{new}\b", mention.context)):  # else the text tells of the change
            message = f"`{name}` is no longer in the code; {former.path} had it."
        elif former or wording.may_be_absent(mention) or wording.is_placeholder(name):
            return None
        elif owner and own_names.lacks_member(self._lookup, homes, name):
            message = f"`{owner}` ({homes[0]}) has no `{name}`."
        elif not (owner or page.is_on_demand) and mention.text == name and own_names.is_own(self._lookup, name):
            message = f"`{name}` is not in the code."
        else:
            return None
        before = "".join(re.findall(rf"([\w.]*\.){name}\b", mention.text)[:1])  # a fix replaces whole words only
        fix, replacement = (f"it is now `{new}`", before + new) if new else ("", None)
        # A line so long tells a story, in which a name may well be of the past.
        is_advice = len(page.line(mention.line)) > _LONGEST_RULE
        # An agent's own tool, or a server's, may share its name with any old function.
        is_advice |= bool(re.search(rf"`{name}`\W*tool\b", mention.context))
        # What a file of tests defines is its own, or overrides its framework's.
        is_advice |= bool(former and languages.is_test_file(former.path))
        is_advice |= not (former or owner) and self._lookup.moves.is_whole  # the history would have shown it
        missing = Missing((f":(literal){former.path}",), name) if former else None
        finding = Finding(page.path, mention.line, "stale-name", subject, message, fix, replacement, is_advice)
        cause = self._cause(former) if former and not new else message
        return finding._replace(written=before + name, cause=cause, missing=missing)

    def _cause(self, former: former_names.Former) -> str:
        """Join the names that one file has lost, or one folder with its files."""
        folder = posixpath.dirname(former.path)
        home = f"{folder}/" if folder and not self._repository.has(former.path) else former.path
        return f"These names are no longer in the code; {home} had them."


def _uses(page: Page, mention: Mention) -> Iterator[_Use]:
    if "/" in mention.text or re.search(r"\w\*", mention.text):
        return  # a path, a command that takes one, or a family of names
    for owner, member, bracket in _MEMBER.findall(mention.text):
        if bracket or re.search("_|[a-z][A-Z]", member):
            yield _Use(page, mention, member, owner)
    found = names.in_span(mention.text, lambda token: bool(wording.is_file_name(token) or "-" in token))
    for name in filter(_SEARCHABLE.fullmatch, found):
        if words.is_compound(name) or not page.is_on_demand:  # a single word is on so many lines that it slows git
            yield _Use(page, mention, name)


def _is_meant(use: _Use) -> bool:
    """Tell whether the text presents the name as there: not as an example, nor as forbidden or gone."""
    mention = use.mention
    after = re.split("[`,;(]", mention.context.partition(f"{mention.text}`")[2])[0]
    return wording.is_meant(mention) and not (
        wording.is_example(mention)
        or any(rules.matches("check.warns", text) for text in (after, *use.page.headings(mention.line)[-1:]))
    )
