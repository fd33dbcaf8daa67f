"""Defines what the plan and each of its slices have in common: fields that a question or the request fills."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from groundrules.interview import lists
from groundrules.interview.bank import Situation
from groundrules.model.interview import Answer
from groundrules.model.request import Statement
from groundrules.plans import gaps
from groundrules.system.resources import packaged
from groundrules.text.words import distinct

SOURCE = packaged("banks", "plan.yaml")
QUESTION_OF = {str(entry["field"]): str(entry["id"]) for entry in SOURCE["questions"]}
AGAIN = "followup."
TEAM = "team."  # starts the field of a question that a team added; its id follows
SKIPPED = Answer()

S = TypeVar("S", bound="Scope")
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Scope(Situation, ABC):
    """The plan or one slice. `answers` holds only its own, by their ids in the bank."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def earlier_gaps(self) -> gaps.Gaps: ...

    @abstractmethod
    def known(self, field: str) -> Answer | None:
        """Return what the request or the existing plan says for the field."""

    def status_of(self, field: str) -> str:
        return self.earlier_gaps.get((self.name, field), "")

    def is_unconfirmed(self, field: str) -> bool:
        return self.status_of(field) in (gaps.ASSUMED, gaps.UNASKED, gaps.DRAFTED, gaps.LOWERED)

    def answers_to(self, field: str) -> list[Answer]:
        """Return the first answer for the field, and the one to its follow-up."""
        first = QUESTION_OF.get(field) or field.removeprefix(TEAM)
        return [self.answers[name] for name in (first, AGAIN + field) if name in self.answers]

    def said(self, field: str) -> Answer | None:
        """Return the latest answer that a person gave for the field."""
        given = [a for a in self.answers_to(field) if not (a.assumed or a.skipped or a.keys == (lists.KEEP,))]
        return given[-1] if given else None

    def value(self, field: str) -> Answer:
        assumed = next((answer for answer in self.answers_to(field) if answer.assumed), SKIPPED)
        return self.said(field) or self.known(field) or assumed

    def rows(self, field: str) -> list[str]:
        """Return the rows of a list field. The editor's rows replace what is known, and typed lines add to it."""
        rows = [item.text for item in (self.known(field) or SKIPPED).items]
        for answer in self.answers_to(field):
            rows = [item.text for item in answer.items] or distinct([*rows, *lists.lines(answer.text)])
        return rows


def remembered(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Cache a function's result on its scope, so that answering for one slice recomputes no other."""

    @functools.wraps(function)
    def recall(scope: S, /, *arguments: P.args, **options: P.kwargs) -> T:
        results: dict[object, T] = scope.__dict__.setdefault("_results", {})
        if (key := (function, *arguments)) not in results:
            results[key] = function(scope, *arguments, **options)
        return results[key]

    return recall


def as_rows(texts: Sequence[str]) -> Answer | None:
    texts = [text for text in texts if gaps.stated(text)]
    return Answer(items=lists.flat(texts)) if texts else None


def as_text(text: str) -> Answer | None:
    return Answer(text=text) if gaps.stated(text) else None


def as_keys(*keys: str) -> Answer | None:
    return Answer(tuple(sorted(keys))) if any(keys) else None


def origin_of(statement: Statement) -> str:
    return f"request:{statement.citation}:{statement.kind}:{statement.text[:24]}"
