"""Lays what the user did in their editor over a proposal that may have changed since."""

from collections.abc import Mapping
from dataclasses import replace

from groundrules.changes.union import union
from groundrules.model.document import Document, Line
from groundrules.model.proposal import Change, Proposal
from groundrules.session.unfinished import Edit
from groundrules.text.encoding import encode, exact_encoding_of, split_lines


def applied(proposal: Proposal, edits: Mapping[str, Edit]) -> Proposal:
    if not edits:
        return proposal
    changes = [_change(change, edits.get(change.path)) for change in proposal.changes]
    texts = {c.path: as_text(c.after) for c in changes if c.path in edits and isinstance(c.after, bytes)}
    documents = tuple(_document(d, texts[d.path]) if d.path in texts else d for d in proposal.documents)
    return replace(proposal, documents=documents, changes=tuple(c for c in changes if c.before != c.after))


def _change(change: Change, edit: Edit | None) -> Change:
    if edit is None or not isinstance(change.after, bytes):
        return change
    text = union(edit.proposed, edit.text, as_text(change.after))
    return replace(change, after=encode(text, change.after), about="with your edits")


def as_text(content: bytes) -> str:
    """Decode a file. A byte-order mark stays in the text, as it does in what the editor gives back."""
    return content.decode(exact_encoding_of(content))


def _document(document: Document, text: str) -> Document:
    """Put the edited text in. `written` stays, so a line of ours that the edit changed counts as the user's."""
    known = {line.text: line for line in document.lines}
    return replace(document, text=text, lines=tuple(known.get(line, Line(line)) for line in split_lines(text)))
