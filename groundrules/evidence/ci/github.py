"""Reads GitHub Actions: what each job runs on a pull request, in which folder and with what around it."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from groundrules.evidence import languages, rules
from groundrules.evidence.ci import expressions, matrix
from groundrules.evidence.ci.expressions import Partial
from groundrules.evidence.ci.jobs import Job, Step, step
from groundrules.evidence.languages import MINOR_SHARE
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, items, table, text, texts
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of

MAX_JOBS = MAX_STEPS = 300  # in one workflow, and in one job: files that use each other can multiply without end
MAX_VARIANTS = 12
MAX_SAMPLED = 200  # files of a folder

_PULL_REQUEST = ("pull_request", "pull_request_target", "merge_group")


def workflows(repository: Repository) -> list[str]:
    """List the workflow files, the main ones first."""
    paths = repository.find(r"[^/]+\.ya?ml", ".github/workflows")
    return sorted(paths, key=lambda path: not re.search(r"/(ci|tests?|main|build|checks?|lint|pr)\.ya?ml", path))


def jobs(repository: Repository) -> list[Job]:
    """List every job. A reusable workflow counts where it is called, or else as one that gates nothing."""
    events = {path: _events(repository.yaml(path)) for path in workflows(repository)}
    gating = {path: event for path, on in events.items() if (event := _event_of_a_change(on))}
    gating = {path: event for path, event in gating.items() if _is_for_code(repository, dig(events[path], event))}
    found = _jobs_of(repository, gating)
    if not any(step.gates and step.commands for job in found for step in job.steps):
        # Nothing runs before a change lands, so what runs on the main branch is all that it has to pass.
        gating = {path: "push" for path, on in events.items() if not on or ("push" in on and not _is_for_tags(on))}
        found += _jobs_of(repository, gating)
    read = {job.path for job in found}
    return found + _jobs_of(repository, {path: "" for path in events if path not in read | set(gating)})


def _jobs_of(repository: Repository, events: Mapping[str, str]) -> list[Job]:
    scopes = (_Scope(repository, (path,), {"github": _github(event)}, bool(event)) for path, event in events.items())
    return [job for scope in scopes for job in islice(_workflow(scope, {}), MAX_JOBS)]


def _events(workflow: dict[str, Any]) -> dict[str, Any]:
    return table(workflow, "on") or dict.fromkeys(texts(workflow, "on"))


def _event_of_a_change(on: dict[str, Any]) -> str:
    """Return the event by which a new pull request from any branch starts the workflow."""
    for event in _PULL_REQUEST:
        if event in on and {"opened", "synchronize", "checks_requested"} & {*(texts(on, event, "types") or ["opened"])}:
            return event
    is_any_branch = {"*", "**"} & {*(texts(on, "push", "branches") or ["*"])}
    return "push" if "push" in on and is_any_branch and not _is_for_tags(on) else ""


def _is_for_code(repository: Repository, trigger: Any) -> bool:
    """Tell whether an event's `paths` let in more than a corner of the repository that has no code."""
    for pattern in (pattern for pattern in texts(trigger, "paths") or ["*"] if "*" in pattern):
        files = repository.under(posixpath.dirname(pattern.partition("*")[0]) or ".")
        is_large = len(files) >= MINOR_SHARE * len(repository.files) and not pattern.startswith(".")
        if is_large or any(path.endswith(languages.code_suffixes()) for path in files[:MAX_SAMPLED]):
            return True
    return False


def _is_for_tags(on: dict[str, Any]) -> bool:
    filters = {name.partition("-")[0] for name in table(on, "push")}
    return "tags" in filters and "branches" not in filters


def _github(event: str) -> Partial:
    """Return the `github` context of a person's ordinary pull request."""
    person = Partial(login="contributor", type="User")
    request = Partial(draft=False, merged=False, labels=None, user=person, title="A change")
    payload = Partial(pull_request=request, sender=person, label=None, inputs=None, schedule=None, comment=None)
    known = Partial(workspace=".", actor="contributor", ref_type="branch", head_ref="topic", event=payload)
    if event:
        known["event_name"] = event
    if event in _PULL_REQUEST:
        known |= {"ref": "refs/pull/1/merge", "ref_name": "1/merge"}
    return known


@dataclass(frozen=True)
class _Scope:
    """Holds what a workflow, job or step passes down to its parts."""

    repository: Repository
    files: tuple[str, ...]  # the file being read comes last, after those that led to it
    contexts: dict[str, Any]
    gates: bool
    folder: str = "."  # for `run` steps
    checkout: str = "."  # where the repository lies in the workspace

    def fill(self, written: str) -> str:
        return expressions.fill(written, self.contexts)

    def knowing(self, **contexts: Any) -> "_Scope":
        return replace(self, contexts=self.contexts | contexts)

    def inside(self, part: Any) -> "_Scope":
        """Apply the `if`, `continue-on-error`, `env` and `defaults` of a workflow, job or step."""
        own = {name: self.fill(written) for name, written in table(part, "env").items() if isinstance(written, str)}
        contexts = self.contexts | {"env": Partial(self.contexts.get("env", {}) | own)} if own else self.contexts
        may_fail = expressions.value(dig(part, "continue-on-error"), contexts) is True
        gates = self.gates and not may_fail and expressions.may_hold(dig(part, "if"), contexts)
        folder = self.fill(text(part, "defaults", "run", "working-directory")) or self.folder
        return _Scope(self.repository, self.files, contexts, gates, folder, self.checkout)

    def inputs(self, declared: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
        defaults = {name: dig(spec, "default") for name, spec in declared.items()}
        return {name: expressions.value(written, self.contexts) for name, written in defaults.items()} | given

    def given(self, part: Any) -> dict[str, Any]:
        return {name: expressions.value(written, self.contexts) for name, written in table(part, "with").items()}

    def in_repository(self, path: str) -> str:
        """Turn a path in the workspace into one in the repository."""
        path = posixpath.normpath(path)
        return "." if path == "." else posixpath.relpath(f"/{path}", f"/{self.checkout}")


def _workflow(scope: _Scope, given: dict[str, Any]) -> Iterator[Job]:
    workflow = scope.repository.yaml(scope.files[-1])
    scope = scope.knowing(inputs=scope.inputs(table(workflow, "on", "workflow_call", "inputs"), given))
    scope = scope.inside(workflow)
    for name, job in table(workflow, "jobs").items():
        runs = [scope.knowing(matrix=each) for each in matrix.combinations(job, scope.contexts)]
        variants = str([run.contexts["matrix"] for run in runs])
        systems = [(_system(run, job), run) for run in runs]
        on_linux = [pair for pair in systems if pair[0] == "Linux"]
        chosen = (on_linux or systems)[: MAX_VARIANTS if scope.gates else 1]
        runs = [run.knowing(runner=Partial(os=system)).inside(job) for system, run in chosen]
        runs = [run for run in runs if run.gates] or runs[:1]
        if (called := text(job, "uses").removeprefix("./")) and called not in scope.files:
            contexts = {"github": scope.contexts["github"]}
            inner = _Scope(scope.repository, (*scope.files, called), contexts, runs[0].gates)
            found = (each for run in runs for each in _workflow(inner, run.given(job)))
            yield from (each._replace(name=f"{name} {each.name}", variants=variants + each.variants) for each in found)
        else:
            steps = tuple(islice(_job_steps(runs, job), MAX_STEPS))
            images = (text(each) or text(each, "image") for each in table(job, "services").values())
            services = tuple((runs[0].fill(image), Citation(scope.files[-1], line_of(image))) for image in images)
            yield Job(name, scope.files[-1], steps, services, variants, bool(on_linux))


def _system(scope: _Scope, job: Any) -> str:
    labels = scope.fill(" ".join(texts(job, "runs-on"))).lower()
    return (
        "Linux" if "${{" in labels else "Windows" if "windows" in labels else "macOS" if "macos" in labels else "Linux"
    )


def _job_steps(runs: list[_Scope], job: Any) -> Iterator[Step]:
    """Yield each step as the first combination that runs it does, and then as any other does that differs."""
    written = list(_flattened(items(job, "steps")))
    checkouts = [table(each, "with") for each in written if text(each, "uses").startswith("actions/checkout")]
    ours = [each for each in checkouts if "${{" in text(each, "repository") or "repository" not in each]
    checkout = posixpath.normpath(runs[0].fill(text(ours[0], "path"))) if ours else "."
    runs = [replace(run, checkout=checkout, gates=run.gates and bool(ours or not checkouts)) for run in runs]
    is_folder_varied = len({run.folder for run in runs}) > 1
    for each in written:
        is_varied = len(runs) > 1 and (is_folder_varied or "matrix" in str(each))
        ways = [tuple(islice(_steps(run, each), MAX_STEPS)) for run in (runs if is_varied else runs[:1])]
        first, *others = dict.fromkeys([way for way in ways if any(s.gates for s in way)] or ways[:1])
        yield from first
        yield from (variant._replace(is_variant=True) for way in others for variant in way)


def _flattened(steps: list[Any]) -> Iterator[Any]:
    for each in steps:
        yield from _flattened(items(each, "parallel")) if dig(each, "parallel") else [each]


def _steps(scope: _Scope, written: Any) -> Iterator[Step]:
    run, uses = text(written, "run"), text(written, "uses")
    action = uses.partition("@")[0].lower()
    if not (run or uses.startswith("./") or action in rules.entry("ci.actions")):
        return
    scope = scope.inside(written)
    if run:
        folder = text(written, "working-directory") or scope.folder
        if not re.match("python|node|ruby|perl", text(written, "shell")):
            yield _step(scope, written, run, folder, line_of(run))
    elif uses.startswith("./"):
        for path in scope.repository.find(r"action\.ya?ml", scope.in_repository(uses)):
            document = scope.repository.yaml(path)
            inner = scope.knowing(inputs=scope.inputs(table(document, "inputs"), scope.given(written)))
            inner = replace(inner, files=(*scope.files, path), folder=".")
            for each in _flattened(items(document, "runs", "steps")) if path not in scope.files else ():
                yield from _steps(inner, each)
    else:
        given = table(written, "with")
        script = re.sub(r"\{([\w-]+)\|?(.*?)\}", lambda s: text(given, s[1]) or s[2], rules.entry("ci.actions")[action])
        folder = text(given, "working-directory") or text(given, "workdir") or scope.checkout
        whole = next((each for each in given.values() if each == script), uses)
        yield _step(scope, written, script, folder, line_of(whole))


def _step(scope: _Scope, written: Any, script: str, folder: str, line: int | None) -> Step:
    where = Citation(scope.files[-1], line)
    found = step(scope.fill(script), where, scope.fill(folder), scope.gates, scope.contexts.get("env"))
    commands = tuple(seen._replace(cwd=scope.in_repository(seen.cwd)) for seen in found.commands)
    needs_secret = re.search(r"secrets\.(?!GITHUB_TOKEN)", f"{script} {table(written, 'env')}")
    return found._replace(commands=commands, needs_secret=bool(needs_secret))
