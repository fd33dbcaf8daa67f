"""The {fillers} and option sources that banks/init.yaml names."""

from groundrules.evidence.instructions.hosts import HOSTS
from groundrules.evidence.instructions.inventory import FOLDERS
from groundrules.flows.init import candidates, files, repair, revise, split
from groundrules.flows.init.commands import disputed, usable
from groundrules.flows.init.stated import changelog_is_made
from groundrules.interview.bank import Situation
from groundrules.model.evidence import LINK, Command, Field, Role
from groundrules.model.interview import Option, Question
from groundrules.text import outline
from groundrules.text.display import counted, listing
from groundrules.text.markdown import code, link

_VERIFYING = {Role.CHECK: "The full check", Role.TEST: "The tests", Role.TEST_ONE: "One test"}
_CI_FILES = (".github/workflows/", ".github/actions/", ".gitlab", ".circleci/")


def verifying_commands(situation: Situation) -> list[Option]:
    """Return options that are keyed by their command. Tied ones come first, since they are why it is asked."""
    commands = [c for c in usable(situation) if c.role in _VERIFYING and c.cwd == "."]
    commands = commands or [c for c in usable(situation) if c.role in (Role.CHECK, Role.TEST)]
    commands.sort(key=lambda c: (not c.tied, list(_VERIFYING).index(c.role), not _is_in_ci(c)))
    is_assumed = "verify" in situation.answers and situation.answers["verify"].assumed
    options: dict[str, Option] = {}
    for command in commands:
        run = command.line
        about = f"{_VERIFYING[command.role]}, from {listing([*map(str, command.citations)]) or 'your correction'}"
        # An assumption only chooses the test command, which has its line already.
        writes = "" if is_assumed else f"Verify the change with {code(run)}."
        options.setdefault(run, Option(run, run, about, command.tied and _is_in_ci(command), writes=writes))
    return list(options.values())[:3]


def rule_candidates(situation: Situation) -> list[Option]:
    return candidates.options(situation)


def disputed_managers(situation: Situation) -> list[Option]:
    facts = disputed(situation)[:4]
    options = []
    for fact in facts:
        others = listing([other.value for other in facts if other is not fact], "or")
        options.append(
            Option(fact.value, fact.value, str(fact.citations[0]), writes=f"Use {fact.value}, not {others}.")
        )
    return options


def verification_gap(situation: Situation) -> str:
    tied = any(command.tied for command in situation.evidence.commands)
    return "nothing says which of these test commands is the main one" if tied else "no test command was found"


def rules_gap(situation: Situation) -> str:
    if candidates.unsaid(situation):
        return "only you know which of these matter. Nothing is written unless you tick it"
    return "no guide lists the conventions"


def boundary_gap(situation: Situation) -> str:
    places = risky_places(situation)
    return f"nothing says whether {places} may be edited" if places else "no path is marked as generated or vendored"


def risky_places(situation: Situation) -> str:
    """Name the folders where a wrong edit is costly, and that no instruction file or other fact speaks of."""
    evidence = situation.evidence
    said = " ".join([candidates.said(situation), *(fact.value for fact in evidence.all(Field.GENERATED))])
    hints = (fact for fact in evidence.all(Field.HINT) if fact.value in ("migrations", "deployment", "boundary"))
    unsaid = (fact for fact in hints if ("migration" if fact.value == "migrations" else fact.detail) not in said)
    return listing([*dict.fromkeys(fact.detail for fact in unsaid)], "or")


def deployment(situation: Situation) -> str:
    hint = situation.evidence.first(Field.HINT, "deployment")
    return listing([code(f"{cited.path}/") for cited in hint.citations], "or") if hint else ""


def target(situation: Situation) -> str:
    return files.target(situation)


def related(situation: Situation) -> str:
    paths = [file.path for file in files.related(situation)]
    return listing(paths if len(paths) < 4 else [*paths[:2], f"{len(paths) - 2} more"]) or "other instruction files"


def known_hosts(situation: Situation) -> list[Option]:
    return [
        Option(host.name, host.title, recommended=host.name in ("claude", *situation.evidence.hosts)) for host in HOSTS
    ]


def section_questions(situation: Situation) -> list[Question]:
    return split.questions(situation)


def stale_lines(situation: Situation) -> str:
    fixable = [finding for finding in revise.stale(situation) if finding.replacement is not None]
    if not fixable:
        return "Also corrects outdated lines; there are none now"
    return f"Corrects {counted(len(fixable), 'outdated line')}, such as {fixable[0].subject}"


def preserve_gap(situation: Situation) -> str:
    headings = [part.heading for part in outline.sections(files.own_text(situation.evidence, target(situation)))]
    if not situation.chose("existing_file", "rewrite"):
        return "nothing marks which of its parts must not change"
    reason = "a rewrite removes the rest"
    return f"{reason}. Its sections: {' · '.join(headings)}" if headings else reason


def damaged_links(situation: Situation) -> str:
    return " ".join(
        f"{file.path} is a link to {file.link} that {'git checked out as text' if file.is_flattened else 'is broken'}."
        for file in repair.damaged(situation.evidence)[:3]
    )


def inventory(situation: Situation) -> str:
    def box(path: str) -> str:
        return f"[{'x' if situation.evidence.instruction_file(path) else ' '}] {path}"

    return "\n".join(f"{box(folder + files.AGENTS):24} {box(folder + files.CLAUDE)}" for folder in FOLDERS)


def guide(situation: Situation) -> str:
    return _value(situation, Field.GUIDE)


def guide_link(situation: Situation) -> str:
    return link(guide(situation))


def release_steps(situation: Situation) -> str:
    return next((fact.value for fact in situation.evidence.all(Field.RELEASE) if fact.detail == LINK), "")


def release_link(situation: Situation) -> str:
    return link(release_steps(situation))


def pull_requests(situation: Situation) -> str:
    fact = situation.evidence.first(Field.HISTORY, "pull_requests")
    return f"As in {fact.detail}" if fact else "One checkout, a branch for each task"


def test(situation: Situation) -> str:
    return _runs(situation, Role.TEST)


def static_commands(situation: Situation) -> str:
    return _runs(situation, Role.LINT, Role.TYPECHECK)


def static_checks(situation: Situation) -> str:
    known = [name for role, name in ((Role.LINT, "lint"), (Role.TYPECHECK, "type checks")) if _runs(situation, role)]
    return listing(known or ["lint", "type checks"])


def changelog(situation: Situation) -> str:
    """Return the changelog's name, or nothing if it is generated, so that nobody is told to edit it."""
    evidence = situation.evidence
    fact = evidence.first(Field.HINT, "changelog")
    return fact.detail if fact and not changelog_is_made(evidence) else ""


def docs_and_changelog(situation: Situation) -> str:
    return f"the docs and {code(name)}" if (name := changelog(situation)) else "the docs"


def _is_in_ci(command: Command) -> bool:
    return any(cited.path.startswith(_CI_FILES) for cited in command.citations)


def _value(situation: Situation, field: Field) -> str:
    return fact.value if (fact := situation.evidence.first(field)) else ""


def _runs(situation: Situation, *roles: Role) -> str:
    return ", ".join(dict.fromkeys(c.run for c in usable(situation) if c.role in roles and c.cwd == "."))
