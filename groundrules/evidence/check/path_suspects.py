"""Lists the paths, links and imports in a page that seem to lead nowhere."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from groundrules.evidence import languages, rules
from groundrules.evidence.check import diagrams, wording
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.commands.code_blocks import lead_in
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import Call
from groundrules.text.patterns import lazy

_PATH = lazy(r"[\w.@+\[\]()-]+(/[\w.@+\[\]()-]+)*/?")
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


class Suspect(NamedTuple):
    page: Page
    line: int
    subject: str
    path: str  # from the root
    kind: str  # how it was mentioned
    is_sure: bool  # else it counts only if the history shows that it existed
    is_whole_line: bool = False
    is_doubtful: bool = False  # it is an example, or the text asks for it to be made


def find(lookup: Lookup, pages: Sequence[Page]) -> list[Suspect]:
    """Return one suspect for each path on a line, but none that git ignores."""
    reader = _Reader(lookup)
    found = [each for page in pages for source in (reader.links, reader.named, reader.drawn) for each in source(page)]
    surest = {(s.page.path, s.line, s.path): s for s in sorted(found, key=_doubt)[::-1]}
    found = [*reversed(surest.values())]
    unshared = lookup.repository.ignored_as_file_or_folder([suspect.path for suspect in found])
    return [suspect for suspect in found if suspect.path not in unshared]


class _Reader:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._repository = lookup, lookup.repository

    def links(self, page: Page) -> Iterator[Suspect]:
        imports = page.find(r"(?<!\S)@([\w.-][\w./-]*\.(?:md|mdc|txt|json))\b")
        for kind, found in (("link", page.links), ("import", imports)):
            for mention in found:
                target = unquote(mention.text.partition("#")[0].partition("?")[0]).removeprefix("@")
                places = (
                    self._lookup.places(page, target) if _PATH.fullmatch(target.lstrip("/").replace(" ", "-")) else []
                )
                is_shown = wording.is_placeholder(target) or mention.before.count('"') % 2  # how to write a link
                if places and not any(map(self._lookup.exists, places)) and not is_shown:
                    is_word = kind == "link" and not re.search(r"\.|^[^/].*/", target)  # [text](url), or a site's route
                    subject, is_example = mention.text.partition("#")[0], wording.is_example(mention)
                    yield Suspect(page, mention.line, subject, places[0], kind, not is_word, is_doubtful=is_example)

    def named(self, page: Page) -> Iterator[Suspect]:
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
            and call.words[0]
            not in ("git", "gh", "mkdir", "touch", "cp", "mv", "docker", "rm", "curl", "test", "[", "[[")
            and not re.match("-o$|--out", before)
            and (call.cd == "." or self._lookup.ends_a_path(call.cd))  # else each line starts from the root again
        )
        is_made = re.search(r"git clone|mkdir|\b(init|new|create)\b", " ".join(call.line for call, _ in page.calls))
        entered = {call.cd: mention for call, mention in reversed(page.calls) if call.cd != "." and not is_made}
        for folder, mention in entered.items():
            if self._is_missing_folder(page, folder) and f"cd {folder}" in page.text:
                yield Suspect(page, mention.line, folder, folder, "path", True)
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

    def _suspect(self, page: Page, mention: Mention, subject: str) -> Suspect | None:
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
        is_doubtful = wording.is_to_be_made(mention) or wording.is_example(mention) or page.is_sample(mention.line)
        place = (anchored or places)[0]
        return Suspect(page, mention.line, subject, place, "path", bool(is_sure), bool(is_entry), is_doubtful)

    def _fits_any_project(self, path: str, mention: Mention) -> bool:
        """Tell whether it is a bare name, an example, or in a language that the project does not use."""
        is_foreign = languages.language_of(path) and not self._repository.ending_in(posixpath.splitext(path)[1])
        is_example = wording.is_placeholder(path) or wording.is_example(mention)
        is_bare = "/" not in path.rstrip("/") and not mention.text.startswith("./")
        return is_bare or is_example or bool(is_foreign and path.count("/") > 1)

    def drawn(self, page: Page) -> Iterator[Suspect]:
        for before, block in zip([None, *page.blocks], page.blocks, strict=False):
            if block.kind != "code" or rules.matches("check.example", lead_in(before)):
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
                described = page.line(number).partition(name)[2]
                is_excused = wording.is_placeholder(path) or wording.is_output(path) or _EXCUSE.search(described)
                is_excused = is_excused or rules.matches("check.is_absent", described)
                is_sure = not (page.is_on_demand or rules.matches("check.not_there_yet", described))
                if re.search("[/.]", name) and not is_excused and ("/" in path or not page.is_on_demand):
                    is_leaf = not any(other.startswith(f"{path}/") for other in dead)
                    is_leaf &= not re.search("[├└│]", described)  # a second column
                    yield Suspect(page, number, name, self._lookup.completed(page, path), "diagram", is_sure, is_leaf)

    def _dead(self, drawn: Sequence[tuple[int, str, str]]) -> set[str]:
        return {path for _, _, path in drawn if not (self._lookup.ends_a_path(path) or self._lookup.exists(path))}


@functools.lru_cache(maxsize=8)
def _task_names(call: Call) -> frozenset[str]:
    """Return the call's task names. `make site/index.html` names a target, which need not be there yet."""
    found = invocation(core(call.arguments))
    return frozenset(found.names if found and found.runner in ("make", "task", "just") else ())


def _doubt(suspect: Suspect) -> tuple[bool, bool]:
    """Rank the readings of one place, the surest first. A diagram's reading knows its folders."""
    return not suspect.is_sure, suspect.kind == "path"
