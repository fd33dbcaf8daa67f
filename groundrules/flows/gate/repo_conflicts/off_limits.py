"""Finds edits to paths that are generated, vendored, or put off limits by a rule."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.repo_conflicts import rule_questions
from groundrules.flows.gate.repo_conflicts.requested import clause_before, is_denied, requested
from groundrules.flows.gate.repo_conflicts.rule_index import by_folder
from groundrules.flows.gate.repo_conflicts.rule_questions import quote_of
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.evidence import Field
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Statement
from groundrules.text import globs
from groundrules.text.negation import DO_NOT
from groundrules.text.patterns import lazy

_FILES = "Files: "
_SUBJECT_WORDS = 5

_PATH = lazy(r"(?<![\w./:@*-])(?:\./)?([\w.*@-]*(?:/[\w.*@-]*)+|[\w*-][\w.*-]*(?<!\b[ie])\.[a-z]\w*)")
_HANDS_OFF = lazy(
    rf"(?i)\b(?:{DO_NOT}|not)(?: be| ever)?(?: manually| directly| hand)?[ -]"
    r"(?:edit|modif[yi]|touch|chang)\w*|\boff[- ]limits\b"
)
_RULE_END = lazy(
    r"(?i)[;—(]| [-–] |\. |,? \b(?:instead|because|run|edit|use|change|modify|update|they|it (?:is|will)|it's)\b"
    r"| (?:is|are|as) "
)
_NO_OBJECT = lazy(
    r"(?i)(?:\W|\b(?:the|any|anything|files?|code|folder|directory|generated|vendored|in|under|inside|by|hand|directly"
    r"|manually|and|or|them|these|it|yourself)\b)*"
)
_HEADER = 600  # characters
_MADE_FROM = lazy(r"(?i)\b(?:from|source:|edit|change|modify|update) (.{1,120})")


class Protected(NamedTuple):
    pattern: str
    quote: Quote
    is_rule: bool = False  # someone wrote it down; the others are only seen to be generated or vendored

    @property
    def is_generated(self) -> bool:
        """Tell whether a tool makes it from something that may be edited."""
        return bool(re.search(r"(?i)generat|output|built", self.quote.text))

    def covers(self, path: str) -> bool:
        return globs.covers(self.pattern, path)


class Edit(NamedTuple):
    statement: Statement
    path: str
    protected: Protected


def findings(statements: Sequence[Statement], context: CheckContext) -> Iterator[Finding]:
    lists = [statement for statement in context.request.all(Kind.CONTEXT) if statement.text.startswith(_FILES)]
    found = [Edit(s, *edit) for s in (*statements, *lists) for edit in _protected_edits(s.text, context.repo_context)]
    if found and any(pattern("by_tool").search(statement.text) for statement in requested(context.request)):
        found = [edit for edit in found if not edit.protected.is_generated]
    for name, edits in by_subject("conventions-off-limits", found, lambda edit: edit.path):
        yield _finding(name, edits, context.repo_context)


def _protected_edits(text: str, repo_context: RepoContext) -> Iterator[tuple[str, Protected]]:
    """Yield the protected paths that the sentence would have edited by hand."""
    for match in _PATH.finditer(text):
        word = match[1].rstrip(".")
        path = repo_context.tree.find(word) or word
        protected = next((protected for protected in _protected_paths(repo_context) if protected.covers(path)), None)
        if not protected or is_denied(text, match.start()):
            continue
        # What a tool writes belongs in a slice's list of files, since it does change, unless a rule forbids it.
        is_listed = text.startswith(_FILES) and (protected.is_rule or not protected.is_generated)
        if is_listed or pattern("edit_before_path").search(f"{clause_before(text, match.start()).strip(' `')} "):
            yield path, protected


@functools.lru_cache(maxsize=4)
def _protected_paths(repo_context: RepoContext) -> list[Protected]:
    found = [
        Protected(repo_context.tree.find(path) or _below(folder, path), quote_of(rule), is_rule=True)
        for folder, rules in by_folder(repo_context).items()
        for rule in rules
        for path in _forbidden_paths(rule.text)
    ]
    for fact in repo_context.evidence.all(Field.GENERATED, Field.VENDORED):
        found += [Protected(fact.value, Quote(place, f"{fact.value} is {fact.field}")) for place in fact.citations]
    return found


def _below(folder: str, path: str) -> str:
    return path if path.startswith((f"{folder}/", "*")) else posixpath.join(folder, path.lstrip("/"))


def _forbidden_paths(text: str) -> list[str]:
    """List the paths right after the prohibition, or else its subject. Any other is where to edit instead."""
    if not (match := _HANDS_OFF.search(text)):
        return []
    before, after = text[: match.start()], text[match.end() :]
    lead, colon, listed = after.partition(": ")
    after = _RULE_END.split(listed if colon and not _PATH.search(lead) else after)[0]
    if phrases("only_a_part").search(f"{before} {lead} {after}"):
        return []
    if not _NO_OBJECT.fullmatch(_PATH.sub("", after)):
        return []  # it is about a part of the file, or about something else
    subject = _PATH.search(before)
    is_subject = subject and len(before[: subject.start()].split()) <= _SUBJECT_WORDS
    paths = _PATH.findall(after) or ([subject[1]] if subject and is_subject else [])
    return [path.rstrip(".") for path in paths if re.search(r"\w", path)]


def _finding(name: str, edits: Sequence[Edit], repo_context: RepoContext) -> Finding:
    named = few(f"`{edit.path}`" for edit in edits)
    statements = tuple(dict.fromkeys(edit.statement for edit in edits))
    place = edits[0].protected.quote.citation
    # A list of files also names those that may be edited.
    sentences = tuple(each for each in statements if not each.text.startswith(_FILES))
    leave = GateOption(
        "keep", f"Leave {named} alone" + ("; drop what asks for the edit" if sentences else ""), retracts=sentences
    )
    return Finding(
        name,
        Severity.MAJOR,
        "conventions",
        f"The request edits {named}, which is not to be edited by hand. What changes instead?",
        rule_questions.evidence((edit.statement, edit.protected.quote) for edit in edits),
        "The files of the slice cannot be listed while the one that it names is off limits.",
        (
            _at_the_source(edits, repo_context) or leave,
            GateOption("overturn", f"Edit {named} by hand this once"),
            GateOption("other", "Name the file to change instead", Effect.WANTS_TEXT),
        ),
        f"{named} is edited although {place.path if place else 'a rule'} puts it off limits.",
    )


def _at_the_source(edits: Sequence[Edit], repo_context: RepoContext) -> GateOption | None:
    """Offer to aim the request's own sentences at what the file is generated from."""
    statement, path, _ = edits[0]
    if not all(edit.protected.is_generated and edit.path == path for edit in edits):
        return None
    source = _source(edits[0], repo_context)
    instead = f"`{source}`" if source else f"the source that `{path}` is regenerated from"
    label = f"Change {instead}, which `{path}` is made from" if source else f"Change {instead}"
    endings = "|".join(re.escape(path.split("/", depth)[-1]) for depth in range(path.count("/") + 1))
    written = lazy(rf"`?(?<![\w/-])(?:\./)?(?:{endings})(?![\w-])`?")
    statements = tuple(dict.fromkeys(edit.statement for edit in edits if edit.statement.part == statement.part))
    text = " ".join(written.sub(lambda _: instead, each.text) for each in statements)
    return GateOption("keep", label, retracts=statements, adds=(statement.kind, text))


def _source(edit: Edit, repo_context: RepoContext) -> str:
    """Find the source that the rule, or the head of the generated file, names."""
    told = _MADE_FROM.findall(f"{edit.protected.quote.text}\n{repo_context.text(edit.path)[:_HEADER]}")
    paths = (path for words in told for path in repo_context.tree.named_in(words))
    return next((path for path in paths if path in repo_context.tree.files and not edit.protected.covers(path)), "")
