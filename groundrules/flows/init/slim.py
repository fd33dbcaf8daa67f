"""Offers to move the sections that are about one folder out of an oversized file, into rules limited to that folder."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from groundrules.evidence.instructions.scopes import FORMS
from groundrules.flows.init import files, relink, revise, scoped, size, split
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Field
from groundrules.model.proposal import Offer
from groundrules.text import links, markdown, outline
from groundrules.text.display import counted, listing
from groundrules.text.encoding import split_lines

QUESTION = "slim"
FEWEST_PATHS = 3
NEARLY_ALL = 0.85
FEWEST_CHARACTERS = 200  # a shorter section saves little more than its pointer costs


def slim(situation: Situation, tree: Worktree) -> None:
    fallback = (form for form in FORMS if form.folder in tree.around.rule_folders)
    form = next(iter([*scoped.forms(situation, tree), *fallback]), None)
    is_asked, pages = situation.just_asked(QUESTION, "move"), tree.pages()
    rules: dict[str, str] = {}  # by folder
    for path in dict.fromkeys(map(tree.real, (files.target(situation), files.CLAUDE))):
        if not form or path not in pages or files.is_private(tree.evidence, path) or not size.is_oversized(tree, path):
            continue
        found = _Page(situation, tree, path).movable()
        if found and is_asked:
            going: dict[str, set[int]] = {}
            for folder, parts in found.items():
                name = re.sub(r"\W+", "-", folder).strip("-")
                rule = rules[folder] = rules.get(folder) or scoped.begin(tree, form, name, [f"{folder}/**"])
                going[rule] = {number for part in parts for number in range(part.start, part.end)}
                tree.notes.append("Moves {} to {}.".format(listing([f'"{part.heading}"' for part in parts]), rule))
            split.move_lines(tree, path, going, set().union(*going.values()))
        elif found and not situation.asked(QUESTION, "keep"):
            count = counted(sum(part.end - part.start for parts in found.values() for part in parts), "line")
            label = f"Slim {path}: move {count} to rules for {listing([f'{folder}/' for folder in found])}"
            tree.offers.append(Offer(label, QUESTION, ("move",)))


class _Page:
    """An always-loaded file, and the folder that each of its sections is about."""

    def __init__(self, situation: Situation, tree: Worktree, path: str) -> None:
        self._tree, self._path, self._text = tree, path, tree.text(path)
        self._lines = split_lines(self._text.removeprefix("\ufeff"))
        self._packages = {fact.value.lower(): fact.value for fact in tree.evidence.all(Field.PACKAGE)}
        ours = set(tree.written.get(path, {}).values())
        self._fixed = outline.managed_lines(self._text) | revise.preserved_lines(self._text, situation)
        self._fixed |= {number - 1 for number in tree.secrets(path)}
        self._fixed |= {number for number, line in enumerate(self._lines) if line in ours}
        # Most agents follow no import in a rule.
        imports = (link for link in links.find(self._text) if link.kind == "import" and link.path in tree.known)
        self._fixed |= {self._text.count("\n", 0, link.start) for link in imports}

    def movable(self) -> dict[str, list[outline.Part]]:
        found: dict[str, list[outline.Part]] = {}
        outer = outline.parts(self._text)
        has_title = bool(outer) and outer[0].level == 1
        for folder, part in self._scoped([*outer[0].children, *outer[1:]] if has_title else outer):
            found.setdefault(folder, []).append(part)
        return found

    def _scoped(self, parts: Iterable[outline.Part]) -> Iterator[tuple[str, outline.Part]]:
        for part in parts:
            is_free = self._fixed.isdisjoint(range(part.start, part.end))
            is_long = sum(map(len, self._lines[part.start : part.end])) >= FEWEST_CHARACTERS
            if is_free and is_long and (folder := self._named(part) or self._holding_its_paths(part)):
                yield folder, part
            else:
                yield from self._scoped(part.children)

    def _named(self, part: outline.Part) -> str:
        """Return the one folder that the heading spells as a path, or the package whose name is all of the heading."""
        named = self._paths(part.heading)
        if len(named) == 1 and named <= self._tree.around.folders:
            return named.pop()
        return self._packages.get(part.heading.lower(), "")

    def _holding_its_paths(self, part: outline.Part) -> str:
        """Return the deepest folder with nearly all of the section's paths, and with one of each subsection's."""
        lines = self._lines[part.start : part.end]
        paths = self._paths("\n".join(lines))
        if len(paths) < FEWEST_PATHS or any(self._tree.roles.get(line.strip()) for line in lines):
            return ""  # the commands that build and test are needed everywhere
        counts = Counter(each for path in paths for each in accumulate(path.split("/"), posixpath.join))
        folder = max((each for each, count in counts.items() if count >= NEARLY_ALL * len(paths)), key=len, default="")
        below = (self._paths("\n".join(self._lines[child.start : child.end])) for child in part.children)
        return folder if all(any(f"{path}/".startswith(f"{folder}/") for path in each) for each in below) else ""

    def _paths(self, text: str) -> set[str]:
        """Return the files and folders that the text names. A bare word is a path only as a whole code span."""
        words = [word.rstrip(".") for word in re.findall(r"[\w.@/-]+", text) if "/" in word]
        named = [*words, *markdown.code_spans(text), *relink.places(self._tree, text, self._path)]
        named = [path for path in named if not path.endswith(".md")]  # a guide is named to be read, not to be worked on
        return {path.removeprefix("./").strip("/") for path in named} & self._tree.around.paths
