"""Defines the conditions that banks/start.yaml names."""

from groundrules.flows.start.extraction import breadth, suggestions
from groundrules.flows.start.scaffolding import scripts
from groundrules.flows.start.subject import Moment
from groundrules.flows.start.tables import is_about


def always(moment: Moment) -> bool:
    return True


def needs_a_pitch(moment: Moment) -> bool:
    return moment.subject.document is None and not moment.project.description


def is_too_broad(moment: Moment) -> bool:
    wanted = (requirement.text for requirement in moment.project.requirements)
    return bool(moment.pitch) and breadth.is_too_broad(moment.pitch) and all(map(breadth.is_too_broad, wanted))


def is_still_too_broad(moment: Moment) -> bool:
    first = moment.answers.get("vision.first-thing")
    return is_too_broad(moment) and first is not None and not first.assumed


def has_a_minimum(moment: Moment) -> bool:
    return bool(suggestions.minimal(moment.project))


def is_new_project(moment: Moment) -> bool:
    return moment.evidence.state == "empty"


def has_code(moment: Moment) -> bool:
    return moment.project.kind == "software"


def is_marketing(moment: Moment) -> bool:
    return moment.project.kind == "marketing"


def is_design(moment: Moment) -> bool:
    return moment.project.kind == "design"


def is_research(moment: Moment) -> bool:
    return moment.project.kind == "research"


def is_for_phones(moment: Moment) -> bool:
    return _speaks_of(moment, "phones")


def is_for_the_web(moment: Moment) -> bool:
    return not is_for_phones(moment) and _speaks_of(moment, "web")


def is_for_neither(moment: Moment) -> bool:
    return not (is_for_phones(moment) or is_for_the_web(moment))


def is_deployed(moment: Moment) -> bool:
    return has_code(moment) and not is_about("installed", moment.project.architecture)


def uses_deno(moment: Moment) -> bool:
    return any(name.lower().startswith("deno") for name in moment.project.stack)


def may_want_scripts(moment: Moment) -> bool:
    answer = moment.answers.get("scaffold.scripts")
    return has_code(moment) and (answer is None or moment.chose("scaffold.scripts", "yes"))


def may_want_a_container(moment: Moment) -> bool:
    return has_code(moment) and not any(path.startswith(".devcontainer") for path in moment.subject.files)


def wants_scripts(moment: Moment) -> bool:
    """Tell whether scripts are wanted. A yes to Deno tooling counts, unless the scripts were declined."""
    has_declined = moment.asked("scaffold.scripts", "no")
    return moment.chose("scaffold.scripts", "yes") or (moment.asked("scaffold.deno", "yes") and not has_declined)


def wants_scripts_without_deno(moment: Moment) -> bool:
    return wants_scripts(moment) and not moment.chose("scaffold.deno", "yes")


def has_a_native_language(moment: Moment) -> bool:
    return scripts.native_language(moment.site) not in ("", "Python")


def has_commands_to_confirm(moment: Moment) -> bool:
    return wants_scripts(moment) and not moment.evidence.commands


def _speaks_of(moment: Moment, subject: str) -> bool:
    return is_about(subject, f"{moment.project.description} {moment.project.architecture}")
