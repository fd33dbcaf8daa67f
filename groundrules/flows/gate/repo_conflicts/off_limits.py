"""The question about a path that is not to be edited by hand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from groundrules.flows.gate.act.wording import few
from groundrules.flows.gate.context import RepoContext
from groundrules.flows.gate.repo_conflicts import disputes
from groundrules.flows.gate.repo_conflicts.limits import FILES, Fence
from groundrules.model.gate import Effect, Finding, GateOption, Severity
from groundrules.model.request import Statement
from groundrules.text.patterns import lazy

_HEADER = 600  # characters
_MADE_FROM = lazy(r"(?i)\b(?:from|source:|edit|change|modify|update) (.{1,120})")


class Edit(NamedTuple):
    statement: Statement
    path: str
    fence: Fence


def finding(name: str, edits: Sequence[Edit], repo_context: RepoContext) -> Finding:
    named = few(f"`{edit.path}`" for edit in edits)
    statements = tuple(dict.fromkeys(edit.statement for edit in edits))
    place = edits[0].fence.quote.citation
    # A list of files also names those that may be edited.
    sentences = tuple(each for each in statements if not each.text.startswith(FILES))
    leave = GateOption(
        "keep", f"Leave {named} alone" + "; drop what asks for the edit" * bool(sentences), retracts=sentences
    )
    return Finding(
        name,
        Severity.MAJOR,
        "conventions",
        f"The request edits {named}, which is not to be edited by hand. What changes instead?",
        disputes.evidence((edit.statement, edit.fence.quote) for edit in edits),
        "The files of the slice cannot be listed while the one that it names is off limits.",
        (
            _at_the_source(edits, repo_context) or leave,
            GateOption("overturn", f"Edit {named} by hand this once"),
            GateOption("other", "Name the file to change instead", Effect.WANTS_TEXT),
        ),
        f"{named} is edited although {place.path if place else 'a rule'} puts it off limits.",
    )


def _at_the_source(edits: Sequence[Edit], repo_context: RepoContext) -> GateOption | None:
    """The request's own sentences, aimed at what the file is made from."""
    statement, path, _ = edits[0]
    if not all(edit.fence.is_made and edit.path == path for edit in edits):
        return None
    source = _source(edits[0], repo_context)
    instead = f"`{source}`" if source else f"the source that `{path}` is regenerated from"
    label = f"Change {instead}" + f", which `{path}` is made from" * bool(source)
    endings = "|".join(re.escape(path.split("/", depth)[-1]) for depth in range(path.count("/") + 1))
    written = lazy(rf"`?(?<![\w/-])(?:\./)?(?:{endings})(?![\w-])`?")
    statements = tuple(dict.fromkeys(edit.statement for edit in edits if edit.statement.part == statement.part))
    text = " ".join(written.sub(lambda _: instead, each.text) for each in statements)
    return GateOption("keep", label, retracts=statements, adds=(statement.kind, text))


def _source(edit: Edit, repo_context: RepoContext) -> str:
    """As the rule, or the head of the file, names it."""
    told = _MADE_FROM.findall(f"{edit.fence.quote.text}\n{repo_context.text(edit.path)[:_HEADER]}")
    paths = (path for words in told for path in repo_context.tree.named_in(words))
    return next((path for path in paths if path in repo_context.tree.files and not edit.fence.holds(path)), "")
