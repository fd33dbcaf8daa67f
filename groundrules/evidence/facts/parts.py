"""Chooses the main parts of a repository for its map. A fact's value is a path, and its detail says what that is."""

import posixpath
import re
from collections.abc import Iterator
from itertools import chain, islice

from groundrules.evidence import languages, layout, rules
from groundrules.evidence.facts import descriptions, folder_roles, listed_folders
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field

SMALL = 120  # source files outside tests: below this, a single project is taken in at a glance
MAX_DEPTH, MAX_DESCRIBED_DEPTH = 5, 3
MAX_FOLDERS = 60  # at each depth
MAX_PACKAGES = 16
MAX_DESCRIBED = 8  # folders that are no packages
MINOR, LARGE, MUCH = 0.01, 0.2, 0.4  # of the source files
SAMPLE = 200
MAX_NAMED = 4  # modules of a group

_BUILD_FILES = {"Gradle": ("/build.gradle.kts", "/build.gradle"), "Maven": ("/pom.xml",)}
_SHARED = "Shared code that other packages depend on"


def detect(repository: Repository) -> Iterator[Fact]:
    """Yield the parts, those that matter most first."""
    if len(layout.packages(repository)) < 2 and len(repository.files) < SMALL:
        return
    parts = _Parts(repository)
    if len(parts.packages) < 2 and parts.total < SMALL:
        return
    packages = list(islice(parts.with_modules_gathered(), MAX_PACKAGES))
    named = {fact.value[:-1] for fact in packages}
    # What is inside a package is for that package's own file, unless it is a large part of the repository.
    closed = tuple(f"{folder}/" for folder in parts.packages if parts.size(folder) < LARGE * parts.total)
    others = [
        f for f in dict.fromkeys([*parts.folders, *parts.listed]) if f not in named and not f"{f}/".startswith(closed)
    ]
    main = [f for f in others if f not in parts.packages and 2 * MINOR <= parts.size(f) / (parts.total or 1) < 0.7]
    main = [f for f in main if f in parts.listed or (f.count("/") < MAX_DESCRIBED_DEPTH and not _is_test(f))]
    # A package's source folder is that package again.
    main = [f for f in main if re.sub(r"/src(/main|/test)?$", "", f) not in named]
    described = list(islice(parts.described(sorted(main, key=parts.rank)), MAX_DESCRIBED))
    # A folder with several described ones inside gives way to them, though a top folder keeps its line.
    wide = [up for up in described if sum(fact.value.startswith(up.value) for fact in described) > 2]
    whole = tuple(fact.value for fact in described if fact not in wide)
    described = [f for f in described if f not in wide or f.value.count("/") == 1]
    described = [fact for fact in described if not fact.value[:-1].startswith(whole)]
    named |= {fact.value[:-1] for fact in described}
    inner = tuple(folder for folder in whole if folder.count("/") > 1)
    conventional = list(
        parts.conventional([folder for folder in others if folder not in named and not folder.startswith(inner)])
    )
    found = [*packages, *conventional, *described]
    # A map of only the lesser parts would mislead.
    telling = [fact for fact in conventional if not fact.detail.startswith("Entry")]
    is_fair = len(telling) > 1 or sum(parts.size(fact.value[:-1]) for fact in found) >= MUCH * parts.total
    if is_fair and len(found) > (1 if packages or conventional else 2):
        yield from found


def _is_test(folder: str) -> bool:
    return bool(rules.matches("map.tests", folder))


def _is_aside(folder: str) -> bool:
    return any(rules.matches("map.aside", name) for name in folder.split("/"))


class _Parts:
    """Holds a repository's packages and upper folders, with their sizes and what its docs say of them."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._sizes: dict[str, int] = {}
        self.folders = self._walk()
        self.total = sum(self.size(f) for f in self.folders if "/" not in f and not _is_test(f))
        found = layout.packages(repository)
        # The test packages that stand among the others are parts too.
        parents = set(map(posixpath.dirname, found))
        beside = [folder for folder in self.folders if posixpath.dirname(folder) in parents]
        tests = [
            f for f in beside if re.search(r"(?i)[-_.]test|test\w*[-_]|e2e", f) and layout.ecosystems_at(repository, f)
        ]
        # So is a front end that lives inside a server's project.
        inner = [f for f in self.folders if repository.has(f"{f}/package.json") and f not in found and not _is_test(f)]
        inner = [f for f in inner if self.size(f) >= self.total / 10 and any(descriptions.role(repository, f))]
        self.packages = [f for f in dict.fromkeys([*found, *tests, *inner]) if not _is_aside(f)]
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

    def with_modules_gathered(self) -> Iterator[Fact]:
        """Yield the main packages. A top folder stands for its modules where little is known of each."""
        facts = list(islice(self._main_packages(), 2 * MAX_PACKAGES))
        for top in (f for f in self.folders if "/" not in f and not _is_test(f)):
            own = [fact for fact in facts if fact.value.startswith(f"{top}/")]
            known = [fact for fact in own if fact.detail not in ("Android library", _SHARED)]
            is_known = 2 * sum(self.size(fact.value[:-1]) for fact in known) >= self.size(top)
            if not is_known and self.size(top) >= 2 * MINOR * self.total and (group := self._module_group(top)):
                facts = [fact for fact in facts if fact not in own or fact.detail.endswith(" app")]
                place = sum(self.size(fact.value[:-1]) > self.size(top) for fact in facts)
                facts.insert(place, group)
        yield from facts

    def _module_group(self, top: str) -> Fact | None:
        """Describe a folder of Gradle or Maven modules by the largest of them."""
        for tool, endings in _BUILD_FILES.items():
            builds = [path for path in self._repository.under(top) if path.endswith(endings) and "/src/" not in path]
            members = {"/".join(path.split("/")[:2]) for path in builds if path.count("/") > 1}
            if len(members) >= 3:
                names = sorted(map(posixpath.basename, sorted(members, key=self.rank)[:MAX_NAMED]))
                words = f"{tool} modules: {', '.join(names)}{' and more' * (len(members) > MAX_NAMED)}"
                return Fact(Field.MAP, f"{top}/", (Citation(builds[0]),), words)
        return None

    def _main_packages(self) -> Iterator[Fact]:
        """Yield the packages that are large, much used, installed on their own, or apps."""
        lockfiles = {name for names in languages.merged("lockfiles").values() for name in names}
        kinds = {f: {each.name for each, _ in layout.ecosystems_at(self._repository, f)} for f in self.packages}
        users = {}
        for folder, name in self._names.items():
            spellings = (f'"{name}"', f':{name}"', f"\n{name} ", f"\n{name}.workspace", f"{name}.csproj", f">{name}<")
            kin = (other for other in self.packages if other != folder and kinds[other] & kinds[folder])
            texts = (self._manifests[other] for other in kin)
            users[folder] = sum(any(spelling in text for spelling in spellings) for text in texts)
        for folder in sorted(self.packages, key=lambda folder: self.rank(folder, users[folder])):
            is_main = self.size(folder) >= MINOR * self.total / (2 if users[folder] else 1)
            is_main |= not lockfiles.isdisjoint(self._repository.children(folder)) and self.size(folder) >= 10
            if is_main or any(says.endswith(" app") for says, _ in descriptions.role(self._repository, folder)):
                facts = list(self.described([folder]))
                is_shared = users[folder] >= (1 if self.size(folder) >= LARGE * self.total else 2)
                if not facts and is_shared and not _is_test(folder):
                    cited = Citation(layout.ecosystems_at(self._repository, folder)[0][1])
                    facts = [Fact(Field.MAP, f"{folder}/", (cited,), _SHARED)]
                yield from facts

    def described(self, folders: list[str]) -> Iterator[Fact]:
        """Yield a fact for each folder of which something is known, from the best source."""
        repository = self._repository
        for folder in folders:
            role = descriptions.role(repository, folder) if folder in self.packages else ()
            own = descriptions.own_words(repository, folder)
            # The manifest of one half of an application mostly has the tagline of the whole.
            sources = (role, own) if folder in rules.entry("map.halves") else (own, role)
            for words, cited in chain(self.listed.get(folder, ()), *sources):
                # A description that several manifests have was copied from one to the next.
                is_copied = len(words) > 20 and sum(words in text for text in self._manifests.values()) > 1
                if not is_copied and (said := descriptions.sentence(words, folder)):
                    yield Fact(Field.MAP, f"{folder}/", (cited,), said)
                    break

    def conventional(self, folders: list[str]) -> Iterator[Fact]:
        """Yield the folders and files whose role a framework sets. Each is cited as itself."""
        repository = self._repository
        roles = folder_roles.roles(repository, sorted(folders, key=self.rank), self.size)
        chosen: dict[str, str] = {}  # one place for each role, or every app would bring its templates
        for path in sorted(roles, key=self.rank):
            least = 5 if path.count("/") < MAX_DESCRIBED_DEPTH else max(5, MINOR * self.total)
            if self.size(path) >= least or repository.has(path) or re.search("(?i)test|^entry", roles[path]):
                chosen.setdefault(path if repository.has(path) else roles[path], path)
        for path in chosen.values():
            yield Fact(Field.MAP, path if repository.has(path) else f"{path}/", (Citation(path),), roles[path])
