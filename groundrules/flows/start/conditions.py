"""Defines the conditions that banks/start.yaml names."""

from groundrules.flows.start.extraction import actions, breadth, suggestions
from groundrules.flows.start.scaffolding import commands, scripts
from groundrules.flows.start.subject import StartContext
from groundrules.flows.start.tables import is_about, patterns


def always(context: StartContext) -> bool:
    return True


def needs_a_pitch(context: StartContext) -> bool:
    return context.subject.document is None and not context.project.description


def is_too_broad(context: StartContext) -> bool:
    wanted = (requirement.text for requirement in context.project.requirements)
    return bool(context.pitch) and breadth.is_too_broad(context.pitch) and all(map(breadth.is_too_broad, wanted))


def is_still_too_broad(context: StartContext) -> bool:
    first = context.answers.get("vision.first-thing")
    return is_too_broad(context) and first is not None and not first.assumed


def opens_on_a_description(context: StartContext) -> bool:
    """Tell whether the first requirement may only say what the project is, because others say what it does."""
    first, *others = [each.text for each in context.project.requirements] or [""]
    if not context.pitch or context.project.drafted or first != context.project.description or len(others) < 2:
        return False
    names_a_kind = any(pattern.search(first) for pattern in patterns("pitch", "kinds").values())
    return names_a_kind and actions.is_one_clause(first) and not actions.is_demand(first)


def has_a_minimum(context: StartContext) -> bool:
    return bool(suggestions.minimal(context.project))


def is_new_project(context: StartContext) -> bool:
    return context.evidence.state == "empty"


def has_code(context: StartContext) -> bool:
    return context.project.kind == "software"


def is_marketing(context: StartContext) -> bool:
    return context.project.kind == "marketing"


def is_design(context: StartContext) -> bool:
    return context.project.kind == "design"


def is_research(context: StartContext) -> bool:
    return context.project.kind == "research"


def is_for_phones(context: StartContext) -> bool:
    return _speaks_of(context, "phones")


def is_for_the_web(context: StartContext) -> bool:
    return not is_for_phones(context) and _speaks_of(context, "web")


def is_for_neither(context: StartContext) -> bool:
    return not (is_for_phones(context) or is_for_the_web(context))


def is_deployed(context: StartContext) -> bool:
    return has_code(context) and not is_about("installed", context.project.architecture)


def uses_deno(context: StartContext) -> bool:
    return any(name.lower().startswith("deno") for name in context.project.stack)


def may_want_scripts(context: StartContext) -> bool:
    answer = context.answers.get("scaffold.scripts")
    return has_code(context) and (answer is None or context.chose("scaffold.scripts", "yes"))


def may_want_a_container(context: StartContext) -> bool:
    return has_code(context) and not any(path.startswith(".devcontainer") for path in context.subject.files)


def wants_scripts(context: StartContext) -> bool:
    """Tell whether scripts are wanted. A yes to Deno tooling counts, unless the scripts were declined."""
    has_declined = context.asked("scaffold.scripts", "no")
    return context.chose("scaffold.scripts", "yes") or (context.asked("scaffold.deno", "yes") and not has_declined)


def wants_scripts_without_deno(context: StartContext) -> bool:
    return wants_scripts(context) and not context.chose("scaffold.deno", "yes")


def has_a_native_language(context: StartContext) -> bool:
    return scripts.native_language(context.workspace) not in ("", "Python")


def has_commands_to_confirm(context: StartContext) -> bool:
    return wants_scripts(context) and not context.evidence.commands


def is_narrow_enough(context: StartContext) -> bool:
    return not is_too_broad(context)


def wants_scripts_for_deno(context: StartContext) -> bool:
    return uses_deno(context) and context.chose("scaffold.scripts", "yes")


def has_no_usual_commands(context: StartContext) -> bool:
    return not commands.standard(context.workspace)


def _speaks_of(context: StartContext, subject: str) -> bool:
    return is_about(subject, f"{context.project.description} {context.project.architecture}")
