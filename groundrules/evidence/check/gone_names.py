"""Finds the classes, functions and settings that the pages name and the code does not have."""

import glob
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence import guard, rules
from groundrules.evidence.check import former_names, names, own_names, wording
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.model.instructions import Finding
from groundrules.system import git, git_names
from groundrules.text.patterns import lazy

MAX_NAMES = 1500  # git refuses a much longer pattern

_SEARCHABLE = lazy(r"[A-Za-z_]\w{3,79}", re.ASCII)
_MEMBER = lazy(r"(?<![\w.:\\])([A-Z]\w+)(?:\.|::|#)([A-Za-z]\w*)(\(?)", re.ASCII)
_PROSE = ("*.md", "*.mdc", "*.mdx", "*.rst", "*.adoc")  # a changelog remembers every name


class _Use(NamedTuple):
    page: Page
    mention: Mention
    name: str
    owner: str = ""  # the class that the span gives it to


def findings(lookup: Lookup, pages: Sequence[Page]) -> list[Finding]:
    """Report only names that are shown to be the project's own. Most that the code lacks are a library's."""
    if not lookup.repository.has_git or lookup.repository.not_checked_out:
        return []
    try:
        return _Search(lookup, pages).findings()
    except git.GitError:
        return []  # the scan names a repository that git cannot read


class _Search:
    def __init__(self, lookup: Lookup, pages: Sequence[Page]) -> None:
        self._lookup, self._root = lookup, lookup.repository.root
        self._pages = sorted(pages, key=lambda page: (page.is_on_demand, page.path.count("/")))
        unread = [*filter(guard.is_secret, lookup.repository.files), *(page.path for page in pages)]
        self._skipped = [*_PROSE, *(glob.escape(path) for path in unread if not path.endswith(".md"))]

    def findings(self) -> list[Finding]:
        uses = [use for page in self._pages for mention in page.spans for use in _uses(page, mention)]
        asked = set(list(dict.fromkeys(use.name for use in uses))[:MAX_NAMES])
        uses = [use for use in uses if use.name in asked]
        classes = {f"class {use.owner}" for use in uses if use.owner}
        places = self._places([*classes, *(use.name for use in uses if not use.owner)])
        plain = [use for use in uses if not use.owner]
        written = {word.removeprefix("class ") for word in places}
        unknown = {n for n in {use.name for use in plain} if not names.is_known(n, self._lookup, written.__contains__)}
        absent = [use for use in plain if use.name in unknown and _is_meant(use)]
        former = former_names.find(self._lookup.repository, [(use.page.path, use.name) for use in absent])
        found: dict[tuple[str, int, str], Finding] = {}
        for use in (use for use in uses if (use.owner or use.name in unknown) and _is_meant(use)):
            if finding := self._judged(use, former.get(use.name), sorted(places.get(f"class {use.owner}", ()))):
                found.setdefault((use.page.path, use.mention.line, use.name), finding)
        # The first search opened only the files that git tracks.
        elsewhere = self._places((finding.subject for finding in found.values()), "--untracked")
        return [finding for finding in found.values() if finding.subject not in elsewhere]

    def _places(self, words: Iterable[str], *options: str) -> dict[str, set[str]]:
        wanted = set(words)
        return git_names.files_with_words(self._root, wanted, self._skipped, *options) if wanted else {}

    def _judged(self, use: _Use, former: former_names.Former | None, homes: list[str]) -> Finding | None:
        page, mention, name, owner = use
        subject, new = f"{owner}.{name}" if owner else name, former.successor if former else ""
        if former and not (new and re.search(rf"\b{new}\b", mention.context)):  # else the text tells of the change
            message = f"`{name}` is no longer in the code; {former.path} had it."
        elif former or wording.may_be_absent(mention):
            return None
        elif owner and own_names.lacks_member(self._lookup, homes, name):
            message = f"`{owner}` ({homes[0]}) has no `{name}`."
        elif not (owner or page.is_on_demand) and mention.text == name and own_names.is_own(self._lookup, name):
            message = f"`{name}` is not in the code."
        else:
            return None
        start = re.search(rf"([\w.]*\.|){name}\b|$", mention.text)
        before = start[1] or "" if start else ""
        fix, replacement = (f"it is now `{new}`", before + new) if new else ("", None)
        return Finding(
            page.path, mention.line, "stale-name", subject, message, fix, replacement, False, before + name, message
        )


def _uses(page: Page, mention: Mention) -> Iterator[_Use]:
    if "/" in mention.text:
        return  # a path, or a command that takes one
    for owner, member, bracket in _MEMBER.findall(mention.text):
        if bracket or re.search("_|[a-z][A-Z]", member):
            yield _Use(page, mention, member, owner)
    found = names.in_span(mention.text, lambda token: bool(wording.is_file_name(token) or "-" in token))
    yield from (_Use(page, mention, name) for name in found if _SEARCHABLE.fullmatch(name))


def _is_meant(use: _Use) -> bool:
    """Tell whether the text presents the name as there: not as an example, nor as forbidden or gone."""
    mention = use.mention
    after = re.split("[`,;(]", mention.context.partition(f"{mention.text}`")[2])[0]
    return not (
        mention.is_warned_against
        or wording.is_known_absent(mention)
        or wording.is_placeholder(use.name)
        or rules.matches("check.example", mention.before)
        or any(rules.matches("check.warns", text) for text in (after, *use.page.headings(mention.line)[-1:]))
    )
