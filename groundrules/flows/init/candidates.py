"""Offers the rules that the repository suggests, for the user to tick.

An option's key is its sentence. So the record holds a ticked rule whole, even once its evidence is gone.
"""

from groundrules.flows.init import files
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Fact, Field
from groundrules.model.interview import Answer, Option
from groundrules.text.markdown import code_spans, inert, plain
from groundrules.text.masking import masked

# A sentence of a guide that gave one of these has its line already.
_STATED = (
    Field.DONE,
    Field.ISOLATION,
    Field.COMMITS,
    Field.REQUIRES,
    Field.DEPENDENCIES,
    Field.BASE_BRANCH,
    Field.POLICY,
)


def options(situation: Situation) -> list[Option]:
    """Return an option for each candidate, and for each rule that was ticked and is no candidate any more."""
    found = {masked(f.value): _about(f) for f in unsaid(situation)}
    found |= {key: "Ticked earlier" for key in situation.answers.get("rules", Answer()).keys if key not in found}
    return [Option(rule, rule, about, writes=inert(rule)) for rule, about in found.items()]


def unsaid(situation: Situation) -> list[Fact]:
    """Return the candidates that neither an instruction file nor another line says."""
    facts = situation.evidence.all(Field.RULE_CANDIDATE)
    text = said(situation) if facts else ""
    stated = {cited for fact in situation.evidence.all(*_STATED) for cited in fact.citations if cited.line}
    facts = [fact for fact in facts if stated.isdisjoint(fact.citations) and not _is_in(fact.value, text)]
    bases = {name for fact in situation.evidence.all(Field.BASE_BRANCH) for name in fact.value.split()}
    return [fact for fact in facts if not any(f"`{name}` branch" in fact.value for name in bases)]


def said(situation: Situation) -> str:
    """Return what people wrote in the shared instruction files, on one line and in lower case."""
    evidence = situation.evidence
    paths = {file.real_path: file.path for file in evidence.instructions if not file.is_private}
    return " ".join(" ".join(files.own_text(evidence, path) for path in paths.values()).lower().split())


def _is_in(rule: str, text: str) -> bool:
    """Tell whether the text holds the rule's words, or names all of the several things that the rule names."""
    names = code_spans(rule.lower())
    return plain(rule).lower().rstrip(".") in text or (len(names) > 1 and all(name in text for name in names))


def _about(fact: Fact) -> str:
    return " · ".join([fact.detail[:1].upper() + fact.detail[1:], *(cited.spoken for cited in fact.citations[:1])])
