"""What the contributor guide lays down."""

import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import documents
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import LINK, Citation, Fact, Field
from groundrules.text.markdown import Block, anchor, plain

# A sentence that matches states the rule; the templates hold our wording of it.
_MUST = r"\b(ensure|make sure|verify|must|should|need to)\b.{0,60}"
_STATEMENTS = {
    (Field.DONE, "add_tests"): (
        r"\b(add|include|write|provide|come with|accompanied by|needs?|requires?) (\w+,? ){0,3}(tests|a test)\b",
    ),
    (Field.DONE, "tests"): (
        _MUST + r"\b(tests?( suite)?\b.{0,25}\bpass|pass\b.{0,20}\btests)",
        r"\btests? (must|should) pass|\brun (all |the )+tests?( suite)? before",
    ),
    (Field.DONE, "static"): (_MUST + r"\b(code lints\b|lint\w*.{0,25}\bpass|pass\w*\b.{0,25}\blint)",),
    (Field.DONE, "docs"): (
        r"\b(update|add|include) (the |any |relevant |and |tests |or |update )*(docs|documentation) "
        r"(if|when|for|as|to reflect|accordingly)",
    ),
    (Field.DONE, "changelog"): (r"\b(add|include|update|mention)\b.{0,50}\b(change ?log|changes\.(md|rst))\b",),
    (Field.ISOLATION, "no_pull_requests"): (
        r"\b(do not|don't|never) (open|send|submit|accept) (any |github )?(pull requests|prs)([.;,]|$)",
    ),
    (Field.ISOLATION, "worktree"): (r"\b(use|create|work in) an? (\w+ ){0,2}worktree",),
    (Field.ISOLATION, "branch"): (
        r"\b(create|make|use|open|start|check ?out|work (on|in)) (a|your)( \w+){0,2} branch",
        r"\bfork (the|this) (repo|project)",
        r"\b(never|not|don't) (commit|push) (directly )?to `?(main|master)",
    ),
    (Field.ISOLATION, "direct"): (r"(^|\bwe )(commit|push) (directly|straight) (to|on) `?(main|master|trunk)",),
    (Field.COMMITS, "conventional"): (r"\bconventional ?commits?\b",),
    (Field.REQUIRES, "sign_off"): (
        r"\bsigned-off-by\b|\bgit commit --signoff\b",
        r"\bsign.off (on )?(your|all|each|every) commit",
    ),
    (Field.DEPENDENCIES, "ask"): (r"\b(discuss|ask|an issue)\b.{0,40}\bbefore adding (a |any |new )*dependenc",),
    (Field.DEPENDENCIES, "avoid"): (
        r"\b(avoid|do not|don't|never) (add(ing)?|introduc\w+) (a |any |new |external |runtime )*dependenc",
    ),
}
_TOPICS = re.compile("test|lint|doc|change|pull|prs|worktree|branch|fork|main|master|trunk|commit|sign|depend")
_NEGATED = re.compile(r"\b(not|never|no need|needn't|don't|doesn't|no longer|optional\w*|automatically)\b")
# A section whose heading matches is linked to, never repeated.
_SECTIONS = {
    Field.RULES: r"(\w+ ){0,2}((cod(e|ing)|naming) (style|conventions?|standards?|guidelines?)|style ?guides?)"
    r"( (and|&) \w+| guide\w*)?|style|conventions",
    Field.COMMITS: r"(\w+ )?commit (messages?|guidelines?|conventions?|style|format)( \w+)?|commits",
    Field.RELEASE: r"(\w+ing (a |the )?(new )?)?releas(e|es|ing)( process| steps| checklist| a new version)?",
    Field.AI_POLICY: r"(.* )?(ai|llms?|genai)[ -](usage|use|policy|tools?|assist\w+|generated|contrib\w+)\b.*"
    r"|(.* )?(use of|using|policy on|generative) (ai|llms?)\b.*",
    Field.PLANNING: r"design (docs?|proposals?)|rfcs?( process)?|planning",
    Field.PRIORITIES: r"(design |guiding |core )?(principles|priorities|tenets|philosophy)",
}
_WHOLE_FILES = (
    (Field.AI_POLICY, r"(?i)(ai|llm)([-_](usage|use|contributions?))?[-_](policy|usage|guidelines)\.(md|rst)"),
    (Field.RULES, r"(?i)(style([-_]?guide)?|conventions|cod(e|ing)[-_](style|standards|guidelines))\.(md|rst)"),
    (Field.RELEASE, r"(?i)releas(e|ing)([-_]process)?\.(md|rst)"),
)


def detect(repository: Repository) -> Iterator[Fact]:
    guides = documents.guides(repository)
    readme = documents.readme(repository)
    facts = [Fact(Field.GUIDE, path, (Citation(path),)) for path in guides[:1]]
    for field, pattern in _WHOLE_FILES:
        for folder in (".", ".github", "docs"):
            paths = [
                f"{folder}/{name}".removeprefix("./")
                for name in repository.children(folder)
                if re.fullmatch(pattern, name)
            ]
            facts += [Fact(field, path, (Citation(path),), LINK) for path in paths]
    for path in guides:
        facts += _read(path, documents.blocks(repository, path))
    if readme:
        blocks = documents.blocks(repository, readme)
        facts += _read(
            readme, [b for b in blocks if any(re.search("(?i)contribut|develop", h) for h in b.headings[1:])]
        )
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
            target = path if path.endswith(".rst") else f"{path}#{anchor(block.text)}"
            fields = (field for field, pattern in _SECTIONS.items() if re.fullmatch(pattern, title))
            yield from (Fact(field, target, (Citation(path, block.line),), LINK) for field in fields)
        elif block.kind == "text" and not any(
            re.search(r"(?i)releas|publish|report|adding|how to add", h) for h in block.headings
        ):
            for sentence in re.split(r"(?<=[.!?]) ", plain(block.text[:3000]).lower()):
                if _TOPICS.search(sentence):
                    yield from _statements(sentence, Citation(path, block.line))


def _statements(sentence: str, citation: Citation) -> Iterator[Fact]:
    for (field, value), patterns in _STATEMENTS.items():
        match = re.search("|".join(patterns), sentence)
        if match and not _NEGATED.search(sentence[: match.start()] + sentence[match.end() :]):
            yield Fact(field, value, (citation,))
