"""Finds the paths, links and imports that lead nowhere."""

import difflib
import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from groundrules.evidence import languages, rules
from groundrules.evidence.check import diagrams, wording
from groundrules.evidence.check.lookup import NEVER_EXISTED, Lookup
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.ci.docs import lead_in
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import Call
from groundrules.model.instructions import Finding, Missing
from groundrules.system.background import background
from groundrules.text.patterns import lazy

_PATH = lazy(r"[\w.@+\[\]()-]+(/[\w.@+\[\]()-]+)*/?")
_ALIKE = 0.88
_EXCUSE = lazy("(?i)generated|ignored|optional")
_ENTRY_START, _ENTRY_END = lazy(r"\s*+[-*+|]\W*+"), lazy(r"\W*(\s[-–—:]|:|\||$)")
_USUAL_FOLDERS = {
    "src",
    "lib",
    "app",
    "docs",
    "doc",
    "test",
    "tests",
    "scripts",
    "packages",
    "apps",
    "cmd",
    "internal",
    "pkg",
    "config",
}


class _Suspect(NamedTuple):
    page: Page
    line: int
    subject: str
    path: str  # from the root
    kind: str  # how it was mentioned
    is_sure: bool  # else it counts only if the history shows that it existed
    is_whole_line: bool = False
    may_come: bool = False  # the text asks for it to be made


class Paths:
    def __init__(self, lookup: Lookup, pages: Sequence[Page]) -> None:
        self._lookup, self._repository = lookup, lookup.repository
        suspects = [s for page in pages for source in (self._links, self._named, self._drawn) for s in source(page)]
        suspects = list({(s.page.path, s.line, s.path): s for s in sorted(suspects, key=_doubt)[::-1]}.values())
        unshared = self._repository.ignored(suspect.path + end for suspect in suspects for end in ("", "/"))
        self._suspects = [suspect for suspect in suspects if unshared.isdisjoint((suspect.path, f"{suspect.path}/"))]
        asked = [suspect.path for suspect in self._suspects]
        asked += (place for s in self._suspects if s.page.is_on_demand for place in lookup.places(s.page, s.subject))
        self._history = background(lambda: lookup.moves.look_up(path.rstrip("/") for path in asked))

    def findings(self) -> Iterator[Finding]:
        self._history.result()
        return filter(None, map(self._judged, self._suspects))

    def _judged(self, suspect: _Suspect) -> Finding | None:
        lookup, path = self._lookup, suspect.path
        if not ((has_existed := lookup.once_existed(path)) or suspect.is_sure):
            return None
        destination = lookup.destination(path)
        finding = _finding(suspect, destination, lookup.namesake(path))._replace(cause=self._cause(suspect))
        if lookup.never_existed(path) and not self._is_misspelled(suspect):
            return finding.as_note(NEVER_EXISTED)._replace(fix="")
        if suspect.kind != "path" or not has_existed:
            return finding
        if suspect.may_come and not destination:
            return finding._replace(replacement=None, is_advice=True)
        if not destination:
            return finding._replace(missing=Missing((f":(literal){path}",)))
        # A line that has both places tells of the move.
        is_told = re.search(rf"(?<![\w./-]){re.escape(destination)}/?(?![\w/-])", suspect.page.line(suspect.line))
        return None if is_told else finding

    def _is_misspelled(self, suspect: _Suspect) -> bool:
        """Tell whether a path that never existed is meant to. Most are examples, outputs or another project's."""
        folder, name = posixpath.split(suspect.path)
        if suspect.kind in ("link", "import"):
            return not suspect.subject.endswith("/")
        if not name.endswith((*languages.code_suffixes(), ".sh")):
            return False
        beside = [posixpath.splitext(each)[0] for each in self._repository.children(folder or ".")]
        is_near = difflib.get_close_matches(posixpath.splitext(name)[0], beside, 1, _ALIKE)
        # A sentence often leaves out the folders in the middle.
        is_misplaced = (suspect.is_whole_line or suspect.page.is_code(suspect.line)) and self._lookup.namesake(
            suspect.path
        )
        return bool(is_near or is_misplaced or (suspect.kind == "diagram" and beside))

    def _cause(self, suspect: _Suspect) -> str:
        """Name the outermost part of the path that is not there."""
        folders = map(str, reversed(PurePosixPath(suspect.path).parents))
        gone = next((folder for folder in folders if not self._lookup.exists(folder)), suspect.path)
        is_folder = any(
            other.path.startswith(f"{gone}/") or (other.path == gone and other.subject.endswith("/"))
            for other in self._suspects
        )
        return f"{gone}{'/' * is_folder} does not exist."

    def _links(self, page: Page) -> Iterator[_Suspect]:
        imports = page.find(r"(?<!\S)@([\w.-][\w./-]*\.(?:md|mdc|txt|json))\b")
        for kind, found in (("link", page.links), ("import", imports)):
            for mention in found:
                target = unquote(mention.text.partition("#")[0].partition("?")[0]).removeprefix("@")
                places = (
                    self._lookup.places(page, target) if _PATH.fullmatch(target.lstrip("/").replace(" ", "-")) else []
                )
                if places and not any(map(self._lookup.exists, places)) and not wording.is_placeholder(target):
                    is_word = kind == "link" and not re.search(r"\.|^[^/].*/", target)  # [text](url), or a site's route
                    yield _Suspect(page, mention.line, mention.text.partition("#")[0], places[0], kind, not is_word)

    def _named(self, page: Page) -> Iterator[_Suspect]:
        bare = page.find(rf"(?<![^\s(*])((?:[\w.-]+/)+[\w.-]+{wording.suffix()})(?![\w/-])")
        arguments = (
            mention._replace(
                text=word if call.cd == "." or self._lookup.exists(word.removesuffix("/...")) else f"{call.cd}/{word}"
            )
            for call, mention in page.calls
            for before, word in zip(("", *call.arguments), call.arguments, strict=False)
            if "/" in word
            and not word.startswith(("/", "@"))
            and word not in _task_names(call)
            and call.words[0] not in ("git", "gh", "mkdir", "touch", "cp", "mv", "docker", "rm", "curl")
            and not re.match("-o$|--out", before)
        )
        is_made = re.search(r"git clone|mkdir|\b(init|new|create)\b", " ".join(call.line for call, _ in page.calls))
        entered = {call.cd: mention for call, mention in reversed(page.calls) if call.cd != "." and not is_made}
        for folder, mention in entered.items():
            if self._is_missing_folder(page, folder) and f"cd {folder}" in page.text:
                yield _Suspect(page, mention.line, folder, folder, "path", True)
        for mention in (*page.spans, *bare, *arguments):
            subject = re.sub(
                r"(::.*|:\d+(-\d+)?|:[A-Za-z_]\w*(\(\))?|#.*|/\.\.\.|/\*++(\.\w+|/.*)?)$", "", mention.text
            )
            if suspect := self._suspect(page, mention, subject):
                yield suspect

    def _is_missing_folder(self, page: Page, folder: str) -> bool:
        """Tell whether `cd` names a folder that is not there.

        Successive `cd`s in a list of examples each start from the root, so only a single step is judged.
        """
        is_plain = re.fullmatch(r"\w[\w.-]*", folder) and not (
            wording.is_placeholder(folder) or wording.is_output(folder)
        )
        is_checkout = folder.lower() in self._repository.root.name.lower()
        return bool(is_plain) and not is_checkout and not self._lookup.ends_a_path(folder)

    def _suspect(self, page: Page, mention: Mention, subject: str) -> _Suspect | None:
        path = subject.removeprefix("./").replace("/./", "/")
        is_file, is_folder = wording.is_file_name(path), path.endswith("/") or subject != mention.text
        if not _PATH.fullmatch(path) or not ("/" in path or is_file) or path.startswith("@") or wording.is_output(path):
            return None
        places = self._lookup.places(page, path)
        is_there = (
            not places
            or any(map(self._lookup.exists, places))
            or self._lookup.ends_a_path(path.lstrip("./") if path.startswith("../") and page.folder == "." else path)
        )
        if (
            is_there
            or wording.is_known_absent(mention)
            or (page.is_on_demand and self._fits_any_project(path, mention))
        ):
            return None
        # A branch, a media type or a package has slashes too, but does not start in one of our folders.
        top, _, rest = re.sub(r"^(\.\./)+(?=[^/]+/.)", "", path).rstrip("/").partition("/")
        anchored = [place for place in places if rest and self._lookup.exists(place.removesuffix(f"/{rest}"))]
        is_ours = anchored or top in _USUAL_FOLDERS or re.fullmatch(r"[A-Z_]+\.md", path) or subject.startswith("./")
        # A file of the same telling name shows that the path is meant to be one of ours.
        name = posixpath.basename(path)
        is_telling = rest and languages.language_of(name) and re.search(r"\w[_-]\w|[a-z][A-Z]", name)
        is_ours = is_ours or bool(is_telling and self._lookup.named(re.escape(name)))
        is_spelled_as_path = is_file or is_folder or (anchored and "/" in rest)
        is_sure = (
            is_ours and is_spelled_as_path and not (wording.is_placeholder(path) or wording.may_be_absent(mention))
        )
        line = page.line(mention.line)
        before, found, after = line.partition(subject)
        is_entry = found and _ENTRY_START.fullmatch(before) and _ENTRY_END.match(after) and line.count("`") <= 2
        suspect = _Suspect(page, mention.line, subject, (anchored or places)[0], "path", bool(is_sure), bool(is_entry))
        return suspect._replace(may_come=wording.is_to_be_made(mention))

    def _fits_any_project(self, path: str, mention: Mention) -> bool:
        """Tell whether it is a bare name, an example, or in a language that the project does not use."""
        is_foreign = languages.language_of(path) and not self._repository.ending_in(posixpath.splitext(path)[1])
        is_example = wording.is_placeholder(path) or wording.is_example(mention)
        is_bare = "/" not in path.rstrip("/") and not mention.text.startswith("./")
        return is_bare or is_example or bool(is_foreign and path.count("/") > 1)

    def _drawn(self, page: Page) -> Iterator[_Suspect]:
        for before, block in pairwise([None, *page.blocks]):
            if not block or block.kind != "code" or rules.matches("check.example", lead_in(before)):
                continue
            drawn = [entry for entry in diagrams.entries(block) if _PATH.fullmatch(entry[2])]
            # The first line is often the checkout's own folder, which is no part of a path.
            topless = [(number, name, path.partition("/")[2]) for number, name, path in drawn[1:] if "/" in path]
            if len(topless) == len(drawn) - 1 and len(self._dead(topless)) < len(self._dead(drawn[1:])):
                drawn = topless
            dead = self._dead(drawn)
            outermost = [entry for entry in drawn if entry[2] in dead and posixpath.dirname(entry[2]) not in dead]
            if len(outermost) > len(drawn) - len(dead):
                continue  # a layout to follow, or another project's
            for number, name, path in outermost:
                is_excused = (
                    wording.is_placeholder(path) or wording.is_output(path) or _EXCUSE.search(page.line(number))
                )
                if re.search("[/.]", name) and not is_excused and ("/" in path or not page.is_on_demand):
                    is_leaf = not any(other.startswith(f"{path}/") for other in dead)
                    is_leaf &= not re.search("[├└│]", page.line(number).partition(name)[2])  # a second column
                    yield _Suspect(
                        page,
                        number,
                        name,
                        self._lookup.completed(page, path),
                        "diagram",
                        not page.is_on_demand,
                        is_leaf,
                    )

    def _dead(self, drawn: Sequence[tuple[int, str, str]]) -> set[str]:
        return {path for _, _, path in drawn if not (self._lookup.ends_a_path(path) or self._lookup.exists(path))}


@functools.lru_cache(maxsize=8)
def _task_names(call: Call) -> frozenset[str]:
    """Return the call's task names. `make site/index.html` names a target, which need not be there yet."""
    found = invocation(core(call.arguments))
    return frozenset(found.names if found and found.runner in ("make", "task", "just") else ())


def _doubt(suspect: _Suspect) -> tuple[bool, bool]:
    """Rank the readings of one place, the surest first. A diagram's reading knows its folders."""
    return not suspect.is_sure, suspect.kind == "path"


def _finding(suspect: _Suspect, destination: str, namesake: str) -> Finding:
    what = {"link": "The link to {} is dead.", "import": "The import of {} is dead."}.get(
        suspect.kind, "{} does not exist."
    )
    subject = suspect.subject
    slash = "/" if subject.endswith("/") else ""
    shown = suspect.path + slash if suspect.kind == "diagram" else subject
    fix, replacement = "", None
    if destination:
        written = subject.strip("/").removeprefix("./")
        start = suspect.path.removesuffix(written) if suspect.path.endswith(written) else None
        fix = f"it is now {destination}"
        if suspect.kind in ("link", "import") and not subject.startswith("/"):
            replacement = posixpath.relpath(destination, posixpath.dirname(suspect.page.path) or ".")
        elif start is not None and destination.startswith(start):
            replacement = subject.replace(written, destination.removeprefix(start))
        elif suspect.kind != "diagram":
            replacement = destination + slash
    elif namesake:
        fix = f"perhaps {namesake} is meant"  # only a guess, so no line is changed for it
    elif suspect.is_whole_line:
        fix, replacement = "remove the line", ""
    return Finding(
        suspect.page.path, suspect.line, "stale-path", shown, what.format(shown), fix, replacement, written=subject
    )
