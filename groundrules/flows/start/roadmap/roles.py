"""Finds the agents that a repository defines, and those of them that a phase names."""

from collections import Counter
from collections.abc import Sequence

from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_DEFINITION = lazy(
    r"\.(?:claude|codex|cursor|gemini|github|opencode|pi)/(?:agents?|chatmodes)/(?:[^/]+/)*"
    r"(?!README\.)([\w-]+)(?:\.agent|\.chatmode)?\.(?:md|toml)"
)


def defined(files: Sequence[str]) -> list[str]:
    return sorted({match[1] for path in files if path.startswith(".") and (match := _DEFINITION.fullmatch(path))})


def named_in(text: str, agents: Sequence[str]) -> list[str]:
    """Return the agents whose name has a word of the text that no other agent's name has."""
    said, counts = terms(text), Counter(word for agent in agents for word in terms(agent))
    return [agent for agent in agents if any(counts[word] == 1 for word in terms(agent) & said)]
