"""Puts choices that belong together on one screen, and reads each question's own answer from it."""

from collections.abc import Iterator, Mapping, Sequence

from groundrules.model.interview import Answer, Option, Question


def question(entry: Mapping[str, str], members: Sequence[Question]) -> Question:
    options = tuple(option for member in members for option in _options(member))
    return Question(
        str(entry["id"]), str(entry["header"]), str(entry["prompt"]), "multi", options, why=str(entry["why"])
    )


def answer_to(member: Question, answer: Answer) -> Answer:
    """Read one question's answer from the ticks. Where its default is ticked beside another option, the other holds."""
    if answer.assumed:
        return member.assumed()
    if answer.skipped:
        return member.answered()
    if member.option("yes"):
        return member.answered(("yes" if _key(member) in answer.keys else "no",))
    ticked = [option.key for option in member.options if option.key in answer.keys and not option.recommended]
    return member.answered(tuple(ticked[:1]) or member.recommended)


def _options(member: Question) -> Iterator[Option]:
    if member.option("yes"):
        yield Option(_key(member), member.header, member.prompt)
        return
    for option in member.options:
        label = f"{member.header}: {option.label}" + ("" if option.recommended else f" ({option.description})")
        yield Option(option.key, label.removesuffix(" ()"), recommended=option.recommended, group=member.id)


def _key(member: Question) -> str:
    return member.id.partition(".")[2]
