"""Finds the secrets in shared files. It is stricter than masking, which may hide too much at no cost."""

import re
from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.model.instructions import Finding
from groundrules.text import masking
from groundrules.text.secret_values import is_random, named_secrets, passwords

SHORTEST = 12  # characters, of a secret that is known only by its name or place


def findings(path: str, text: str, is_settings: bool = False) -> Iterator[Finding]:
    """Report the keys of a known shape, and in settings also the random values that stand where a secret does."""
    spans = list(masking.issued_keys(text))
    if is_settings:
        placed = (*named_secrets(text), *passwords(text))
        spans += [span for span in placed if _is_literal(text[span[0] : span[1]])]
    reported = set()
    for start, end in spans:
        number, value = text.count("\n", 0, start) + 1, text[start:end]
        before = text[text.rfind("\n", 0, start) + 1 : start][-40:]
        is_harmless = rules.matches("agent_files.made_up_secret", value) or rules.matches(
            "agent_files.public_key", before + value[:4]
        )
        is_cut = text.startswith(("...", "…"), end) or value.endswith("...")
        if not (is_harmless or is_cut) and number not in reported:
            reported.add(number)
            is_doubtful = not is_settings and bool(rules.matches("agent_files.typed_secret", value))
            message = f"A secret {masking.MASK} stands here, in a file that is shared."
            fix = "revoke it, and take it from the environment"
            yield Finding(path, number, "secret", masking.MASK, message, fix, is_advice=is_doubtful)


def _is_literal(value: str) -> bool:
    return is_random(value, SHORTEST) and not re.search(r"[${<\s]|://", value)
