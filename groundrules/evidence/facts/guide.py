"""Reads the rules that the contributor guide states, and the sections of it that are worth a link."""

import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import documents, rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import LINK, Citation, Fact, Field
from groundrules.text.markdown import Block, plain
from groundrules.text.sentences import split_sentences

MAX_QUOTE = 240  # characters


def detect(repository: Repository) -> Iterator[Fact]:
    guides = documents.guides(repository)
    facts = [Fact(Field.GUIDE, path, (Citation(path),)) for path in guides[:1]]
    for rule in rules.entry("guides.files"):
        for folder in ("", ".github/", "docs/"):
            names = filter(rules.matcher(rule), repository.children(folder.rstrip("/") or "."))
            facts += [Fact(Field(rule["fact"]), folder + name, (Citation(folder + name),), LINK) for name in names]
    for path, blocks in documents.on_contributing(repository):
        facts += _read(path, blocks)
    # That outside work is refused outranks the steps for a pull request which the guide may still have.
    facts.sort(key=lambda fact: fact.value != "restricted")
    seen = set()
    for fact in facts:
        key = (fact.field, fact.value if fact.field is Field.DONE else fact.detail == LINK)
        if key not in seen:
            seen.add(key)
            yield fact


def _read(path: str, blocks: Sequence[Block]) -> Iterator[Fact]:
    for block in blocks:
        if block.kind == "heading":
            title = re.sub(r"^[\W\d]+|\b\W+$", "", plain(block.headings[-1]).lower())
            target = documents.section(path, block)
            fields = (Field(rule["fact"]) for rule in rules.entry("guides.sections") if rules.matcher(rule)(title))
            yield from (Fact(field, target, (Citation(path, block.line),), LINK) for field in fields)
        elif block.kind == "text" and not any(
            re.search(r"(?i)releas|publish|report|adding|how to add", h) for h in block.headings
        ):
            cited = Citation(path, block.line)
            for sentence in split_sentences(plain(block.text[:3000])):
                if rules.matches("guides.topic", sentence.lower()):
                    yield from _statements(sentence.lower(), cited)
                    if len(sentence) <= MAX_QUOTE and rules.matches("guides.refusal", sentence):
                        yield Fact(Field.POLICY, "refusal", (cited,), re.sub(r"^\[!\w+\] ", "", sentence))
                        yield Fact(Field.ISOLATION, "restricted", (cited,))


def _statements(sentence: str, citation: Citation) -> Iterator[Fact]:
    for rule in rules.entry("guides.statements"):
        match = rules.matcher(rule)(sentence)
        if match and not rules.matches("guides.negated", sentence[: match.start()] + sentence[match.end() :]):
            yield Fact(Field(rule["fact"]), str(rule["value"]), (citation,))
