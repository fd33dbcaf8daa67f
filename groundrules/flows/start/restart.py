"""What a restart does about all that was written from the earlier answers."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.evidence.instructions.hosts import AGENTS
from groundrules.flows.start import scaffold
from groundrules.flows.start.roadmap.wording import inline, template
from groundrules.flows.start.scaffolding import documents
from groundrules.flows.start.subject import PROJECT, Moment
from groundrules.text.display import listing
from groundrules.text.encoding import split_lines

_CONTAINER = ".devcontainer/devcontainer.json"


def own_rules(moment: Moment, rules: list[str]) -> list[str]:
    """Without those that the earlier kickoff decided; the rest were told to `init`."""
    planned = split_lines(moment.site.text(PROJECT).replace("\r\n", "\n"))
    label = template("project")["labels"]["key_decisions"]
    return [rule for rule in rules if f"- **{label}**: {inline(rule)}" not in planned]


def notes(moment: Moment) -> Iterator[str]:
    """These files may have been edited since, so they are not ours to replace."""
    if stale := _stale(moment):
        yield (
            f"Left from before the restart, and not in step with the new answers: {listing(stale)}. "
            "Delete one, and `groundrules start` writes it afresh."
        )
    if moment.subject.own_text(moment.evidence, AGENTS):
        yield f"Your own lines in {AGENTS} stay. See that they still hold after the restart."


def _stale(moment: Moment) -> list[str]:
    """The scaffolding that would be different if it were written now."""
    subject, site = moment.subject, moment.site
    paths = [*documents.PATHS, *sorted(site.generated), *[_CONTAINER] * moment.chose("scaffold.devcontainer", "yes")]
    present = [path for path in paths if path in subject.files and site.text(path).strip()]
    if not present:
        return []
    without = replace(
        subject,
        files=[path for path in subject.files if path not in present],
        read=lambda path: None if path in present else subject.read(path),
    )
    fresh = {change.path: change.after for change in scaffold.scaffold(replace(moment, subject=without)).changes}
    return [path for path in present if fresh.get(path) != site.text(path).replace("\r\n", "\n").encode()]
