"""Arranges the evidence for reading, the same in the app's pane and in `scan`."""

from groundrules.evidence.instructions.hosts import HOSTS, Host, loading
from groundrules.flows.init import files
from groundrules.interview import corrections
from groundrules.interview.bank import Situation
from groundrules.model.evidence import (
    LINK,
    WORKSPACE_MEMBER,
    Citation,
    Command,
    Evidence,
    EvidenceRow,
    Fact,
    Field,
    Role,
)
from groundrules.model.instructions import InstructionFile
from groundrules.session.session import Session

HOST = "host:"

_GROUPS = {
    "Project": (Field.NAME, Field.PURPOSE, Field.MANAGER, Field.RUNTIME, Field.ARCHITECTURE, Field.TOOL),
    "Set-up": (Field.ENVIRONMENT, Field.SETUP),
    "Map": (Field.MAP,),
    "Recipes": (Field.MIGRATION, Field.RECIPE, Field.COMPANION),
    "Guides": (Field.READING, Field.GUIDE_COMMAND),
    "Conventions": (
        *(Field.RULES, Field.DONE, Field.ISOLATION, Field.HISTORY, Field.COMMITS),
        *(Field.BRANCHES, Field.BASE_BRANCH, Field.REQUIRES, Field.POLICY, Field.AI_POLICY),
        *(Field.DEPENDENCIES, Field.RELEASE, Field.PLANNING, Field.PRIORITIES),
    ),
    "Paths": (Field.GENERATED, Field.VENDORED, Field.TRANSLATIONS, Field.OUTPUT, Field.PACKAGE),
}
_REPORTED_ROLES = (Role.INSTALL, Role.BUILD, Role.TEST, Role.TEST_ONE, Role.LINT, Role.FORMAT, Role.TYPECHECK)
_REPORTED_FIELDS = (
    *(Field.PURPOSE, Field.STACK, Field.RULES, Field.DONE, Field.ISOLATION),
    *(Field.COMMITS, Field.DEPENDENCIES, Field.GENERATED, Field.RELEASE),
)
_LABELS = {
    "test_one": "one test",
    "test_package": "package",
    "test_e2e": "e2e tests",
    "architecture": "kind",
    "ai_policy": "AI policy",
    "typecheck": "types",
    "dependencies": "deps",
    "environment": "needs",
    "ci": "CI runs",
    "setup": "step",
    "companion": "together",
    "map": "part",
    "reading": "read",
    "guide_command": "shows",
    "base_branch": "base",
}
_VALUES = {
    "commits:conventional": "Conventional Commits",
    "history:pull_requests": "pull requests",
    "done:add_tests": "comes with tests",
    "commits:area": "area: summary",
    "commits:bracket": "[tag] summary",
    "commits:ticket": "start with a ticket key",
    "requires:sign_off": "sign-off",
    "requires:fragment": "changelog fragment",
    "done:tests": "tests pass",
    "done:static": "lint passes",
    "done:docs": "docs updated",
    "done:changelog": "changelog entry",
}


def headline(evidence: Evidence) -> str:
    target = files.target(Situation(evidence, {}))
    state = "empty folder" if evidence.state == "empty" else "existing project"
    present = f"has {target}" if evidence.instruction_file(target) else f"no {target}"
    return f"{name(evidence)} · {state}, {present}"


def headline_of(session: Session) -> str:
    return f"{name(session.evidence)} · {session.doing}" if session.doing else headline(session.evidence)


def for_question(session: Session, question_id: str) -> dict[str, list[EvidenceRow]]:
    """Give the evidence to show beside a question. A flow with a subject gets only the commands besides its own."""
    found = {title: e for title, e in groups(session).items() if not session.doing or title.startswith("Commands")}
    return session.evidence_view(question_id) | found


def name(evidence: Evidence) -> str:
    return f"{evidence.name} ({evidence.branch})" if evidence.branch else evidence.name


def groups(session: Session) -> dict[str, list[EvidenceRow]]:
    """Group all that was found. What was dropped is included, since the user may want it back."""
    evidence, shown = session.evidence, session.shown_evidence
    members = {fact.value for fact in evidence.all(Field.PACKAGE) if fact.detail == WORKSPACE_MEMBER}
    commands, facts = {c.id: c for c in shown.commands}, {fact.id: fact for fact in shown.facts}
    found: dict[str, list[EvidenceRow]] = {"Commands": []}
    for command in corrections.with_given_tests(evidence, session.answers).commands:
        if command.picked and (command.cwd not in members or command.corrects or not evidence.command(Role.TEST)):
            title = "Commands" if command.cwd == "." else f"Commands in {command.cwd}/"
            now = commands.get(command.id, command)
            status = " ".join(filter(None, [_change(commands.get(command.id)), str(session.proofs.get(now.line, ""))]))
            found.setdefault(title, []).append(
                EvidenceRow(command.id, _label(command.role), now.run, command.citations, status, now)
            )
    for title, group in _GROUPS.items():
        found[title] = [_entry(fact, facts.get(fact.id)) for field in group for fact in evidence.all(field)]
    if evidence.history_gap:
        found["Recipes"].append(EvidenceRow("history_gap", _label(Field.COMPANION), evidence.history_gap, ()))
    if tools := evidence.all(Field.STACK):
        cited = tuple(dict.fromkeys(citation for fact in tools for citation in fact.citations))
        found["Project"].append(EvidenceRow("stack", "stack", ", ".join(fact.value for fact in tools), cited))
    found["Instruction files"] = [_file(file) for file in evidence.instructions]
    found["What each agent loads"] = [_host(host, evidence) for host in HOSTS if evidence.instructions]
    faults = [finding for finding in evidence.findings if not finding.is_advice]
    found = {
        "Findings": [
            EvidenceRow(f"finding:{f}", f.kind.removeprefix("stale-")[:9], f.message, (Citation(f.file, f.line),))
            for f in faults
        ]
    } | found
    return {title: entries for title, entries in found.items() if entries}


def stack(evidence: Evidence) -> list[str]:
    return list(dict.fromkeys(fact.value for fact in evidence.all(Field.STACK, Field.MANAGER)))


def fields(evidence: Evidence) -> dict[str, bool]:
    """Tell for each field that `scan` reports whether the repository resolves it."""
    known = {command.role for command in evidence.commands if not command.tied} | {f.field for f in evidence.facts}
    return {name: name in known for name in (*_REPORTED_ROLES, *_REPORTED_FIELDS)}


def unknown(evidence: Evidence) -> list[str]:
    return [_label(name) for name, known in fields(evidence).items() if not known]


def _file(file: InstructionFile) -> EvidenceRow:
    value = f"{file.path} → {file.link}" if file.link else file.path
    status = f"generated from {file.generator}" if file.generator else "private" if file.is_private else ""
    return EvidenceRow(file.id, "file", value, (Citation(file.path),), status)


def _host(host: Host, evidence: Evidence) -> EvidenceRow:
    found = loading(host, evidence.instructions, evidence.settings)
    loads = [*found.loads[:3], f"{len(found.loads) - 3} more"] if len(found.loads) > 3 else found.loads
    faults = [f"✗ {hidden} is shadowed" for hidden, _ in found.shadowed] + [
        f"✗ {path} is cut off" for path in found.cut
    ]
    return EvidenceRow(
        f"{HOST}{host.name}",
        host.name,
        ", ".join(loads) or "nothing",
        tuple(map(Citation, found.loads)),
        " ".join(faults),
    )


def _entry(fact: Fact, now: Fact | None) -> EvidenceRow:
    detail = f" ({fact.detail})" if fact.detail and fact.detail != LINK else ""
    value = _VALUES.get(fact.id, (now or fact).value) + detail
    return EvidenceRow(fact.id, _label(fact.field), value, fact.citations, _change(now))


def _change(now: Command | Fact | None) -> str:
    return "dropped" if now is None else "corrected" if now.corrects else ""


def _label(name: str) -> str:
    return _LABELS.get(name, str(name))
