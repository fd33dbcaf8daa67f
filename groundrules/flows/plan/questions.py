"""Fills in the bank's questions for the plan or for one slice."""

from dataclasses import replace

from groundrules.flows.plan import conditions, fillers, outline
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import AGAIN, QUESTION_OF, SOURCE, TEAM, Scope, as_text, remembered
from groundrules.flows.plan.slice_draft import ON_CARD, OWN_QUESTION, SliceDraft
from groundrules.interview import lists
from groundrules.interview.bank import Bank
from groundrules.model.interview import Answer, Option, Question
from groundrules.model.plan import CLASSES
from groundrules.plans import notes
from groundrules.text.display import counted

BANK = Bank(SOURCE, conditions, fillers)
PLAN_IDS = (*(str(name) for stage in SOURCE["plan_stages"] for name in stage["ask"]), "export")
SLICE_IDS = tuple(name for name in BANK.entries if name not in PLAN_IDS)
ASSUMED_MARK = " (assumed)"

_ROWS = ("goals", "constraints", "criteria")
_AGAIN = {str(rule["ask"]): str(rule["again"]) for rule in SOURCE["follow_up"]["ask"] if "again" in rule}


def field_of(name: str) -> str:
    if name.startswith(AGAIN):
        return name.removeprefix(AGAIN)
    return str(BANK.entries[name]["field"]) if name in BANK.entries else TEAM + name


def is_on_card(question_id: str) -> bool:
    """Tell whether a slice's question fills a field that its card shows."""
    return "/" in question_id and field_of(question_id.partition("/")[2]) in ON_CARD


def bank_of(scope: Scope) -> Bank:
    return BANK.within(scope.evidence)


def slice_ids(scope: Scope) -> tuple[str, ...]:
    return (*SLICE_IDS, *bank_of(scope).team_ids)


def known(scope: Scope, name: str) -> Answer | None:
    """Return what the request or the plan says already. A team's question has its answer in the slice's notes."""
    if name in BANK.entries:
        return scope.known(field_of(name))
    earlier = scope.old.decisions_notes if isinstance(scope, SliceDraft) and scope.old else ""
    return as_text(notes.noted(earlier, bank_of(scope).entries[name]["header"]))


def full_id(scope: Scope, name: str) -> str:
    return f"{scope.name}/{name}" if isinstance(scope, SliceDraft) else name


def question(scope: Scope, name: str) -> Question | None:
    """Return the question whose id, without its scope, is `name`, or None if this scope has no such question."""
    if isinstance(scope, SliceDraft) and name.startswith(OWN_QUESTION):
        return own_questions(scope).get(name)
    if isinstance(scope, SliceDraft) and name.startswith(AGAIN):
        return _again(scope, field_of(name))
    return from_bank(scope, name) if name in (slice_ids(scope) if isinstance(scope, SliceDraft) else PLAN_IDS) else None


@remembered
def from_bank(scope: Scope, name: str) -> Question:
    plain = replace(bank_of(scope).question(name, scope), id=full_id(scope, name), basis=())
    field = field_of(name)
    if isinstance(scope, Design) and field == "slices":
        return _slices(plain, scope)
    said = known(scope, name)
    if field in _ROWS and said:
        return _as_list(plain, said, f"Keep {'it' if len(said.items) == 1 else 'them'}")
    shape = "text" if not plain.options else "multi" if plain.shape == "text" else plain.shape
    if field == "files" and isinstance(scope, SliceDraft):
        plain = replace(plain, citations=tuple(f.citation for f in scope.reach.related if plain.option(f.path)))
    facts = tuple(f"{field}:{option.key}" for option in plain.options)
    return _opening_on(
        replace(plain, shape=shape, opens_on_text=plain.shape == "text", facts=plain.facts + facts), said
    )


def own_questions(work: SliceDraft) -> dict[str, Question]:
    """Return the questions that the request or the plan raises for the slice, answered or not, by id."""
    found = {}
    for place, own in enumerate(work.questions, 1):
        name = f"{OWN_QUESTION}{own.id or place}"
        options = tuple(
            Option(key or label, label or key, recommended=key == own.recommended, needs_consent=True)
            for key, label in own.options
        )
        plain = Question(
            full_id(work, name),
            "Open question",
            "\n".join(filter(None, [own.text, own.description])),
            "single" if options else "text",
            tuple(sorted(options, key=lambda option: not option.recommended)),
            "your answer",
            takes_command=True,
            why="it is still open",
        )
        found[name] = _opening_on(plain, Answer(text=own.answer) if own.answer.strip() else None)
    return found


def _again(work: SliceDraft, field: str) -> Question | None:
    if (name := QUESTION_OF.get(field, "")) not in _AGAIN:
        return None
    first = from_bank(work, name)
    if field == "criteria":
        first = replace(first, shape="text", options=(), known=None)
    prompt = BANK.filled(_AGAIN[name], work.without(AGAIN + field))
    why = "a valid plan needs it; if you skip it again, the plan says so"
    return replace(first, id=full_id(work, AGAIN + field), prompt=prompt, why=why)


def _slices(plain: Question, design: Design) -> Question:
    rows = outline.proposed(design)
    label = f"Keep the {counted(len(lists.groups(rows)), 'slice')}"
    return replace(
        _as_list(plain, Answer(items=rows), label),
        shape="cards",
        tags=CLASSES,
        default_tag=design.default_class,
        nests=True,
        numbers=tuple(outline.fixed_numbers(design).items()),
    )


def _as_list(plain: Question, known: Answer, label: str) -> Question:
    listed = " | ".join(item.text for item in known.items if not item.is_nested)
    return replace(plain, shape="list", options=(Option(lists.KEEP, label, listed, recommended=True),), known=known)


def _opening_on(plain: Question, known: Answer | None) -> Question:
    """Recommend the answer that stands already, be it stored as a key, a label or a line."""
    if known is None:
        return plain
    text = known.text.removesuffix(ASSUMED_MARK).strip()
    chosen = set(known.keys)
    keys = [o.key for o in plain.options if o.key in chosen or (text and text in (o.key, o.label, o.writes))]
    options = (option._replace(recommended=option.key in keys) for option in plain.options)
    opening = Answer(tuple(sorted(keys)), "" if keys else text)
    return replace(plain, options=tuple(sorted(options, key=lambda option: not option.recommended)), known=opening)
