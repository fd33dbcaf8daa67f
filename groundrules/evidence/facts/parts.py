"""Chooses the main parts of a repository for its map. A fact's value is a path, and its detail says what that is."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from groundrules.evidence import languages, layout, rules
from groundrules.evidence.facts import descriptions, listed_folders
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field

SMALL = 120  # source files outside tests: below this, a single project is taken in at a glance
MAX_DEPTH = 3
MAX_FOLDERS = 60  # at each depth
MAX_PACKAGES = 16
MAX_DESCRIBED = 8  # folders that are no packages
MINOR, MUCH = 0.01, 0.4  # of the source files
SAMPLE = 200


def detect(repository: Repository) -> Iterator[Fact]:
    """Yield the parts, those that matter most first."""
    if len(layout.packages(repository)) < 2 and len(repository.files) < SMALL:
        return
    parts = _Parts(repository)
    if len(parts.packages) < 2 and parts.total < SMALL:
        return
    packages = list(islice(_with_libraries_gathered(parts.main_packages()), MAX_PACKAGES))
    named = {fact.value[:-1] for fact in packages}
    # What is inside a package is for that package's own file, unless it is much of the repository.
    closed = tuple(f"{folder}/" for folder in parts.packages if parts.size(folder) < MUCH * parts.total)
    others = [
        f for f in dict.fromkeys([*parts.folders, *parts.listed]) if f not in named and not f"{f}/".startswith(closed)
    ]
    main = [f for f in others if 2 * MINOR * parts.total <= parts.size(f) < 0.7 * parts.total]
    main = [f for f in main if f in parts.listed or not rules.matches("map.tests", f)]
    described = list(islice(parts.described(sorted(main, key=parts.rank)), MAX_DESCRIBED))
    described = [up for up in described if sum(fact.value.startswith(up.value) for fact in described) <= 2]
    described = [f for f in described if not any(f is not up and f.value.startswith(up.value) for up in described)]
    named |= {fact.value[:-1] for fact in described}
    conventional = list(parts.conventional([folder for folder in others if folder not in named]))
    found = [*packages, *conventional, *described]
    # A map of only the lesser parts would mislead.
    is_fair = len(conventional) > 1 or sum(parts.size(fact.value[:-1]) for fact in found) >= MUCH * parts.total
    if is_fair and len(found) > (1 if packages or conventional else 2):
        yield from found


def _with_libraries_gathered(packages: Iterable[Fact]) -> Iterator[Fact]:
    """Put a top folder in the place of its modules, where all that is known of them is that they are libraries."""
    by_top: dict[str, list[Fact]] = {}
    for fact in (facts := list(islice(packages, 2 * MAX_PACKAGES))):
        by_top.setdefault(fact.value.partition("/")[0], []).append(fact)
    for fact in facts:
        group = by_top[top := fact.value.partition("/")[0]]
        if len(group) < 3 or any(other.detail != "Android library" for other in group):
            yield fact
        elif fact is group[0]:
            yield Fact(Field.MAP, f"{top}/", fact.citations, "Android library modules")


def _is_aside(folder: str) -> bool:
    return any(rules.matches("map.aside", name) for name in folder.split("/"))


class _Parts:
    """Holds a repository's packages and upper folders, with their sizes and what its docs say of them."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._sizes: dict[str, int] = {}
        self.folders = self._walk()
        self.total = sum(self.size(f) for f in self.folders if "/" not in f and not rules.matches("map.tests", f))
        found = layout.packages(repository)
        # The test packages that stand among the others are parts too.
        parents = set(map(posixpath.dirname, found))
        beside = [folder for folder in self.folders if posixpath.dirname(folder) in parents]
        tests = [
            f for f in beside if re.search(r"(?i)[-_.]test|test\w*[-_]|e2e", f) and layout.ecosystems_at(repository, f)
        ]
        self.packages = [f for f in dict.fromkeys([*found, *tests]) if not _is_aside(f)]
        self._manifests = {
            folder: "\n".join(repository.text(path) for _, path in layout.ecosystems_at(repository, folder))
            for folder in self.packages
        }
        names = {f: re.search(r'\bname"?\s*[=:]\s*"([^"\n]+)"', self._manifests[f]) for f in self.packages}
        self._names = {folder: name[1] if name else posixpath.basename(folder) for folder, name in names.items()}
        starts = [f for f in self.folders if f.count("/") < 2 and self.size(f) >= self.total / 5]
        self.listed: dict[str, list[descriptions.Said]] = {}
        by_name = {name: folder for folder, name in self._names.items()}
        for folder, words, cited in listed_folders.descriptions(repository, starts, by_name):
            if not _is_aside(folder):
                self.listed.setdefault(folder, []).append((words, cited))

    def _walk(self) -> list[str]:
        """List the folders near the root. Only the largest are looked into."""
        found, level = [], ["."]
        for _ in range(MAX_DEPTH):
            names = [(up, name[:-1]) for up in level for name in self._repository.children(up) if name.endswith("/")]
            level = [posixpath.normpath(f"{up}/{name}") for up, name in names if not rules.matches("map.aside", name)]
            level.sort(key=lambda folder: -len(self._repository.under(folder)))
            found += sorted(level[: 8 * MAX_FOLDERS])
            level = level[:MAX_FOLDERS]
        return found

    def size(self, folder: str) -> int:
        """Count the source files below a folder, by a sample if they are many."""
        if folder not in self._sizes:
            files, suffixes = self._repository.under(folder), languages.source_suffixes()
            step = len(files) // SAMPLE + 1
            self._sizes[folder] = step * sum(path[path.rfind(".") :] in suffixes for path in files[::step])
        return self._sizes[folder]

    def rank(self, folder: str, users: int = 0) -> tuple[int, str]:
        """Order by size and use, coarsely, so that a few new files do not change the map."""
        return -((self.size(folder) * (1 + min(users, 3))) ** 2).bit_length() - 2 * (folder in self.listed), folder

    def main_packages(self) -> Iterator[Fact]:
        """Yield the packages that are large, much used, installed on their own, or apps."""
        lockfiles = {name for names in languages.merged("lockfiles").values() for name in names}
        users = {}
        for folder, name in self._names.items():
            spellings = (f'"{name}"', f':{name}"', f"\n{name} ", f"\n{name}.workspace", f"{name}.csproj", f">{name}<")
            texts = (text for other, text in self._manifests.items() if other != folder)
            users[folder] = sum(any(spelling in text for spelling in spellings) for text in texts)
        for folder in sorted(self.packages, key=lambda folder: self.rank(folder, users[folder])):
            is_main = self.size(folder) >= MINOR * self.total / (2 if users[folder] else 1)
            is_main |= not lockfiles.isdisjoint(self._repository.children(folder)) and self.size(folder) >= 10
            if is_main or any(says.endswith(" app") for says, _ in descriptions.role(self._repository, folder)):
                facts = list(self.described([folder]))
                if not facts and users[folder] >= max(2, len(users) / 2):
                    cited = Citation(layout.ecosystems_at(self._repository, folder)[0][1])
                    facts = [Fact(Field.MAP, f"{folder}/", (cited,), "Most other packages depend on it")]
                yield from facts

    def described(self, folders: list[str]) -> Iterator[Fact]:
        """Yield a fact for each folder of which something is known, from the best source."""
        repository = self._repository
        for folder in folders:
            role = descriptions.role(repository, folder) if folder in self.packages else ()
            for words, cited in chain(self.listed.get(folder, ()), descriptions.own_words(repository, folder), role):
                # A description that several manifests have was copied from one to the next.
                is_copied = len(words) > 20 and sum(words in text for text in self._manifests.values()) > 1
                if not is_copied and (said := descriptions.sentence(words, folder)):
                    yield Fact(Field.MAP, f"{folder}/", (cited,), said)
                    break

    def conventional(self, folders: list[str]) -> Iterator[Fact]:
        """Yield the folders and files whose role a framework sets. Each is cited as itself."""
        repository = self._repository
        roles = {folder: descriptions.convention(repository, folder) for folder in folders}
        for file in (f"{f}/{name}" for f in folders if f.endswith("tests") for name in ("cases.py", "base.py")):
            if file.count("/") <= 2 and repository.has(file):
                roles[file] = descriptions.convention(repository, file)
        signs = ("apps.py", "migrations/0001_initial.py")
        apps = Counter(posixpath.dirname(f) for f in folders if any(repository.has(f"{f}/{sign}") for sign in signs))
        roles |= {folder: "The Django apps" for folder, count in apps.items() if folder and count >= 3}
        for web in (f for f in folders if f.endswith("_web") and repository.has(f"{f}/endpoint.ex")):
            roles[web] = "The web layer (Phoenix)"
            if web.removesuffix("_web") in folders:
                roles[web.removesuffix("_web")] = "The application behind the web layer (Phoenix contexts)"
        for config in filter(rules.matcher(rules.entry("map.bundler")), repository.children(".")):
            for folder in (f for f in folders if posixpath.basename(f) in rules.entry("map.bundled_folders")):
                if re.search(rf"""["'](\./)?{re.escape(folder)}/""", repository.text(config)):
                    roles[folder] = f"Front-end source, built by {config.partition('.')[0]}"
        # A folder of tests is named after what it tests.
        roles = {f: role for f, role in roles.items() if "test" in role.lower() or not rules.matches("map.tests", f)}
        chosen: dict[str, str] = {}  # one place for each role, or every app would bring its templates
        for path in sorted(filter(roles.get, roles), key=self.rank):
            if self.size(path) >= 5 or repository.has(path) or "test" in roles[path].lower():
                chosen.setdefault(path if repository.has(path) else roles[path], path)
        for path in chosen.values():
            yield Fact(Field.MAP, path if repository.has(path) else f"{path}/", (Citation(path),), roles[path])
