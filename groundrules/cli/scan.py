"""Print the evidence. Read-only, unless told to run a command."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from groundrules.cli import output, proving, terminal
from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.inventory import inventory
from groundrules.interview import corrections
from groundrules.model.code import Related
from groundrules.model.companion import Companion
from groundrules.model.evidence import Citation, Command, Evidence, Field, Role
from groundrules.model.interview import Answer
from groundrules.session import evidence_view, proof, record
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.shared_corrections import SharedCorrections
from groundrules.system.errors import GroundrulesError, UsageError
from groundrules.system.files import resolve_inside
from groundrules.text.display import listing
from groundrules.text.masking import masked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--about", metavar="TEXT", help="rank the files that work on TEXT would change; - reads standard input"
    )
    roles = [str(role) for role in Role]
    parser.add_argument(
        "--prove", metavar="ROLE", choices=roles, help=f"run the command for a role: {', '.join(roles)}"
    )
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=_seconds,
        default=proof.TIME_LIMIT_SECONDS,
        help="for --prove (default: %(default).0f)",
    )
    parser.add_argument(
        "--set-test", metavar="COMMAND", help="use COMMAND to run the tests, in every worktree; '' takes it back"
    )
    parser.add_argument("--package", metavar="FOLDER", help="for --set-test: the folder, from the root, to run it in")


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.set_test is not None:
        _set_test(root, arguments.package or ".", arguments.set_test.strip())
        if not (arguments.json or arguments.prove or arguments.about):
            return 0
    elif arguments.package is not None:
        raise UsageError("--package goes with --set-test")
    related = None if arguments.about is None else _search(root, arguments.about)
    if related is not None and not arguments.json:
        _print_related(related)
        if not arguments.prove:
            return 0
    session = Session(root, Setup("init", needs_record=False), read_only=True)
    output.warn_all(session.problems)
    proved = [proving.prove(session, command, arguments.time_limit) for command in _to_prove(session, arguments.prove)]
    passed = all(entry["status"] == "passed" for entry in proved)
    if arguments.json:
        result = _result(session) | ({"proofs": proved} if proved else {})
        if related is not None:
            result["related"] = [{"path": file.path, "line": file.line, "why": file.why} for file in related]
        output.print_json({"ok": passed, "result": result})
    elif proved:
        output.say("\n".join(map(proving.outcome, proved)))
    else:
        _print_table(session)
    return 0 if passed else 1


def _set_test(root: Path, package: str, run: str) -> None:
    real = resolve_inside(root, package)
    if real is None or not real.is_dir():
        raise UsageError(f"--package {package}: no such folder in the repository; give it from the root")
    if masked(run) != run:
        raise UsageError("--set-test: the command holds a secret, which is never saved; take it from a variable")
    if "\n" in run:
        raise UsageError("--set-test: give one line; join several commands with &&")
    folder = real.relative_to(root).as_posix()
    proof.check_runnable(command := Command(Role.TEST, run, (), folder))
    answer = Answer(text=run) if run else Answer((corrections.KEEP,))
    SharedCorrections(root).keep(corrections.tests_question_id(folder), answer)
    said = f"is now `{command.line}`" if run else "is again what the repository says"
    output.warn(f"the test command of {'the root' if folder == '.' else f'{folder}/'} {said}, in every worktree")


def _search(root: Path, text: str) -> list[Related]:
    from groundrules.evidence.search.finder import open_search  # a plain scan does not pay for it
    from groundrules.request import sources

    if text == terminal.STANDARD_INPUT:
        text = sources.source(terminal.read_argument(text, sources.MAX_BYTES + 1), terminal.display_name(text)).text
    if not text.strip():
        raise UsageError("--about needs some text, such as a ticket or a sentence about the work")
    return open_search(root).about(masked(text))


def _print_related(related: list[Related]) -> None:
    width = min(max((len(str(file.citation)) for file in related), default=0), 70)
    rows = [f"{file.citation!s:{width}}  {file.why}" for file in related]
    output.say("\n".join(rows) or "No file has anything in common with that text.")


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above 0")
    return float(text)


def _to_prove(session: Session, role: str | None) -> list[Command]:
    """Give what AGENTS.md would name for the role: the root's commands, or where it has none, the packages'."""
    if role is None:
        return []
    picked = [command for command in session.shown_evidence.commands if command.role == role and command.picked]
    commands = [command for command in picked if command.cwd == "."] or picked
    if not commands:
        raise GroundrulesError(f"no {role} command was found, so there is nothing to run")
    if managers := sorted({command.manager for command in commands} - {""}):
        chosen = session.answers.get("package_manager")
        if not (chosen and chosen.keys):
            raise UsageError(
                f"the lockfiles disagree between {listing(managers)}; settle that in `groundrules init` first"
            )
        commands = [command for command in commands if command.manager in ("", *chosen.keys)]
    return commands


def _result(session: Session) -> dict[str, Any]:
    evidence = session.shown_evidence
    return {
        "state": evidence.state,
        "name": evidence.name,
        "stack": evidence_view.stack(evidence),
        "commands": [_command(command, session) for command in evidence.commands],
        "companions": [*map(_companion, evidence.kept_companions)],
        "companions_note": evidence.history_gap or None,
        "instructions": [{"path": file.path, "hosts": file.hosts} for file in evidence.instructions],
        "inventory": inventory(session.root),
        "hosts": [_loading(host, evidence) for host in hosts.HOSTS],
        "facts": _facts(evidence),
        "fields": {name: "resolved" if known else "unknown" for name, known in evidence_view.fields(evidence).items()},
        "problems": [{"file": p.citation.path, "line": p.citation.line, "message": p.cause} for p in evidence.problems],
    }


def _loading(host: hosts.Host, evidence: Evidence) -> dict[str, Any]:
    found = hosts.loading(host, evidence.instructions, evidence.settings)
    return found._asdict() | {"shadowed": [{"path": path, "by": hider} for path, hider in found.shadowed]}


def _command(command: Command, session: Session) -> dict[str, Any]:
    result = session.proofs.get(command.line)
    return {
        "id": command.id,
        "role": command.role,
        "run": command.run,
        "cwd": command.cwd,
        "evidence": _cited(command.citations),
        "picked": command.picked,
        "tied": command.tied,
        "proof": result and asdict(result),
    }


def _companion(companion: Companion) -> dict[str, Any]:
    return {name: getattr(companion, name) for name in ("on", "when", "also", "held", "of", "both_ways", "commits")}


def _facts(evidence: Evidence) -> list[dict[str, Any]]:
    shown = (fact for fact in evidence.facts if fact.field is not Field.HINT)
    return [
        {"id": f.id, "field": f.field, "value": f.value, "detail": f.detail, "evidence": _cited(f.citations)}
        for f in shown
    ]


def _cited(citations: tuple[Citation, ...]) -> list[str]:
    """Give the citations. What the user corrected rests on the record of their answers."""
    return [str(citation) for citation in citations] or [record.PATH]


def _print_table(session: Session) -> None:
    groups = evidence_view.groups(session)
    entries = [entry for group in groups.values() for entry in group]
    label_width = max((len(entry.label) for entry in entries), default=0)
    value_width = min(max((len(entry.value) for entry in entries), default=0), 44)
    output.say(evidence_view.headline(session.evidence))
    for title, group in groups.items():
        output.say(f"\n{title}")
        for entry in group:
            source = ", ".join(map(str, entry.citations[:2]))
            output.say(f"  {entry.label:{label_width}}  {entry.value:{value_width}}  {source}  {entry.status}".rstrip())
    if unknown := evidence_view.unknown(session.shown_evidence):
        output.say(f"\nUnknown\n  {', '.join(unknown)}")
