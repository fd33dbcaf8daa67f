"""Finds the steps from a clone to a project that runs, in the guides, in CI's test job and in the project's files."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from groundrules.evidence import documents, rules
from groundrules.evidence.commands import names
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.place import Place
from groundrules.evidence.pull_request import migrations, services
from groundrules.evidence.pull_request.project import Project, as_seen, gating, without_ci_flags
from groundrules.model.evidence import Citation, Command, Fact, Field, Role
from groundrules.model.setup import SetupStep

_BY_RULE = (SetupStep.SERVICES, SetupStep.DATABASE, SetupStep.SEED)


def steps(project: Project, checks: Sequence[Command], needed: Sequence[Fact]) -> Iterator[Fact]:
    """Yield one step of each kind that the project has. A set-up script stands for the steps that it takes."""
    guide = _best_guide(project)
    in_ci = [seen for job in project.test_jobs[:1] for seen in _usable(project, list(gating(job)))]
    containers = [match[1] for c in (*project.picked, *checks) if (match := rules.matches("setup.container", c.run))]
    made = [
        services.starting_container(project, containers[0]) if containers and _runs_tests(project) else None,
        services.starting(project, [fact.value for fact in needed]),
    ]
    found: dict[SetupStep, SeenCommand] = {}
    for seen in (*guide, *_usable(project, list(_scripts(project))), *in_ci, *filter(None, made)):
        if kind := kind_of(project, seen):
            found.setdefault(kind, seen)
    if applier := next(iter(_usable(project, list(migrations.appliers(project)))), None):
        found.setdefault(SetupStep.DATABASE, applier)
    inside = _inside(project, found[SetupStep.SCRIPT]) if SetupStep.SCRIPT in found else {}
    if not _container_makes_env_file(project, found) and (env := _env_file(project, has_more=bool(found))):
        found[SetupStep.ENV_FILE] = env
    for kind in (kind for kind in SetupStep if kind in found and kind not in inside):
        yield Fact(Field.SETUP, _as_step(project, found[kind]), (found[kind].citation,), kind)
    for line in filter(None, inside.values()):
        script = found[SetupStep.SCRIPT]
        where = project.script(script) or (project.task(script) or script).citation.path
        yield Fact(Field.SETUP, line, (project.repository.cite(where, re.escape(line)),), SetupStep.IN_SCRIPT)


def kind_of(project: Project, seen: SeenCommand) -> SetupStep | None:
    """Tell which step of a set-up the command line is. Installing is none, since it has a role of its own."""
    line, does = seen.call.line, project.does(seen)
    if does & {Does.TEST, Does.PUBLISH} or rules.matches("setup.destroys", line):
        return None
    if kind := next((kind for kind in _BY_RULE if rules.matches(f"setup.{kind.name.lower()}", line)), None):
        return kind
    name = project.script(seen) or (task.name if (task := project.task(seen)) else "")
    if not name or rules.matches("setup.binstub", name):
        return None
    inside = _inside(project, seen).keys() - {SetupStep.INSTALL}
    is_named = rules.matches("setup.script_name", "-".join(names.tokens(posixpath.basename(name).partition(".")[0])))
    if is_named and (inside or (project.script(seen) and name.startswith(("bin/", "script")))):
        return SetupStep.SCRIPT
    known = {effect.does for effect in project.effects(seen) if effect.tool}
    if not inside or len(seen.call.words) > 4 or known - {Does.OTHER, Does.INSTALL, Does.GENERATE}:
        return None
    if rules.matches("setup.destroys", project.reached(seen)) or inside == {SetupStep.ENV_FILE}:
        return None
    return SetupStep.SCRIPT if len(inside - {SetupStep.SEED}) > 1 else next((k for k in _BY_RULE if k in inside), None)


def _inside(project: Project, seen: SeenCommand) -> dict[SetupStep, str]:
    """Return the steps that a task or script takes, each with its own words for it where they are a whole command."""
    return _steps_in(project.reached(seen).partition("\n")[2])


@functools.lru_cache(maxsize=64)  # a matrix runs one script many times
def _steps_in(script: str) -> dict[SetupStep, str]:
    quoted = (SetupStep.INSTALL, SetupStep.DATABASE, SetupStep.SEED)
    kinds = (SetupStep.ENV_FILE, SetupStep.SERVICES, *quoted)
    matches = {kind: rules.matches(f"setup.{kind.name.lower()}", script) for kind in kinds}
    if (up := matches[SetupStep.SERVICES]) and not rules.matches("setup.detached", up[0]):
        return {}  # it never ends
    return {kind: match[0] if kind in quoted else "" for kind, match in matches.items() if match}


def _usable(project: Project, found: Sequence[SeenCommand]) -> list[SeenCommand]:
    steps = (without_ci_flags(seen) for seen in found if kind_of(project, seen))
    return [seen for seen in steps if project.can_be_typed(seen) and _finds_its_files(project, seen)]


def _finds_its_files(project: Project, seen: SeenCommand) -> bool:
    """Tell whether a step's task or Compose file is there. A guide may be stale, or meant for another folder."""
    words, here = seen.call.words, project.repository.children(seen.cwd)
    if words[0].startswith("docker") and "up" in words:
        return "-f" in words or any(map(services.DEFAULT_FILE.fullmatch, here))
    return not rules.matches("setup.runs_a_task", seen.call.line) or bool(project.task(seen))


def _best_guide(project: Project) -> list[SeenCommand]:
    """Return the steps of the one document that has most kinds of them, since two may describe different ways."""
    by_path: dict[str, list[SeenCommand]] = {}
    for seen in _usable(project, project.documented):
        by_path.setdefault(seen.citation.path, []).append(seen)
    best = max(by_path.values(), key=lambda found: len({kind_of(project, seen) for seen in found}), default=[])
    kinds = [kind_of(project, seen) for seen in best]
    if set(kinds) == {SetupStep.SERVICES}:  # by itself it may be for some optional tests
        return [seen for seen in best if rules.matches("setup.heading", seen.job)]
    # Services that are started only after the database is ready belong to another way.
    last = kinds.index(SetupStep.DATABASE) if SetupStep.DATABASE in kinds else len(kinds)
    return [seen for index, seen in enumerate(best) if index < last or kinds[index] is not SetupStep.SERVICES]


def _scripts(project: Project) -> Iterator[SeenCommand]:
    """Yield the scripts and tasks whose name alone says that they set the project up."""
    paths = filter(project.repository.is_executable, rules.entry("setup.scripts"))
    yield from (as_seen(path, ".", Citation(path)) for path in paths if project.repository.has(path))
    for seen in project.tasks("."):
        name = "-".join(names.tokens(seen.call.words[-1]))
        if rules.matches("setup.script_name", name) or rules.matches("setup.services_name", name):
            yield seen


def _runs_tests(project: Project) -> bool:
    return any(c.role is Role.TEST and rules.matches("setup.container", c.run) for c in project.picked)


def _container_makes_env_file(project: Project, found: dict[SetupStep, SeenCommand]) -> bool:
    """Tell whether the project runs in a container that copies the template as it starts, and may fill it in."""
    if not any(re.search(r"^docker.* exec ", seen.call.line) for seen in found.values()):
        return False
    scripts = project.repository.find(r"([^/]+/){0,2}[^/]*entrypoint[^/]*")
    return any(rules.matches("setup.env_file", project.repository.text(path)) for path in scripts)


def _env_file(project: Project, has_more: bool) -> SeenCommand | None:
    """Find the copy of a template that a guide or CI shows, or else the usual one where the project has a set-up."""
    repository = project.repository
    copies = [*project.documented, *(seen for job in project.test_jobs[:1] for seen in gating(job))]
    for seen in (seen for seen in copies if seen.call.is_literal and rules.matches("setup.env_file", seen.call.line)):
        source, target = (posixpath.normpath(f"{seen.cwd}/{name}") for name in seen.call.arguments[-2:])
        if repository.has(source) and not repository.has(target) and not re.search(r"\bci\b|prod", source):
            return as_seen(f"cp {source} {target}", ".", seen.citation)
    guides = list(filter(None, (*documents.guides(repository), documents.readme(repository))))
    for folder in project.folders[:2]:  # the root, and the largest package
        place = Place(repository, folder, ())
        loads = any(rules.matches("setup.loads_env_file", place.text(name)) for name in rules.entry("setup.manifests"))
        for name in (name for name in repository.children(folder) if rules.matches("setup.env_template", name)):
            both = rf"`{re.escape(name)}`.*`\.env`|`\.env`.*`{re.escape(name)}`"
            cited = next((each for path in guides if (each := repository.cite(path, both)).line), None)
            is_usual = loads and name.lstrip(".").count(".") == 1 and (has_more or _is_application(project))
            if (cited or is_usual) and not place.has(".env"):
                return as_seen(f"cp {place.path(name)} {place.path('.env')}", ".", cited or place.cite(name))
    return None


def _is_application(project: Project) -> bool:
    return any(command.role is Role.DEV for command in project.picked)


def _as_step(project: Project, seen: SeenCommand) -> str:
    """Word a step so that it ends by itself, and needs no terminal."""
    words = [word for word in seen.call.words if word not in ("-it", "-ti", "sudo")]
    if words[0].startswith("docker") and "up" in words and not {"-d", "--detach", "--wait"} & set(words):
        words.insert(words.index("up") + 1, "-d")
    return project.as_typed(seen._replace(call=replace(seen.call, words=tuple(words))))
