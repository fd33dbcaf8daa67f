"""Finds the branch that pull requests target, their template, and any check on their titles."""

import re
from collections import Counter
from collections.abc import Iterator

from groundrules.evidence import documents, rules
from groundrules.evidence.facts.history import PULL_REQUEST
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import texts
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.markdown import code_spans
from groundrules.text.patterns import lazy

ENOUGH_MERGES = 3

Named = dict[str, Citation]  # the branches that one source names

_MERGE = lazy(r"Merge branch '[^']+' into '([^']+)'|Merge (?:remote-tracking )?branch '(?:\w+/)?([^']+)'.* into [^']")


def detect(repository: Repository) -> Iterator[Fact]:
    workflows = repository.find(r"[^/]+\.ya?ml", ".github/workflows")
    for folder in (".github/", "", "docs/"):
        for name in repository.children(folder[:-1] or "."):
            if name.lower() == "pull_request_template.md" and repository.text(folder + name).strip():
                yield Fact(Field.POLICY, "template", (Citation(folder + name),))
                if (cited := repository.cite(folder + name, rules.pattern(rules.entry("facts.asks_about_ai")))).line:
                    yield Fact(Field.POLICY, "disclosure", (cited,))
    for path in workflows:
        if (cited := repository.cite(path, rules.pattern(rules.entry("facts.title_check")))).line:
            yield Fact(Field.POLICY, "titles", (cited,))
    yield from _base_branch(repository, workflows)


def _base_branch(repository: Repository, workflows: list[str]) -> Iterator[Fact]:
    """Name the branch that all sources agree on. Where the guide has more to say than they do, link to it."""
    usual = rules.entry("guides.base_branches")
    commits = repository.git_answers.commits
    subjects = [] if commits.exception() else [subject for _, subject, _ in commits.result()]
    section, in_guide = _in_guide(repository, usual)
    in_ci, merged = _in_ci(repository, workflows, "pull_request"), _merged(subjects, usual)
    if not (in_guide or in_ci or merged or sum(bool(PULL_REQUEST.search(s)) for s in subjects) >= ENOUGH_MERGES):
        return
    if not (in_guide or in_ci or merged):
        in_ci = {name: cited for name, cited in _in_ci(repository, workflows, "push").items() if name in usual}
    sources = [source for source in (in_guide, in_ci, merged) if source]
    # In a clone of a folder, origin's HEAD is whatever was checked out there, so it does not count on its own.
    hosted_as, default = repository.git_answers.origin.result()
    if (hosted_as or sources) and (default in usual or default in in_ci):
        sources.append({default: Citation(".git")})
    agreed = set.intersection(*map(set, sources)) if sources else set()
    # Where work gathers on `develop`, the default branch may only take releases.
    is_open = not (in_guide or merged) and any(name.startswith("dev") for name in in_ci.keys() - agreed)
    if len(agreed) == 1 and len(in_guide) <= 1 and not is_open:
        yield Fact(Field.BASE_BRANCH, name := agreed.pop(), (sources[0][name],))
    elif in_guide:
        yield Fact(Field.BASE_BRANCH, " ".join(sorted(in_guide)), (min(in_guide.values()),), section)


def _in_guide(repository: Repository, usual: list[str]) -> tuple[str, Named]:
    """Return the section of a guide that names the most base branches as code, and those branches."""
    sections: dict[str, Named] = {}
    for path, blocks in documents.on_contributing(repository):
        for block in blocks:
            if block.kind == "text" and not re.search("(?i)releas|backport", " ".join(block.headings)):
                names = [name for name in code_spans(block.text[:3000]) if name in usual]
                if names and rules.matches("guides.about_the_base", block.text):
                    named = sections.setdefault(documents.section(path, block), {})
                    named |= {name: Citation(path, block.line) for name in names if name not in named}
    return max(sections.items(), key=lambda section: len(section[1]), default=("", {}))


def _in_ci(repository: Repository, workflows: list[str], event: str) -> Named:
    """Return the branches on which an event starts the workflows, unless a pattern leaves that open."""
    found = {
        name: repository.cite(path, rf"\b{event}\b", re.escape(name))
        for path in reversed(workflows)
        for name in texts(repository.yaml(path), "on", event, "branches")
    }
    return (
        {} if found.keys() & {"*", "**"} else {name: found[name] for name in found if re.fullmatch(r"[\w./-]+", name)}
    )


def _merged(subjects: list[str], usual: list[str]) -> Named:
    """Return the branch that nearly all merge requests went into, or that topic branches were brought up to."""
    merges = filter(None, map(_MERGE.match, subjects))
    names = Counter(name for merge in merges if (name := merge[1] or merge[2]) in usual)
    return {name: Citation(".git") for name, n in names.items() if n >= max(ENOUGH_MERGES, 0.8 * names.total())}
