"""Renders the contents of the documents as Markdown, from the project or else the evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from groundrules.flows.start.roadmap.wording import inline, leading, with_id
from groundrules.flows.start.scaffolding.workspace import Workspace
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system.resources import packaged
from groundrules.text.display import counted, visible
from groundrules.text.markdown import blocks, code, plain
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, first_sentences

MAX_COMPONENTS = 20
MAX_TREE_ENTRIES = 30
MAX_TREE_CHILDREN = 6
MAX_TREE_LINES = 60
README_BYTES, README_WORDS = 8000, 80

_INTRODUCTION = lazy(r"(?i)about|overview|intro|what is|description|summary")
_DEFINITION = lazy(r".{1,80} is (an?|the) ")
_NO_SUMMARY = lazy(r"(?i)^(\[!|\||(note|warning|see|for|please|join|read)\b)|sponsor|backer|donat|financial|: \.$")


def bullet(label: str, items: Sequence[str]) -> list[str]:
    if len(items) < 2:
        return [f"- **{label}:** {item}" for item in items]
    return [f"- **{label}:**", *(f"  - {item}" for item in items)]


def values(workspace: Workspace) -> dict[str, list[str]]:
    """Return the contents by the names that templates/documents.yaml uses."""
    project, template = workspace.project, packaged("templates", "documents.yaml")
    texts = ("problem", "users", "value", "differentiators", "timeline", "deliverable", "deploy_target", "approach")
    lists = ("risks", "out_of_scope", "constraints", "assets", "devices", "platforms", "data")
    found = {name: _said([getattr(project, name)]) for name in texts}
    found |= {name: _said(getattr(project, name)) for name in lists}
    found |= {name: [] for name in (*template["qualities"], "other_constraints")}
    for constraint in found["constraints"]:
        fitting = (name for name, words in template["qualities"].items() if _has(words, constraint))
        found[next(fitting, "other_constraints")].append(constraint)
    description = _said([project.description]) or _cited(workspace.facts(Field.PURPOSE))
    stack = _said(project.stack) or [leading(fact.value) for fact in workspace.facts(Field.STACK, Field.MANAGER)]
    services = [fact for fact in workspace.facts(Field.ENVIRONMENT) if _has(template["stores"], fact.value)]
    count = len(project.requirements)
    numbers = f"FR-1 to FR-{count}" if count > 1 else "FR-1"
    return found | {
        "description": description,
        "goal": _said([project.description or project.value]),
        "criteria": _said(f"{m.name}: {criterion}" for m in project.milestones for criterion in m.criteria),
        "coverage": [template["phrases"]["coverage"].format(numbers=numbers)] if count else [],
        "architecture": _said([project.architecture]) or _cited(workspace.facts(Field.ARCHITECTURE)),
        "stack": [", ".join(distinct(stack))] if stack else [],
        "proposed_stack": _said([", ".join(project.proposed_stack)]),
        "unreviewed": [template["phrases"]["unreviewed"]] if project.unreviewed else [],
        "runtime": _cited(workspace.facts(Field.RUNTIME)),
        "decisions": _said(project.key_decisions) or _cited(workspace.facts(Field.TOOL)),
        "stores": [item for item in _said(project.stack) if _has(template["stores"], item)] or _cited(services),
        "readme": [] if workspace.is_new else _readme(workspace),
        "requirements": _requirements(workspace),
        "components": _components(workspace),
        "tree": [] if workspace.is_new else _tree(workspace.own_files),
        "done": [f"- [ ] {item}" for milestone in project.milestones[:1] for item in _said(milestone.criteria)],
    }


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{words})\b", text))


def _said(texts: Iterable[str]) -> list[str]:
    return [leading(text) for text in texts if text.strip()]


def _cited(facts: Iterable[Fact]) -> list[str]:
    """Cite each fact by file alone, because our own entries in a manifest move its lines."""
    return [leading(f.value) + "".join(f" ({code(visible(c.path))})" for c in f.citations[:1]) for f in facts]


def _more(count: int) -> list[str]:
    return [packaged("templates", "documents.yaml")["phrases"]["more"].format(count=count)] if count > 0 else []


def _requirements(workspace: Workspace) -> list[str]:
    lines = []
    for number, requirement in enumerate(workspace.project.requirements, 1):
        lines += ["", f"### 3.{number} FR-{number}", "", *bullet("Desc", [leading(with_id(requirement))])]
        lines += bullet("As stated", _said(requirement.said))
        lines += bullet("Acceptance", _said(requirement.criteria))
        lines += bullet("Source", [code(visible(str(requirement.citation)))] if requirement.citation else [])
    return lines[1:]


def _components(workspace: Workspace) -> list[str]:
    """List the repository's packages and a draft's components or, without any, the areas of the requirements."""
    packages = workspace.facts(Field.PACKAGE)
    parts = {
        fact.value: bullet("Manifest", [code(visible(citation.path))])
        for fact in packages[:MAX_COMPONENTS]
        for citation in fact.citations[:1]
    }
    areas = defaultdict(list)
    for number, requirement in enumerate(workspace.project.requirements, 1):
        areas[requirement.area.strip()].append(f"FR-{number}")
    places = {requirement.text: number for number, requirement in enumerate(workspace.project.requirements, 1)}
    for name, purpose, texts in workspace.project.components:
        served = ", ".join(f"FR-{number}" for number in sorted(places[text] for text in texts if text in places))
        parts[name] = [*parts.get(name, ()), *bullet("Proposed", _said([purpose])), *bullet("Serves", _said([served]))]
    parts = parts or {area: bullet("Purpose", [", ".join(numbers)]) for area, numbers in areas.items() if area}
    lines = []
    for number, (name, bullets) in enumerate(parts.items(), 1):
        lines += ["", f"### 3.{number} {inline(name)}", "", *bullets]
    lines += [line for more in _more(len(packages) - MAX_COMPONENTS) for line in ("", more)]
    return lines[1:]


def _readme(workspace: Workspace) -> list[str]:
    """Quote the paragraph that says what the project is, or else the first of the opening that is prose."""
    path = next((fact.value for fact in workspace.facts(Field.README)), "")
    purposes = [fact for fact in workspace.facts(Field.PURPOSE) if fact.citations and fact.citations[0].path == path]
    if not path.lower().endswith(".md"):
        return _cited(purposes)
    prose = {}
    for block in blocks(workspace.text(path)[:README_BYTES]):
        is_opening = all(_INTRODUCTION.search(title) for title in block.headings[1:])
        text = plain(block.text) if block.kind == "text" and not block.listed and is_opening else ""
        if len(text) > 30 and text.endswith((".", "!", "。")) and not _NO_SUMMARY.search(text):
            prose[block.line] = text
    if purposes:
        summary = prose.get(purposes[0].citations[0].line or 0, purposes[0].value)
    else:
        summary = next(filter(_DEFINITION.match, prose.values()), None) or next(iter(prose.values()), "")
    return _cited([Fact(Field.README, first_sentences(summary, README_WORDS), (Citation(path),))]) if summary else []


def _tree(files: Sequence[str]) -> list[str]:
    """Draw two levels of folders with their sizes, and then the files at the root."""
    folders: dict[str, Counter[str]] = defaultdict(Counter)
    loose = []
    for path in files:
        top, _, rest = path.partition("/")
        if not rest:
            loose.append(top)
        else:
            folders[top][rest.partition("/")[0] if "/" in rest else ""] += 1
    shown = sorted(folders, key=lambda name: (name.startswith("."), name))[:MAX_TREE_ENTRIES]
    room = min(MAX_TREE_CHILDREN, (MAX_TREE_LINES - len(shown)) // max(len(shown), 1))
    lines = []
    for name in shown:
        lines.append(f"{name}/ ({counted(folders[name].total(), 'file')})")
        inner = [] if name.startswith(".") else [(child, size) for child, size in folders[name].most_common() if child]
        lines += [f"  {child}/ ({counted(size, 'file')})" for child, size in sorted(inner[:room])]
        lines += [f"  {more}" for more in _more(len(inner) - room)]
    loose.sort(key=lambda name: (name.startswith("."), name))
    lines += [*_more(len(folders) - len(shown)), *loose[:MAX_TREE_ENTRIES], *_more(len(loose) - MAX_TREE_ENTRIES)]
    lines = [visible(line).replace("\n", "\\n") for line in lines]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", " ".join(lines)))])
    return [f"{fence}text", *lines, fence] if lines else []
