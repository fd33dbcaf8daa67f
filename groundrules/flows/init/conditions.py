"""The conditions that banks/init.yaml names."""

import re

from groundrules.evidence.instructions.scopes import scope_of
from groundrules.flows.init import bridges, candidates, commands, files, fillers, repair, revise, size
from groundrules.flows.init.carry import is_scoped
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Field, Role


def always(situation: Situation) -> bool:
    return True


# The repository's state


def is_empty(situation: Situation) -> bool:
    return situation.evidence.state == "empty"


def has_code(situation: Situation) -> bool:
    return not is_empty(situation)


def has_no_guidance(situation: Situation) -> bool:
    evidence = situation.evidence
    return evidence.is_git and not evidence.all(Field.README, Field.MANIFEST, Field.PACKAGE, Field.GUIDE)


def has_guide(situation: Situation) -> bool:
    return _knows(situation, Field.GUIDE)


def has_benchmarks(situation: Situation) -> bool:
    return _knows(situation, Field.HINT, "benchmarks")


def has_migrations(situation: Situation) -> bool:
    return _knows(situation, Field.HINT, "migrations")


def has_deployment(situation: Situation) -> bool:
    return _knows(situation, Field.HINT, "deployment")


def has_risky_places(situation: Situation) -> bool:
    return bool(fillers.risky_places(situation))


def has_rule_candidates(situation: Situation) -> bool:
    return bool(candidates.unsaid(situation))


def has_release_steps(situation: Situation) -> bool:
    return bool(fillers.release_steps(situation))


def has_no_commands(situation: Situation) -> bool:
    return not situation.evidence.commands


def has_no_verifying_command(situation: Situation) -> bool:
    return not any(command.role in (Role.CHECK, Role.TEST) for command in situation.evidence.commands)


def lockfiles_disagree(situation: Situation) -> bool:
    return bool(commands.disputed(situation))


# Instruction files


def has_own_text(situation: Situation) -> bool:
    return bool(_own_text(situation))


def sections_unclear(situation: Situation) -> bool:
    """Tell whether the user's file is long, and has no headings to tell its parts apart."""
    text = _own_text(situation)
    return text.count("\n") >= 10 and not re.search(r"^#{2,6}[ \t]", text, re.MULTILINE)


def has_override(situation: Situation) -> bool:
    return files.override(situation.evidence) is not None


def has_no_override(situation: Situation) -> bool:
    return not has_override(situation)


def has_related_files(situation: Situation) -> bool:
    return bool(files.related(situation))


def rules_are_in_another_file(situation: Situation) -> bool:
    """Tell whether CLAUDE.md or a file with commands is there already, so that a new AGENTS.md should lead to it."""
    general = [file for file in files.related(situation) if not is_scoped(file)]
    has_commands = any(line.strip() in situation.evidence.line_roles for f in general for line in f.text.split("\n"))
    is_apart = any(f.path.endswith(files.CLAUDE) and files.AGENTS not in f.text for f in general)
    return (chose_rewrite(situation) or not has_own_text(situation)) and (has_commands or is_apart)


def has_removable_related_files(situation: Situation) -> bool:
    return any(file.path != files.CLAUDE and not files.is_nested(file) for file in files.related(situation))


def has_scoped_rules(situation: Situation) -> bool:
    return any(scope_of(file).globs for file in files.related(situation))


def has_oversized_file(situation: Situation) -> bool:
    return any(
        size.is_oversized(Worktree(situation.evidence), path) for path in (files.target(situation), files.CLAUDE)
    )


def has_fixable_lines(situation: Situation) -> bool:
    return any(finding.replacement is not None for finding in revise.stale(situation))


def has_damaged_links(situation: Situation) -> bool:
    return bool(repair.damaged(situation.evidence))


def links_are_sound(situation: Situation) -> bool:
    return not has_damaged_links(situation)


def links_work(situation: Situation) -> bool:
    return situation.evidence.can_link


def prefers_import(situation: Situation) -> bool:
    return bridges.prefers_import(situation)


def prefers_link(situation: Situation) -> bool:
    return not bridges.prefers_import(situation)


def has_several_scopes(situation: Situation) -> bool:
    return _knows(situation, Field.PACKAGE) or has_related_files(situation)


# Fields that the evidence leaves unknown


def purpose_unknown(situation: Situation) -> bool:
    return not _knows(situation, Field.PURPOSE)


def stack_unknown(situation: Situation) -> bool:
    return not _knows(situation, Field.STACK)


def commands_unknown(situation: Situation) -> bool:
    return is_empty(situation) and has_no_commands(situation)


def verification_unclear(situation: Situation) -> bool:
    tied = any(command.tied and command.cwd == "." for command in situation.evidence.commands)
    return not is_empty(situation) and (tied or has_no_verifying_command(situation))


def rules_unknown(situation: Situation) -> bool:
    is_stated = _knows(situation, Field.RULES) or _has_section(situation, "rules|conventions|style|guidelines")
    return not is_stated or has_rule_candidates(situation)


def isolation_unknown(situation: Situation) -> bool:
    return situation.evidence.is_git and not _knows(situation, Field.ISOLATION)


def landing_unclear(situation: Situation) -> bool:
    """Tell whether nothing shows that work lands by pull request, or there is a sign that it is done in worktrees."""
    is_shown = situation.evidence.all(Field.BASE_BRANCH, Field.POLICY) or _knows(
        situation, Field.HISTORY, "pull_requests"
    )
    return not is_shown or uses_worktrees(situation)


def done_unknown(situation: Situation) -> bool:
    return not _knows(situation, Field.DONE)


def ci_checks_nothing(situation: Situation) -> bool:
    return not _knows(situation, Field.GATE) and not any(c.role is Role.CI for c in situation.evidence.commands)


def has_tests_but_no_ci(situation: Situation) -> bool:
    """Tell whether Done is worth asking. Where Verify is asked, that says when a change is good."""
    return ci_checks_nothing(situation) and not verification_unclear(situation)


def boundaries_unclear(situation: Situation) -> bool:
    marked = situation.evidence.all(Field.GENERATED, Field.VENDORED, Field.OUTPUT)
    return not is_empty(situation) and (not marked or has_risky_places(situation))


def dependency_policy_unknown(situation: Situation) -> bool:
    has_manifest = bool(situation.evidence.all(Field.MANIFEST, Field.PACKAGE))
    return (has_manifest or has_no_guidance(situation)) and not _knows(situation, Field.DEPENDENCIES)


def priorities_unknown(situation: Situation) -> bool:
    return not _knows(situation, Field.PRIORITIES) and not _has_section(situation, "priorit|principles|philosophy")


def planning_unknown(situation: Situation) -> bool:
    return not _knows(situation, Field.PLANNING) and not _has_section(situation, "plan")


def commits_unknown(situation: Situation) -> bool:
    return situation.evidence.is_git and not _knows(situation, Field.COMMITS)


def release_unclear(situation: Situation) -> bool:
    return _knows(situation, Field.MANIFEST) and not _knows(situation, Field.RELEASE)


def environment_unclear(situation: Situation) -> bool:
    return _knows(situation, Field.HINT, "services") and not situation.evidence.all(Field.ENVIRONMENT, Field.SETUP)


# Options that evidence points to


def uses_worktrees(situation: Situation) -> bool:
    return _knows(situation, Field.HINT, "worktree") and _knows(situation, Field.HISTORY, "pull_requests")


def uses_branches(situation: Situation) -> bool:
    return _knows(situation, Field.HISTORY, "pull_requests") and not uses_worktrees(situation)


def ci_runs_tests(situation: Situation) -> bool:
    return _gated(situation, Role.TEST)


def ci_runs_static_checks(situation: Situation) -> bool:
    return _gated(situation, Role.LINT) or _gated(situation, Role.TYPECHECK)


# Answers that leave something open


def chose_rewrite(situation: Situation) -> bool:
    return situation.just_asked("existing_file", "rewrite")


def chose_split(situation: Situation) -> bool:
    return situation.chose("layout", "split")


def chose_split_with_parts_in_place(situation: Situation) -> bool:
    in_place = (files.own_text(situation.evidence, path) for path in (files.AGENTS, files.DOCUMENTS, files.SCRIPTS))
    return situation.just_asked("layout", "split") and any(in_place)


def chose_target(situation: Situation) -> bool:
    return situation.chose("target")


def chose_to_consolidate_nested(situation: Situation) -> bool:
    return situation.chose("related_docs", "consolidate", "move") and any(
        map(files.is_nested, files.related(situation))
    )


def requires_unknown_tests(situation: Situation) -> bool:
    return situation.chose("done", "tests") and has_no_verifying_command(situation)


def _knows(situation: Situation, field: Field, value: str | None = None) -> bool:
    return situation.evidence.first(field, value) is not None


def _gated(situation: Situation, role: Role) -> bool:
    return _knows(situation, Field.GATE, role) and any(role in c.covers for c in situation.evidence.commands)


def _own_text(situation: Situation) -> str:
    return files.own_text(situation.evidence, files.target(situation))


def _has_section(situation: Situation, words: str) -> bool:
    return bool(re.search(rf"^#{{2,6}}[ \t].*({words})", _own_text(situation), re.MULTILINE | re.IGNORECASE))
