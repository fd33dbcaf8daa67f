"""Chooses the commands that check some files: the tests, the lint and the type check of each package that has one."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence import languages, layout, rules
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.languages import language_of
from groundrules.evidence.stores_and_entry_points.test_commands import command_for
from groundrules.model.evidence import CHECKING, Command, Evidence, Package, Reach, Role
from groundrules.plans.paths import is_prose, is_test
from groundrules.text import globs
from groundrules.text.display import listing
from groundrules.text.markdown import code


class PackageChecks(NamedTuple):
    folder: str
    commands: tuple[Command, ...]  # the tests first; one may run in a folder above, if it reaches down here
    unproved: str = ""  # why they cannot prove the change

    @property
    def name(self) -> str:
        return "the root" if self.folder == "." else f"{self.folder}/"

    @property
    def correction(self) -> str:
        """Give the command line that sets this package's test command."""
        package = [] if self.folder == "." else ["--package", self.folder]
        return shlex.join(["groundrules", "scan", "--set-test", "COMMAND", *package])


def checks_for(evidence: Evidence, paths: Sequence[str]) -> list[PackageChecks]:
    """Give the checks of each package that the paths touch. Documents touch none, and no path at all stands for `.`."""
    checker = _Checker(evidence)
    touched: dict[Package, list[str]] = {}
    for path in map(posixpath.normpath, paths or ["."]):
        for package in () if _is_document(path) else checker.touched_by(path):
            touched.setdefault(package, []).append(path)
    found = []
    for package, own in touched.items():
        checks = checker.checks(package, own)
        # The settings at the top of a monorepo have no tests to ask for.
        is_settings = package.folder == "." and len(touched) > 1 and not any(map(_is_source, own))
        found.append(checks._replace(unproved="") if is_settings else checks)
    return [checks for checks in found if checks.commands or checks.unproved]


def brief_lines(evidence: Evidence, paths: Sequence[str]) -> list[str]:
    """Name, in Markdown, the commands that `done --prove` will run for these paths."""
    found = checks_for(evidence, paths)
    whole = list(dict.fromkeys(command.line for checks in found for command in checks.commands))
    tests = [path for path in paths if is_test(path)]
    narrow = command_for(evidence, tests) if tests and whole else None
    lines = [f"For a quick first check: {code(narrow.line)}", ""] if narrow and narrow.line not in whole else []
    if whole:
        # Each `cd` is kept to its own line, so that the block can be run as a whole.
        typed = [f"({line})" if line.startswith("cd ") and whole[1:] else line for line in whole]
        lines += ["These must pass, from the repository's root:", "", "```sh", *typed, "```", ""]
    if unproved := [checks for checks in found if checks.unproved]:
        names = listing(["the root" if each.folder == "." else code(each.name) for each in unproved])
        lines += [
            f"No test command is known for this work in {names}, so `--prove` cannot pass yet. "
            f"Once there are tests, name their command: {code(unproved[0].correction)}",
            "",
        ]
    return lines[:-1]


class _Checker:
    def __init__(self, evidence: Evidence) -> None:
        self._commands = [command for command in evidence.commands if command.reaches]
        tests = [command for command in self._commands if command.role is Role.TEST]
        self._given = {command.cwd for command in tests if command.corrects}
        known = {folder: Package(folder) for folder in (".", *self._given)} | {p.folder: p for p in evidence.packages}
        # A folder that has only a task runner is a package if that runs tests.
        self._packages = [
            package
            for package in sorted(known.values(), key=lambda package: -_depth(package.folder))
            if package.ecosystems or package.folder in (".", *(command.cwd for command in tests))
        ]

    def touched_by(self, path: str) -> list[Package]:
        """Give the package of a file, or those that a folder or a glob takes in."""
        language = language_of(path)
        below = [p for p in self._packages if _takes_in(path, p.folder) and (not language or _speaks(p, language))]
        owner = self._owner(re.sub(r"/?[^/]*[*{].*", "", path) or ".", language)
        if path == "." and self._best(Role.TEST, owner, ""):
            below = [package for package in below if not package.workspace]
        return below[::-1] or [owner]

    def checks(self, package: Package, paths: Sequence[str]) -> PackageChecks:
        wanted = list(dict.fromkeys(_language_to_test(package, path) for path in paths))
        chosen: list[Command] = []
        for role in CHECKING:
            for language in wanted:
                if best := self._best(role, package, language, chosen):
                    # A file of no language may serve any of the package's.
                    others = (self._best(role, package, name, chosen) for name in sorted(package.ecosystems))
                    chosen += [best, *(c for c in others if not language and c and c.cwd == best.cwd)]
        missing = [language for language in wanted if not self._best(Role.TEST, package, language)]
        return PackageChecks(package.folder, tuple(dict.fromkeys(chosen)), self._why(package, missing))

    def _why(self, package: Package, missing: list[str]) -> str:
        if not missing:
            return ""
        if unsafe := next(self._reaching(Role.TEST, package, missing[0]), None):
            return f"`{unsafe.line}` rewrites files or does not end by itself, so it is not run"
        if self._best(Role.TEST, package, ""):
            return f"no test command is known for its {listing(missing)} files"
        return "no test command is known"

    def _owner(self, path: str, language: str = "") -> Package:
        """Give the nearest package around the path that is in its language, or else the nearest."""
        around = [package for package in self._packages if _holds(package.folder, path)]
        fitting = (p for p in around if language and (_speaks(p, language) or p.folder in self._given - {"."}))
        return next(fitting, around[0])

    def _best(self, role: Role, package: Package, language: str, chosen: Sequence[Command] = ()) -> Command | None:
        """Prefer a command that is chosen already, then the nearest, then one that is known to be for the language."""
        return min(
            (command for command in self._reaching(role, package, language) if _can_be_run(command, role, chosen)),
            key=lambda command: (
                role is Role.TEST or command not in chosen,
                -_depth(command.cwd),
                command.role is not role,
                not command.picked,
                bool(language) and not any(_same(reach.language, language) for reach in command.reaches),
            ),
            default=None,
        )

    def _reaching(self, role: Role, package: Package, language: str) -> Iterator[Command]:
        for command in self._commands:
            reaches = (r for r in command.reaches if r.role is role and _is_for(r, package, language))
            # A tool that is merely installed above, where another command is the one in use, shows nothing.
            is_meant = command.picked or command.body or command.cwd == package.folder
            if (
                is_meant
                and _holds(command.cwd, package.folder)
                and any(self._arrives(r, command, package) for r in reaches)
            ):
                yield command

    def _arrives(self, reach: Reach, command: Command, package: Package) -> bool:
        """Tell whether the structure shows that this step of the command works on the package."""
        if command.cwd == package.folder and not reach.is_partial:
            return reach.path == "" or not self._is_apart(reach, package)
        if not reach.path:
            return False
        owner = self._owner(reach.path, reach.language)
        if owner == package:
            return True
        if reach.is_partial or not (_speaks(package, reach.language) or command.corrects):
            return False
        if _holds(reach.path, package.folder) and reach.path != owner.folder:  # as in `pytest services/`
            return True
        if is_test(f"{reach.path}/") and package.workspace == command.cwd:  # the workspace keeps its tests apart
            return owner.folder == command.cwd or is_test(f"{owner.folder}/")
        return package.workspace == owner.folder == reach.path

    def _is_apart(self, reach: Reach, package: Package) -> bool:
        """Tell whether the step works on another package, and one that is no member of this one's workspace."""
        owner = self._owner(reach.path, reach.language)
        return package.folder not in (owner.folder, owner.workspace)


def _can_be_run(command: Command, role: Role, chosen: Sequence[Command]) -> bool:
    """Tell whether it only checks. A linter that is merely installed may well report what nobody means to fix."""
    if not command.only_checks or re.search(r"<[a-z]+>", command.run):
        return False
    if role is Role.TEST:
        return command.role in (Role.TEST, Role.CHECK)
    return command in chosen or (command.role is role and bool(command.attested or command.body or command.corrects))


def _is_for(reach: Reach, package: Package, language: str) -> bool:
    """Tell whether the step can check files of the language. A tool from outside the package's own may test any."""
    is_foreign = bool(package.ecosystems) and not _speaks(package, reach.language) and reach.role is Role.TEST
    return not (language and reach.language) or _same(reach.language, language) or is_foreign


def _language_to_test(package: Package, path: str) -> str:
    """Give the language whose tests the file needs. An asset or a helper in another language needs none of its own."""
    language = language_of(path)
    if not language or _speaks(package, language):
        return language
    *folders, _ = path.removeprefix(f"{package.folder}/").split("/")
    is_helper = kind_of(path) is not Kind.SOURCE or not all(map(layout.may_be_a_package, folders[:1]))
    return "" if is_helper or languages.named(language).get("embedded") else language


def _speaks(package: Package, language: str) -> bool:
    return any(_same(name, language) for name in package.ecosystems)


def _same(ecosystem: str, language: str) -> bool:
    return ecosystem == language or {ecosystem, language} == {"deno", "node"}


def _takes_in(path: str, folder: str) -> bool:
    """Tell whether the folder or the glob `path` may hold files of the package in `folder`."""
    if _holds(path, folder):
        return True
    parts, depth = path.split("/"), _depth(folder)
    if not re.search(r"[*{]", start := "/".join(parts[:depth] if depth else parts[:1])):
        return False
    if "**" in parts[: depth or 1]:
        return _holds("/".join(parts[: parts.index("**")]) or ".", folder)
    return bool(depth) and globs.matches(start, folder)


def _holds(folder: str, path: str) -> bool:
    return folder == "." or f"{path}/".startswith(f"{folder}/")


def _depth(folder: str) -> int:
    return 0 if folder == "." else folder.count("/") + 1


def _is_source(path: str) -> bool:
    return posixpath.splitext(path)[1] in languages.source_suffixes()


def _is_document(path: str) -> bool:
    if path.endswith(".txt"):  # or a list of requirements, a build file or a test's data
        return kind_of(path) in (Kind.DOCS, Kind.CHANGELOG) and not languages.is_manifest(path)
    if _is_source(path) or languages.is_manifest(path):
        return False
    is_named_as_one = bool(re.match(r"(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE)[A-Z]*$", posixpath.basename(path)))
    return is_prose(path) or is_named_as_one or bool(rules.matches("search.docs_folder", f"/{path}/"))
