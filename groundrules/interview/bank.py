"""Makes the questions for one repository from the entries of a bank."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType
from typing import Any

from groundrules.model.evidence import Citation, Evidence
from groundrules.model.interview import Answer, Answers, Option, Question, Topic
from groundrules.model.team import BANKS
from groundrules.text.patterns import lazy

FILLER = lazy(r"`[^`]*`|\{(\w+)\}")  # braces in a code span are text
TEXT_FORMS = lazy(r"\{(text|place|command|labelled_command)\}")
TEAM_TITLE = "Your team's questions"


@dataclass(frozen=True)
class Situation:
    """What a bank's conditions and fillers are given."""

    evidence: Evidence
    answers: Answers

    def chose(self, question_id: str, *keys: str) -> bool:
        """Tell whether the answer holds one of `keys`; without any, whether it holds something."""
        chosen = self.answers.get(question_id, Answer()).keys
        return bool(set(chosen) & set(keys) if keys else chosen)

    def asked(self, question_id: str, *keys: str) -> bool:
        """Tell whether a person chose it. An assumed answer is no consent to change their text."""
        return self.chose(question_id, *keys) and not self.answers[question_id].assumed

    def just_asked(self, question_id: str, *keys: str) -> bool:
        """Tell whether a person chose it in this run. Consent to remove text does not cover text written later."""
        return self.asked(question_id, *keys) and not self.answers[question_id].is_earlier


@dataclass(frozen=True)
class Bank:
    """A YAML file of questions. `conditions` and `fillers` hold the functions of a `Situation` that it names."""

    source: Mapping[str, Any]
    conditions: ModuleType
    fillers: ModuleType

    @cached_property
    def entries(self) -> dict[str, Mapping[str, Any]]:
        return {str(entry["id"]): entry for entry in self.source["questions"]}

    @cached_property
    def team_ids(self) -> list[str]:
        return [name for name, entry in self.entries.items() if entry.get("team") == "new"]

    def within(self, evidence: Evidence) -> "Bank":
        """Return the bank with the team's questions and wording, if the repository has any."""
        team, path = evidence.team, BANKS[self.source["teams"]["flow"]]
        if not team.has(path):
            return self
        from groundrules.interview.team_bank import merged

        source, faults = team.once(path, lambda: merged(team, self.source))
        if faults:
            raise faults[0]
        return team.once((path, Bank), lambda: replace(self, source=source))

    @staticmethod
    def team_rounds(names: list[str], limit: int) -> Iterator[tuple[str, str, list[str]]]:
        """Split the team's questions into rounds, and yield the key, the title and the ids of each."""
        for number, start in enumerate(range(0, len(names), limit), 1):
            yield f"team-{number}" if number > 1 else "team", TEAM_TITLE, names[start : start + limit]

    def is_off(self, question_id: str) -> bool:
        """Tell whether the team turned the question off. An answer that a person gave still holds."""
        return "off" in self.entries[question_id]

    def holds(self, condition: str | None, situation: Situation) -> bool:
        return condition is None or bool(getattr(self.conditions, condition)(situation))

    def is_open(self, question_id: str, situation: Situation) -> bool:
        return not self.is_off(question_id) and self.holds(self.entries[question_id].get("when"), situation)

    def topics(self, situation: Situation) -> list[Topic]:
        return [
            Topic(
                self.question(name, situation),
                self.is_open(name, situation),
                self.holds(entry.get("applies"), situation),
            )
            for name, entry in self.entries.items()
            if not self.is_off(name)
        ] + [Topic(question, True, True) for question in self.made_questions(situation)]

    def made_questions(self, situation: Situation) -> list[Question]:
        """Return the questions that code makes, such as one for each section of a file. They are never due."""
        made: list[Question] = getattr(self.fillers, self.source["questions_from"])(situation)
        return made

    def question(self, question_id: str, situation: Situation) -> Question:
        entry = self.entries[question_id]
        fill = self._filler(situation)
        found: list[Option] = getattr(self.fillers, entry["options_from"])(situation) if "options_from" in entry else []
        offered = (spec for spec in entry.get("options", []) if self.holds(spec.get("offered_when"), situation))
        options = found + [
            Option(
                key=str(spec["key"]),
                label=fill(spec["label"]),
                description=fill(spec.get("description", "")),
                recommended="recommended_when" in spec and self.holds(spec["recommended_when"], situation),
                alone="alone" in spec,
                wants_text="wants_text" in spec,
                needs_consent="needs_consent" in spec,
                writes=fill(spec.get("writes", "")),
            )
            for spec in offered
        ]
        basis = () if "fixed_options" in entry else tuple(sorted(option.key for option in found))
        if "options_from" not in entry and (answer := situation.answers.get(question_id)):
            # An answer stands for as long as its options do, whatever else a team adds or takes away.
            keys = tuple(sorted(str(spec["key"]) for spec in entry.get("options", [])))
            basis = answer.basis if set(answer.keys) <= set(keys) else keys or ("text",)
        support = _support(entry.get("about", []), situation.evidence)
        return Question(
            id=question_id,
            header=str(entry["header"]),
            prompt=fill(entry["prompt"]),
            shape="text" if entry["shape"] == "multi" and "placeholder" in entry and not options else entry["shape"],
            options=tuple(sorted(options, key=lambda option: not option.recommended)),
            placeholder=str(entry.get("placeholder", "")),
            takes_command="{command}" in entry.get("text_writes", "") or "takes_a_word" in entry,
            why=fill(entry["why"]),
            facts=tuple(support),
            citations=tuple(dict.fromkeys(cited[0] for cited in support.values() if cited)),
            basis=basis,
        )

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        """Return the answers that apply to the repository as it is now, in the bank's order."""
        pairs = []
        for name, entry in self.entries.items():
            answer = situation.answers.get(name)
            if answer and not (answer.assumed and self.is_off(name)) and self.holds(entry.get("applies"), situation):
                question = self.question(name, situation)
                # "Nothing reliable yet" was said of other evidence; a command that is still there was not.
                valid = question.basis if answer.basis != question.basis else [o.key for o in question.options]
                pairs.append((question, replace(answer, keys=tuple(key for key in answer.keys if key in valid))))
        return pairs

    def filled(self, template: str, situation: Situation) -> str:
        return self._filler(situation)(template)

    def _filler(self, situation: Situation) -> Callable[[str], str]:
        def value(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0]
            text: str = getattr(self.fillers, match[1].lower())(situation)
            return text[:1].upper() + text[1:] if match[1][0].isupper() else text

        return lambda template: FILLER.sub(value, template) if "{" in template else str(template)


def _support(about: list[str], evidence: Evidence) -> dict[str, tuple[Citation, ...]]:
    """Return the evidence that a question's `about` names: fields, fact ids, roles or the instruction files."""
    support: dict[str, tuple[Citation, ...]] = {}
    for name in about:
        support |= {fact.id: fact.citations for fact in evidence.facts if name in (fact.field, fact.id)}
        support |= {c.id: c.citations for c in evidence.commands if c.role == name and c.picked and c.cwd == "."}
    if "instructions" in about:
        support |= {file.id: (Citation(file.path),) for file in evidence.instructions}
    return support
