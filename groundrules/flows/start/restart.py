"""Handles what was written from the earlier answers when the user restarts."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.evidence.instructions.hosts import AGENTS
from groundrules.flows.start import scaffold
from groundrules.flows.start.roadmap.wording import inline, template
from groundrules.flows.start.scaffolding import devcontainer, documents
from groundrules.flows.start.subject import PROJECT, StartContext
from groundrules.text.display import listing
from groundrules.text.encoding import split_lines


def own_rules(context: StartContext, rules: list[str]) -> list[str]:
    """Return the rules that were told to `init`, without those that the earlier `start` decided."""
    planned = split_lines(context.workspace.text(PROJECT).replace("\r\n", "\n"))
    label = template("project")["labels"]["key_decisions"]
    return [rule for rule in rules if f"- **{label}**: {inline(rule)}" not in planned]


def notes(context: StartContext) -> Iterator[str]:
    """Name the files that are out of step. They may have been edited since, so we do not replace them."""
    if stale := _stale(context):
        yield (
            f"Left from before the restart, and not in step with the new answers: {listing(stale)}. "
            "Delete one, and `groundrules start` writes it afresh."
        )
    if context.subject.own_text(context.evidence, AGENTS):
        yield f"Your own lines in {AGENTS} stay. See that they still hold after the restart."


def _stale(context: StartContext) -> list[str]:
    """Return the scaffolding that would be different if it were written now."""
    subject, workspace = context.subject, context.workspace
    paths = [*documents.PATHS, *sorted(workspace.generated)]
    if context.chose("scaffold.devcontainer", "yes"):
        paths.append(devcontainer.PATH)
    present = [path for path in paths if path in subject.files and workspace.text(path).strip()]
    if not present:
        return []
    without = replace(
        subject,
        files=[path for path in subject.files if path not in present],
        read=lambda path: None if path in present else subject.read(path),
    )
    fresh = {change.path: change.after for change in scaffold.scaffold(replace(context, subject=without)).changes}
    return [path for path in present if fresh.get(path) != workspace.text(path).replace("\r\n", "\n").encode()]
