"""Reads the conventions that a repository has written down."""

import itertools
import re
from collections.abc import Iterator

from groundrules.evidence import documents
from groundrules.evidence.decisions.prose import Line, lines
from groundrules.evidence.instructions import files
from groundrules.evidence.repository import Repository
from groundrules.model.gate import WrittenRule
from groundrules.text.negation import DO_NOT
from groundrules.text.patterns import lazy

MAX_INSTRUCTION_FILES = 40

_GLOSSARY = lazy(r"(?i)(docs?/|documents/)?(glossary|terminology|context|ubiquitous[-_]language)\.(md|rst)")
_DESIGN = lazy(
    r"(?i)(docs?/|documents/|\.github/)?(architecture|conventions|style[-_]?guide|coding[-_](standards|style))"
    r"(/(index|readme|overview))?\.(md|rst)|\.specify/memory/constitution\.md|openspec/project\.md"
)
_LAYS_DOWN = lazy(
    rf"(?i)\b({DO_NOT}|no|not|must|always|only|use|uses|prefer|shall|should|forbidden|banned|prohibited"
    r"|off[- ]limits|instead|ask|at most|at least|maximum|limit|keep|write|stay|zero|say|hashed with)\b"
)
_FORBIDDING = lazy(rf"(?i)\W*{DO_NOT}( (use|touch|edit|modify))?\W*")
_REFERS_BACK = lazy(r"(?i)(never|do not|don['’]t) [\w -]{1,20}?\b(it|them|these|by hand|directly|manually)\b")
_ABOUT_WORDS = lazy(r"(?i)glossary|terminology|vocabulary|terms")
_AVOID = lazy(
    r"(?i)(?:^|\W)(?:avoid|not|never|(?:do not|don['’]t|never) (?:say|use|write))(?: the (?:term|word))?"
    r"(?::|(?: an?)? (?=[\"“]))(.+)"
    r"|\b(?:do not|don['’]t|never) (?:call|refer to) (?:it|them|this|these|one)(?: as)? (.+)"
)
_TERM = lazy(r"([^:.(]{2,40}?)(?::| [-–—] | \(|$)")


def conventions(repository: Repository) -> list[WrittenRule]:
    """Return the sentences that state a rule. A glossary's entry reads `term (avoid: other, words)`."""
    instructions = [file.real_path for file in files.find(repository) if file.real_path and file.text]
    papers = [path for suffix in (".md", ".rst") for path in repository.ending_in(suffix) if path.count("/") < 3]
    paths = [*instructions[:MAX_INSTRUCTION_FILES], *documents.guides(repository)]
    paths += [path for path in papers if _DESIGN.fullmatch(path) or _GLOSSARY.fullmatch(path)]
    paths += filter(repository.has, ("openspec/config.yaml", "openspec/config.yml"))
    found: dict[tuple[str, str], WrittenRule] = {}
    for path in dict.fromkeys(paths):
        read, is_glossary = lines(repository, path), bool(_GLOSSARY.fullmatch(path))
        entries = _terms(line for line in read if is_glossary or any(map(_ABOUT_WORDS.search, line.headings)))
        for rule in (*entries, *(() if is_glossary else _rules(read))):
            found.setdefault((path.rpartition("/")[0], rule.text), rule)
    return list(found.values())


def _rules(read: list[Line]) -> Iterator[WrittenRule]:
    for before, line in itertools.pairwise([*read[:1], *read]):
        text = line.text
        if not line.opens and _REFERS_BACK.match(text):
            text = f"{before.text} {text}"
        if line.lead and re.search(rf"(?i)\b({DO_NOT}|not|off[- ]limits)\b", line.lead):
            text = f"{line.lead} {text}"
        elif line.is_listed and line.opens and _FORBIDDING.fullmatch(line.heading):
            text = f"{line.heading.rstrip(':')}: {text}"
        if not line.is_heading and not text.endswith((":", "?")) and _LAYS_DOWN.search(text):
            yield WrittenRule(text, line.citation, line.heading)


def _terms(read: Iterator[Line]) -> Iterator[WrittenRule]:
    term = ""
    for line in read:
        shunned = next((value for column, value in line.cells if re.search("avoid|not|instead of", column)), "")
        match = _AVOID.search(line.text)
        if line.cells:
            term = next((value for _, value in line.cells if value != shunned), "")
        elif line.is_heading or (line.opens and not (match and match.start() == 0)):
            named = _TERM.match(line.text)
            term = named[1] if named else line.heading
        shunned = shunned or (match[1] or match[2] if match else "")
        if term and (shunned := re.sub(r" ?\([^()]*\)|[\"“”]|\ban? ", "", shunned).strip(" .)—-")):
            yield WrittenRule(f"{term} (avoid: {shunned})", line.citation, line.heading)
        elif re.match(r"(?i)(say|use the (term|word)) ", line.text):
            yield WrittenRule(line.text, line.citation, line.heading)
