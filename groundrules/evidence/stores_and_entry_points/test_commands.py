"""Makes the command that runs some test files, from the test commands that the scan found."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from groundrules.evidence import languages, rules
from groundrules.evidence.ecosystems import ecosystems
from groundrules.evidence.languages import language_of
from groundrules.evidence.stores_and_entry_points.product import folder_of
from groundrules.evidence.stores_and_entry_points.test_forms import PLACEHOLDER, Selection, fill
from groundrules.model.evidence import WORKSPACE_MEMBER, Command, Evidence, Field, Role


def command_for(evidence: Evidence, test_files: Sequence[str]) -> Command | None:
    """Make a command for the files of one project and language, those of the first file. The others are left out."""
    files = list(dict.fromkeys(filter(language_of, test_files)))
    language = language_of(files[0]) if files else ""
    files = [path for path in files if language_of(path) == language]
    files = [path for path in files if _project(evidence, path) == _project(evidence, files[0])]
    for cwd in _folders(evidence, files or test_files[:1], language):
        if command := next(_commands_in(evidence, cwd, language, files), None):
            return command
    return None if test_files else next(_usable(evidence, Role.TEST, None, ""), None)


def _holds(folder: str, path: str) -> bool:
    return folder == "." or path.startswith(f"{folder}/")


def _inside(folder: str, path: str) -> str:
    return path.removeprefix(f"{folder}/")


def _manifests(evidence: Evidence, language: str) -> list[str]:
    patterns = [e.manifests for e in ecosystems() if e.name == language or (e.name, language) == ("deno", "node")]
    paths = (fact.citations[0].path for fact in evidence.all(Field.MANIFEST, Field.PACKAGE) if fact.citations)
    return [path for path in paths if any(re.fullmatch(pattern, path.rpartition("/")[2]) for pattern in patterns)]


def _project(evidence: Evidence, path: str) -> str:
    """Return the package that holds `path`, unless the root's commands reach it."""
    own = set(map(folder_of, _manifests(evidence, language_of(path))))
    apart = (fact.value for fact in evidence.all(Field.PACKAGE) if fact.detail != WORKSPACE_MEMBER)
    return next((folder for folder in apart if folder in own and _holds(folder, path)), ".")


def _folders(evidence: Evidence, files: Sequence[str], language: str) -> list[str]:
    """List where a command for all of `files` may be run, best first."""
    folders = {".", *(command.cwd for command in evidence.commands)}
    holding = [folder for folder in folders if folder == "." or (files and all(_holds(folder, p) for p in files))]
    is_deno = language == "node" and any(fact.detail == "deno" for fact in evidence.all(Field.MANIFEST))
    # The root of such a workspace knows its members, and its command has the flags that CI uses.
    runs_from_root = is_deno or (language and languages.named(language).get("tests_run_from_root"))
    root_first = runs_from_root and _project(evidence, files[0]) == "."
    return sorted(holding, key=lambda folder: 0 if folder == "." else len(folder), reverse=not root_first)


def _commands_in(evidence: Evidence, cwd: str, language: str, files: Sequence[str]) -> Iterator[Command]:
    tests = [_inside(cwd, path) for path in files if path.rpartition("/")[2] not in languages.listed("test_helpers")]
    if tests:
        yield from _for_package(evidence, cwd, language, tests)
    # A form at the root does not reach into a project that stands apart.
    is_within_reach = bool(tests) and (cwd != "." or _project(evidence, files[0]) == "." or language == "dart")
    for form in _usable(evidence, Role.TEST_ONE, cwd, language) if is_within_reach else ():
        sources = (cite.path for one in (form, *evidence.commands_for(Role.TEST, cwd)) for cite in one.citations)
        cited = [path for path in sources if language == "dotnet" and path.endswith(("proj", ".sln", ".slnx"))]
        manifests = [_inside(cwd, path) for path in (*_manifests(evidence, language), *cited) if _holds(cwd, path)]
        if run := fill(form.run, language, Selection(tests, manifests)):
            yield replace(form, run=run, corrects="")
    yield from _usable(evidence, Role.TEST, cwd, language)


def _for_package(evidence: Evidence, cwd: str, language: str, files: Sequence[str]) -> Iterator[Command]:
    """Yield commands for a workspace member that the scan did not visit. Yarn wants a name, not a folder."""
    member = re.match(r"(packages|apps|libs)/[^/]+(?=/)", files[0])
    if member and all(_holds(member[0], path) for path in files) and not evidence.first(Field.PACKAGE, member[0]):
        for form in _usable(evidence, Role.TEST_PACKAGE, cwd, language):
            if not form.run.startswith("yarn") and PLACEHOLDER.findall(form.run) == ["<package>"]:
                yield replace(form, run=form.run.replace("<package>", shlex.quote(f"./{member[0]}")), corrects="")


def _usable(evidence: Evidence, role: Role, cwd: str | None, language: str) -> Iterator[Command]:
    """Yield the commands for the language, the picks first. One that shows no language, such as a script, runs any."""
    commands = [command for command in evidence.commands if command.role is role and cwd in (None, command.cwd)]
    for command in sorted(commands, key=lambda command: (command.cwd != ".", not command.picked)):
        shown = _languages(command)
        is_whole = role is not Role.TEST or not PLACEHOLDER.search(command.run)
        if is_whole and (not language or not shown or language in shown):
            yield command


def _languages(command: Command) -> set[str]:
    """Return the languages that the command's words show, if any."""
    known = ((each.name, each.get("test_programs")) for each in languages.languages())
    programs = {name: rules.any_of(names) for name, names in known if names}
    for words in (command.run, " ".join(command.body)):
        if shown := {name for name, tools in programs.items() if re.search(rf"(?<![\w-])({tools})(?![\w-])", words)}:
            return shown
    return set()
