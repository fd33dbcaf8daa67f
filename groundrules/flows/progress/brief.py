"""Writes the brief for one slice: all that an agent needs to build it, each thing once."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence

from groundrules.flows.progress import brief_files, checks, roadmap
from groundrules.flows.progress.expected import Expected
from groundrules.model import graph
from groundrules.model.drift import Drift
from groundrules.model.evidence import Evidence
from groundrules.model.plan import Plan, PlanQuestion, Slice
from groundrules.model.request import Source
from groundrules.model.source_change import SourceChange
from groundrules.plans import follow_ups, gaps, notes
from groundrules.plans.gaps import NOT_IN_SCOPE
from groundrules.plans.paths import Tree, is_prose, is_test
from groundrules.plans.waves import paths_of
from groundrules.request.parser import parse
from groundrules.text.display import listing
from groundrules.text.markdown import code, inert_line, literal_lines, paragraph
from groundrules.text.sentences import split_sentences
from groundrules.text.words import folded, sentence, unstopped

_OPEN_IN_WORDS = {
    gaps.ASSUMED: "Assumed, and confirmed by nobody: {}. Check before you rely on them.",
    gaps.DRAFTED: "Drafted by an agent and reviewed by nobody: {}. Check before you rely on them.",
    gaps.UNASKED: "Nobody has said: {}.",
    gaps.SKIPPED: "Left open on purpose: {}.",
}
_FOR_A_BUILDER = {
    "files": "the files",
    "tests": "the tests",
    "criteria": "when it is done",
    "state": "what it stores, and where",
    "trigger": "what sets it off",
    "payload": "the shape of its data",
    "decision": "the design",
}
_GOAL = re.compile(r"(?i)\b(?:g|goals? )(\d+)\b")
_LABELS = re.compile(r"^G\d+: |\b(?:Serves|Also) G\d+(?:(?:, | and )G\d+)*[.:]")
_SENTENCE_END = re.compile(r"(?<=[.!?。…])\s+")  # also before a small letter, with which a listed step may start
_FEW = 6  # earlier slices, files of each, and goals
_MAX_BACKGROUND = 20  # sentences
_MAX_TITLE = 160


class _Once:
    """Remembers the sentences that the brief has, so that none stands in it twice."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def __call__(self, text: str) -> str:
        """Return what is new in the text. One of several lines is kept or left out as a whole."""
        parts = _SENTENCE_END.split(text := gaps.stated(text))
        keys = [folded(part).removeprefix("fix ") for part in parts]
        new = [p for p, key in zip(parts, keys, strict=True) if not (self._has(key) and (" " in key or not parts[1:]))]
        self._said.update(keys)
        return text if new == parts or (new and "\n" in text) else " ".join(new)

    def _has(self, key: str) -> bool:
        return key in self._said or (key.endswith("…") and any(each.startswith(key[:-1]) for each in self._said))


def brief(
    path: str,
    plan: Plan,
    piece: Slice,
    evidence: Evidence,
    tree: Tree,
    drift: Drift,
    assumed: Sequence[str],
    changes: Sequence[SourceChange],
) -> str:
    noted, rest = notes.parted(piece.decisions_notes)
    once, title = _Once(), _title(plan, piece)
    criteria = [text for text in piece.done_when if gaps.stated(text)]
    request = "\n".join(noted[notes.REQUEST])
    told = parse([Source("request", request)]).statements if request else ()
    decisions = [_answer(q) for q in (*piece.questions, *plan.questions) if gaps.stated(q.answer)]
    for text in (title, *criteria, *decisions, *(each.text for each in told)):
        once(text)
    limits = [text for text in plan.constraints if gaps.stated(text)]
    outside = [text.removeprefix(NOT_IN_SCOPE) for text in limits if text.startswith(NOT_IN_SCOPE)]
    outdated = list(dict.fromkeys(map(_changed, changes)))
    if later := follow_ups.of(plan).get(piece.num):
        outdated.append(f"The request has changed, and slice {later} has what it asks for now.")
    others = ["What the plan's other slices build: do this one alone."] if len(plan.slices) > 1 else []
    opening = _opening(path, plan, piece, noted[notes.SOURCE], tree, once(plan.title))
    reason = _LABELS.sub("", piece.why).strip()
    sections = {
        "This brief is out of date": [inert_line(" ".join(outdated))],
        "The request": _quoted(noted[notes.REQUEST], title),
        "What to build": _paragraph(_what(piece, noted, once)),
        "Why": [
            *_paragraph(once(plan.problem)),
            *_bullets(once(_LABELS.sub("", text)) for text in _own_goals(plan, piece, tree)),
            "",
            *_paragraph("" if any(reason.rstrip("….") in goal for goal in plan.goals) else once(reason)),
        ],
        "Notes": [*_notes(rest, once), *_bullets(_background(plan, tree, once))],
        "Done when": [f"- [ ] {inert_line(text)}" for text in criteria],
        "Constraints": _bullets(once(text) for text in limits if not text.startswith(NOT_IN_SCOPE)),
        "Out of scope": _bullets([*map(once, outside), *others]),
        "Decisions": _bullets(decisions),
        "Files": brief_files.lines(plan, piece, noted, tree, drift),
        "Builds on": _bullets(_foundations(plan, piece)),
        "Open assumptions and questions": _bullets([*_assumptions(plan, piece, assumed, noted), *_open(plan, piece)]),
        "Verify": _verify(plan, piece, evidence),
        "When you have finished": [
            f"Run {code(shlex.join(['groundrules', 'done', str(piece.num), '--plan', path, '--yes', '--prove']))}."
        ],
    }
    lines = [f"# {inert_line(title)}", "", opening]
    for heading, body in sections.items():
        lines += ["", f"## {heading}", "", "\n".join(body).strip()] if any(body) else []
    return "\n".join(lines) + "\n"


def _changed(change: SourceChange) -> str:
    """The new words are left to the source, so that the brief never has two values for one thing."""
    return f"Do not build from it, as {change.news}. Run {code(change.command)}, and ask for the brief again."


def _title(plan: Plan, piece: Slice) -> str:
    """Give the title, or the sentence that it was cut from, so that the brief need not say it again."""
    first = next(iter(split_sentences(gaps.stated(piece.what))), "").removeprefix("Fix: ")
    whole = (
        text
        for text in ("" if plan.slices[1:] else plan.title, first)
        if text.startswith(piece.title.rstrip("`…") or "\n")
    )
    fitting = (unstopped(text) for text in whole if len(text) <= _MAX_TITLE and not text.endswith("…"))
    return next(fitting, piece.title or piece.id)


def _quoted(request: Sequence[str], title: str) -> list[str]:
    """Quote the request, so that its headings cannot pass for the brief's. Its title stands above already."""
    lines = request[1:] if request and folded(request[0].lstrip("# ")) == folded(title) else request
    return [f"> {line}".rstrip() for line in literal_lines("\n".join(lines).strip("\n"))] if any(lines) else []


def _what(piece: Slice, noted: Mapping[str, Sequence[str]], once: _Once) -> str:
    """Join a text that was too long for its field with the rest, which the notes have whole."""
    if not (piece.what.endswith(notes.SEE_NOTES) and (noted[notes.STEP] or noted[notes.REQUEST])):
        return once(piece.what)
    start = (text for text in _SENTENCE_END.split(piece.what)[:-1] if not text.rstrip("` ").endswith("…"))
    return " ".join(sentence(new) for new in map(once, [*start, *noted[notes.STEP]]) if new)


def _opening(path: str, plan: Plan, piece: Slice, cited: Sequence[str], tree: Tree, title: str) -> str:
    """Say where the slice stands in its plan, and where the whole request can be read."""
    starts = {name: line for name, _, line in (text.rpartition(":") for text in cited if plan.slices[1:])}
    links = [
        code(name) + (f" (this slice: line {starts[name]})" if name in starts else "")
        for name in plan.source
        if tree.has(name)
    ]
    links += [f"phase {plan.phase} of {code(roadmap.ROADMAP)}"] if plan.phase else []
    where = f" The whole request is in {listing(links)}." if links else ""
    return f"Slice {piece.num} of {f'“{inert_line(plan.title)}”, in ' if title else ''}{code(path)}.{where}"


def _own_goals(plan: Plan, piece: Slice, tree: Tree) -> list[str]:
    """Give the slice's goals, and only a pointer to those that all slices serve, if they are many and can be read."""
    own = _goals(plan, piece)
    shared = set(own).intersection(*(_goals(plan, other) for other in plan.slices))
    if len(plan.slices) == 1 or len(shared) <= _FEW or not _is_linked(plan, tree):
        return own
    pointer = (
        f"The request has {len(shared)} more goals, which it ties to no one slice. Meet those that this one touches."
    )
    return [*(text for text in own if text not in shared), pointer]


def _is_linked(plan: Plan, tree: Tree) -> bool:
    return bool(plan.source) and all(map(tree.has, plan.source))


def _goals(plan: Plan, piece: Slice) -> list[str]:
    """Return the goals that the slice cites, by label or by place, or all if it cites none."""
    cited = set(_GOAL.findall(piece.why))
    numbers = [match[1] if (match := re.match(r"G(\d+)\W", text)) else str(n) for n, text in enumerate(plan.goals, 1)]
    return [text for number, text in zip(numbers, plan.goals, strict=True) if number in cited] or list(plan.goals)


def _notes(lines: Sequence[str], once: _Once) -> Iterator[str]:
    """Yield the notes, without the sentences that the brief has. One that leads to further lines stays whole."""
    lines = literal_lines("\n".join(lines).strip())
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        header, colon, text = line.partition(": ")
        if not (line.startswith("- ") and colon) or following.startswith("  "):
            yield line
        elif new := once(f"{header[2:]}: {text}" if len(text.split()) < 4 and gaps.stated(text) else text):
            yield line if new.endswith(text) else f"{header}: {new}"


def _background(plan: Plan, tree: Tree, once: _Once) -> list[str]:
    """Give what the request says of the work as a whole, or only a pointer if that is much and can be read there."""
    lines = [*filter(None, map(once, plan.description.split("\n")))]
    is_long = len(lines) > _MAX_BACKGROUND and _is_linked(plan, tree)
    return ["The request has more background, for all slices."] if is_long else lines


def _foundations(plan: Plan, piece: Slice) -> Iterator[str]:
    """Say what each slice before this one makes. Of many, those that it waits for through others have only a title."""
    earlier = graph.reached(piece.num, {other.num: other.deps for other in plan.slices})
    followed = follow_ups.of(plan)
    for other in (other for other in plan.slices if other.num in earlier and other is not piece):
        state = other.execution_status.replace("_", " ") or "not started"
        if other.num in followed:  # its words are the old ones
            yield f"Slice {other.num} ({state}), which slice {followed[other.num]} brings up to date."
            continue
        files = Expected("", plan, other).sure
        what = other.what if other.num in piece.deps or len(earlier) <= _FEW else ""
        made = what.removesuffix(notes.SEE_NOTES).strip() or other.title
        unsaid = [code(path) for path in files[:_FEW] if path not in made]
        yield f"Slice {other.num} ({state}): {sentence(made)}" + (f" In {', '.join(unsaid)}." if unsaid else "")


def _answer(question: PlanQuestion) -> str:
    return f"{question.text} {dict(question.options).get(question.answer, question.answer)}"


def _open(plan: Plan, piece: Slice) -> list[str]:
    asked = (question for question in (*piece.questions, *plan.questions) if not gaps.stated(question.answer))
    return [f"Not decided, so say what you choose: {question.text}" for question in asked if question.text]


def _assumptions(plan: Plan, piece: Slice, assumed: Sequence[str], noted: Mapping[str, Sequence[str]]) -> Iterator[str]:
    own = {
        field: how for (scope, field), how in gaps.read(plan.open_assumptions).items() if scope == f"slice-{piece.num}"
    }
    if own.get("state") == gaps.UNASKED and (piece.complexity != "complex" or _is_only_prose(piece)):
        del own["state"]
    for field in ("tests", *(["files"] if noted[notes.GUESS] else [])):
        if own.get(field) == gaps.ASSUMED:  # the list of files shows the grounds of each
            del own[field]
    for status, wording in _OPEN_IN_WORDS.items():
        if fields := [field for field, how in own.items() if how == status and field in _FOR_A_BUILDER]:
            yield wording.format("; ".join(_FOR_A_BUILDER[field] for field in fields))
    yield from (f"{text} ({status})" for text, status in plan.premises if status != "verified")
    for text in assumed:
        named = set(re.findall(r"\bslice-(\d+)", text))
        is_told = text.startswith("sufficiency-no-outcome") and "criteria" in own
        if (not named or str(piece.num) in named) and not is_told:
            yield re.sub(r"^[a-z]+-[\w.-]+: ", "", text)


def _verify(plan: Plan, piece: Slice, evidence: Evidence) -> list[str]:
    """Give the slice's own way to test it, without the command that the repository's checks then name anyway."""
    lines, own = checks.brief_lines(evidence, paths_of(piece)), piece.tests.removesuffix(gaps.STAND_IN)
    run = re.search(r"(?:^| )Run (`([^`]+)`)\.$", own)
    is_named = run and any(line.strip("()") == run[2] or line.endswith(run[1]) for line in lines)
    # The command for the whole suite that `plan` assumed gives way to the package's own.
    is_assumed = gaps.read(plan.open_assumptions).get((f"slice-{piece.num}", "tests")) == gaps.ASSUMED
    is_outdone = run and lines and is_assumed and not any(map(is_test, run[2].split()))
    return [*_paragraph(own[: run.start()] if run and (is_named or is_outdone) else own), *lines]


def _is_only_prose(piece: Slice) -> bool:
    return bool(paths_of(piece)) and all(map(is_prose, paths_of(piece)))


def _paragraph(text: str) -> list[str]:
    return [*paragraph(text), ""] if gaps.stated(text) else []


def _bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {inert_line(text)}" for text in texts if gaps.stated(text)]
