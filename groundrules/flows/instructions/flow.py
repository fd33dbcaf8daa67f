"""The `init` flow, put together."""

from collections.abc import Iterator

from groundrules.flows.flow import Flow
from groundrules.flows.instructions import commands, conditions, files, fillers
from groundrules.flows.instructions.draft import draft
from groundrules.flows.instructions.merge import merge
from groundrules.interview import corrections
from groundrules.interview.bank import Bank, Situation
from groundrules.model.proposal import Change, Proposal
from groundrules.system.resources import packaged

BANK = Bank(packaged("banks", "init.yaml"), conditions, fillers)


def _propose(situation: Situation) -> Proposal:
    evidence = situation.evidence
    path = files.target(evidence)
    file = evidence.instruction_file(path)
    if file and file.problem:
        return Proposal((), (), refusal=f"{file.problem}. It is left as it is")
    linked = files.related(situation) if situation.chose("related_docs", "link") else []
    elsewhere = "\n".join(other.text for other in linked)
    document = merge(path, file.text if file else "", evidence.written.get(path, {}), draft(BANK, situation), elsewhere)
    about = (
        f"a link to {file.real_path}" if file and file.real_path != path else f"applies to all of {evidence.folder}/"
    )
    change = Change(path, file.text.encode() if file else None, document.text.encode(), about)
    return Proposal((document,), (change,) * (change.before != change.after), tuple(_notes(situation)))


def _notes(situation: Situation) -> Iterator[str]:
    if manager := commands.supposed_manager(situation):
        yield f"The lockfiles disagree. Commands assume {manager}, and no install command is written."
    for name, answer in situation.answers.items():
        if answer.assumed and name.startswith(corrections.PREFIX):
            yield f"Left out because it failed when run: {name.partition(':')[2]}"
    if "commands" in situation.answers and not situation.answers["commands"].skipped and situation.evidence.commands:
        yield "The commands that you planned give way to those that the repository now defines."
    moves_text = {"existing_file": ("update", "rewrite"), "target": ("consolidate",), "related_docs": ("consolidate",)}
    if any(situation.chose(question, *keys) for question, keys in moves_text.items()) or situation.chose(
        "scope", "packages"
    ):
        yield "This release only adds to one instruction file: none of your text is changed or moved."


FLOW = Flow("init", BANK, _propose)
step = FLOW.step
