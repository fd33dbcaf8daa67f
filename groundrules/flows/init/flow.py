"""Puts the steps of the `init` flow together."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from groundrules.evidence.instructions.inventory import NESTED
from groundrules.flows.flow import Flow
from groundrules.flows.init import (
    bridges,
    commands,
    conditions,
    consolidate,
    drafted,
    files,
    fillers,
    hidden,
    intended,
    ordering,
    pointers,
    repair,
    revise,
    scoped,
    size,
    skill,
    slim,
    split,
)
from groundrules.flows.init.carry import is_scoped
from groundrules.flows.init.draft import drafts
from groundrules.flows.init.drafted import DraftedLines
from groundrules.flows.init.files import AGENTS, CLAUDE, OVERRIDE
from groundrules.flows.init.merge import Said, merge
from groundrules.flows.init.surroundings import Surroundings
from groundrules.flows.init.worktree import Worktree, appended, line_ending
from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Bank, Situation
from groundrules.model.document import Document, Line, Need, Section
from groundrules.model.evidence import EvidenceRow, Field
from groundrules.model.interview import Answer, Question, Round, Topic
from groundrules.model.proposal import Offer, Proposal
from groundrules.system.resources import packaged
from groundrules.text import outline
from groundrules.text.display import listing
from groundrules.text.encoding import split_lines

BANK = Bank(packaged("banks", "init.yaml"), conditions, fillers)

_NEXT_STEPS = (
    ("Say more, or refresh it", "groundrules init"),
    ("Keep it true, in CI or a pre-commit hook", "groundrules check"),
)


def _bank(situation: Situation) -> Bank:
    return BANK.within(situation.evidence)


def _without_old_assumptions(situation: Situation) -> Situation:
    """Leave out what an earlier run assumed for a line of the file, where the question is no longer asked."""
    bank = _bank(situation)
    earlier = {name for name, answer in situation.answers.items() if answer.assumed and answer.is_earlier}
    old = {name for name in earlier if "section" in bank.entries.get(name, ()) and name not in bank.team_ids}
    old -= {question.id for round_ in (rounds.rounds(bank, situation) if old else ()) for question in round_.questions}
    return Situation(situation.evidence, {name: a for name, a in situation.answers.items() if name not in old})


def _propose(situation: Situation, around: Surroundings) -> Proposal:
    tree, target = Worktree(situation.evidence, around), files.target(situation)
    repair.repair(situation, tree)
    if (file := situation.evidence.instruction_file(target)) and not tree.is_writable(target):
        if file.problem:
            return Proposal((), (), offers=tuple(tree.offers), refusal=f"{file.problem}. It is left as it is")
        if file.text.strip() and not situation.asked("existing_file", "append", "update", "rewrite"):
            offer = Offer(f"Add what is missing to {target}", "existing_file", ("append",))
            note = f"Git ignores {target}, so it is taken to be private: it is written only if you ask."
            return skill.added_to(Proposal((), (), (note,), (offer,)), situation)
        tree.allowed.add(tree.real(target))
    situation = _without_ignored_layout(situation, tree)

    # First the user's text is put in its place, so that the draft can see what is already said.
    wanted = {path: parts for path, parts in drafts(_bank(situation), situation).items() if tree.is_writable(path)}
    ending, preserved = line_ending(tree.text(target)), None
    if situation.just_asked("existing_file", "rewrite") and conditions.has_own_text(situation):
        if typos := revise.unmatched_wishes(tree.text(target), situation):
            return Proposal((), (), refusal=f'Nothing in {target} matches "{typos[0]}", so it cannot be preserved')
        preserved = revise.clear(situation, tree, target)
    else:
        revise.correct(situation, tree)
    consolidate.override(situation, tree)
    consolidate.related(situation, tree)
    bridges.take_over(situation, tree, _agents_files(tree, wanted))
    if preserved is not None:
        _rewrite(situation, tree, target, wanted[target], preserved, ending)
    if situation.chose("layout", "split") and not situation.chose("components", "missing"):
        split.move(situation, tree, target)
    slim.slim(situation, tree)
    copies = scoped.keep(situation, tree)

    wanted[target] = pointers.added_to(situation, tree, wanted[target])
    wanted = {path: hidden.pointed_to(situation, tree, path, sections) for path, sections in wanted.items()}
    documents = [_write(situation, tree, path, sections) for path, sections in wanted.items()]
    documents += _retire(tree, {tree.real(path) for path in wanted})
    documents += copies
    bridges.connect(situation, tree, _agents_files(tree, wanted))
    changes = tree.changes()
    changes += intended.changes(tree, changes)
    if situation.chose("components", "missing"):
        changes = tuple(replace(change, ticked=change.ticked and change.before is None) for change in changes)
    elif situation.just_asked("components", "select"):
        changes = tuple(replace(change, ticked=False) for change in changes)
    notes, offers = (
        (*dict.fromkeys(tree.notes), *_notes(situation), *DraftedLines(situation).notes()),
        tuple(sorted(dict.fromkeys(tree.offers), key=lambda offer: not offer.is_fix)),
    )
    return skill.added_to(Proposal(tuple(documents), changes, notes, offers, next_steps=_NEXT_STEPS), situation)


def _without_ignored_layout(situation: Situation, tree: Worktree) -> Situation:
    """Turn the three-file layout off where git ignores one of its files."""
    left = [path for path in NESTED if files.is_kept_private(tree.evidence, path)]
    if not (left and situation.chose("layout", "split")):
        return situation
    tree.notes.append(f"Git ignores {listing(left)}, so the instructions stay in one file.")
    return Situation(situation.evidence, {name: a for name, a in situation.answers.items() if name != "layout"})


def _agents_files(tree: Worktree, wanted: dict[str, list[Section]]) -> list[str]:
    present = (
        file.path for file in tree.evidence.instructions if not (file.is_private or file.generator or file.problem)
    )
    return [
        path
        for path in dict.fromkeys([*wanted, *present])
        if path.rpartition("/")[2] == AGENTS and not path.startswith(".")
    ]


def _rewrite(
    situation: Situation, tree: Worktree, path: str, sections: list[Section], preserved: list[str], ending: str
) -> None:
    """Write the file afresh: our draft first, then what is preserved and what was carried in."""
    carried = split_lines(tree.text(path).removeprefix(f"{sections[0].heading.text}\n\n"))
    theirs = [*preserved, "", *carried] if preserved and carried else preserved or carried
    fresh = merge(path, "", {}, sections, Said("\n".join(theirs), tree.roles))
    text = fresh.text.replace("\n", ending)
    tree.write(path, appended(text, theirs) if theirs else text)
    tree.written[tree.real(path)] = tree.written.get(tree.real(path), {}) | fresh.written


def _write(situation: Situation, tree: Worktree, path: str, sections: list[Section]) -> Document:
    real = tree.real(path)
    others = [other for other in _loaded_with(situation, path) if tree.real(other) != real]
    ours = {line for other in others for line in tree.written.get(tree.real(other), {}).values()}
    said = "\n".join(line for other in others for line in split_lines(tree.text(other)) if line not in ours)
    text, written = tree.text(path), dict(tree.written.get(real, {}))
    order = ordering.wanted(sections) if path == files.target(situation) else ""
    if written.pop(ordering.ORDER, "") != order:
        text = ordering.rearranged(text, written, sections)
    linked = (file for file in files.related(situation) if file.path in others)
    if any(line.strip() in tree.roles for file in linked for line in split_lines(tree.text(file.path))):
        sections = [_essential(section, written) for section in sections]
    document = merge(real, text, written, sections, Said(said, tree.roles), _frozen(situation, written))
    if lost := size.cut(tree, path, document.text) - size.cut(tree):
        tree.notes.append(f"No line is added to {path}, since Codex would then cut {listing(sorted(lost))} off.")
        sections = [each._replace(lines=tuple(n for n in each.lines if n.slot in written)) for each in sections]
        document = merge(real, text, written, sections, Said(said, tree.roles), _frozen(situation, written))
    scope = f"{path.rpartition('/')[0] or situation.evidence.folder}/"
    tree.write(path, document.text, f"applies to all of {scope}")
    tree.written[real] = tree.written.get(real, {}) | document.written
    carried = (
        line if line.slot or line.text not in tree.origins else Line(line.text, origins=(tree.origins[line.text],))
        for line in document.lines
    )
    return replace(
        document, lines=tuple(carried), written=document.written | ({ordering.ORDER: order} if order else {})
    )


def _essential(section: Section, written: Mapping[str, str]) -> Section:
    """Add no second way to set up or run a project for which another file has commands. Earlier lines stay."""
    if section.heading.slot not in ("heading.setup", "heading.commands"):
        return section
    return section._replace(lines=tuple(n for n in section.lines if n.need is Need.ALWAYS or n.slot in written))


def _frozen(situation: Situation, written: Mapping[str, str]) -> set[str]:
    """Return the slots whose source is out of sight: lost in a merge, or perhaps hidden by a sparse checkout."""
    lost = set(filter(DraftedLines(situation).is_unknown, written))
    if not situation.evidence.not_checked_out:
        return lost
    answered = {name for name, answer in situation.answers.items() if not answer.assumed}
    found = (slot for slot in written if not slot.startswith(drafted.PREFIX))
    return lost | {slot for slot in found if slot.partition(".")[0] not in answered}


def _loaded_with(situation: Situation, path: str) -> Iterator[str]:
    """Yield the files whose text `path` need not repeat."""
    target, main = files.target(situation), situation.evidence.instruction_file(path)
    if situation.chose("layout", "split") and path in (target, files.SCRIPTS):
        yield from (target, files.SCRIPTS)
    if path == target and not situation.chose("related_docs", "leave"):
        yield from (file.path for file in files.related(situation) if not is_scoped(file))
    for file in situation.evidence.instructions:
        if main and (files.reaches(main, file) or files.is_pointer(main, file.path)):
            yield file.path


def _retire(tree: Worktree, wanted: set[str]) -> Iterator[Document]:
    """Take our lines out of the nested files that no answer calls for any more."""
    for path, lines in tree.written.items():
        if path not in wanted and path.endswith(f"/{AGENTS}") and tree.text(path) and tree.is_writable(path):
            yield (document := merge(path, tree.text(path), lines, []))
            if document.text.strip():
                tree.write(path, document.text, "our lines are no longer needed here")
            else:
                tree.put(path, None, "it held only our lines")
                bridges.remove_beside(tree, path)


def _notes(situation: Situation) -> Iterator[str]:
    if situation.evidence.state == "empty" and not situation.evidence.first(Field.PLANNING):
        yield "For a new project, `groundrules start` takes an idea or a PRD to a roadmap, and writes AGENTS.md too."
    if situation.evidence.not_checked_out:
        yield "This is a sparse checkout, so lines that rest on the repository are added, but not changed or removed."
    if manager := commands.supposed_manager(situation):
        yield f"The lockfiles disagree. Commands assume {manager}, and no install command is written."
    for name, answer in situation.answers.items():
        if answer.assumed and name.startswith(corrections.PREFIX):
            yield f"Left out because it failed when run: {name.partition(':')[2]}"
    if "commands" in situation.answers and not situation.answers["commands"].skipped and situation.evidence.commands:
        yield "The commands that you planned give way to those that the repository now defines."
    if (file := situation.evidence.instruction_file(OVERRIDE)) and file.is_private:
        yield f"{OVERRIDE} is ignored by git, so it is taken to be private: it is neither changed nor copied."
    if situation.chose("scope", "packages", "existing"):
        paths = (f"{package.value}/{AGENTS}" for package in situation.evidence.all(Field.PACKAGE))
        if left := [path for path in paths if files.is_kept_private(situation.evidence, path)]:
            yield f"Git ignores {listing(left)}, so the root's file holds those commands."
    if files.is_private(situation.evidence, AGENTS):
        yield f"Git ignores {AGENTS}, so nobody else gets it."
    if (main := situation.evidence.instruction_file(files.target(situation))) and outline.has_open_marker(main.text):
        yield f"{main.path} has a BEGIN comment without its END. The tool that wrote it may overwrite all that follows."
    for finding in situation.evidence.findings if not situation.just_asked("target", "consolidate") else ():
        if finding.kind in ("over-limit", "unreadable") or (
            finding.kind == "shadowed" and finding.file.endswith(OVERRIDE)
        ):
            yield str(finding)
        elif finding.kind == "shadowed" and finding.file.endswith(".local.md"):
            yield f"{finding.file} keeps Claude Code from loading {finding.subject} until a {CLAUDE} leads there."


class InitFlow(Flow):
    def __init__(self, around: Surroundings) -> None:
        self._around = around

    def rounds(self, situation: Situation) -> list[Round]:
        lines = DraftedLines(situation)
        question = lines.question() if lines.is_due else None
        last = [Round("drafted", question.header, (question,))] if question else []
        return [*rounds.rounds(_bank(situation), situation), *last]

    def question(self, question_id: str, situation: Situation) -> Question | None:
        if question_id == drafted.QUESTION:
            return DraftedLines(situation).question()
        if question_id in (bank := _bank(situation)).entries:
            return bank.question(question_id, situation)
        return next((question for question in BANK.made_questions(situation) if question.id == question_id), None)

    def topics(self, situation: Situation) -> list[Topic]:
        question = DraftedLines(situation).question()
        return [*_bank(situation).topics(situation), *([Topic(question, True, True)] if question else [])]

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        situation = _without_old_assumptions(situation)
        return [*_bank(situation).in_force(situation), *DraftedLines(situation).in_force()]

    def proposal(self, situation: Situation) -> Proposal:
        return _propose(_without_old_assumptions(situation), self._around)

    def records(self, question_id: str, situation: Situation) -> bool:
        return question_id != drafted.QUESTION  # `shared` records its ticks, with the lines that they are about

    def shared(self, situation: Situation) -> dict[str, Answer]:
        return DraftedLines(situation).to_record()

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        return DraftedLines(situation).evidence_view() if question_id in ("", drafted.QUESTION) else {}

    def precedence(self, question_id: str) -> int:
        return int(question_id not in ("package_manager", "layout"))


FLOW = InitFlow(Surroundings())
step = FLOW.step
