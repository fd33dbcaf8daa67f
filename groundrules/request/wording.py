"""Compiles the rules of `banks/request_*.yaml`, each when it is first used."""

import functools
import re
from typing import Any

from groundrules.system.resources import packaged

_PLACES = {"words": r"\b(?:{})(?!\w)", "anywhere": "{}", "start": r"\A(?:{})", "whole": r"\A(?:{})\Z"}


def says(name: str, text: str) -> bool:
    """Tell whether the text has the wording that `request_wording.yaml` lists under this name."""
    return pattern(name).search(text) is not None


@functools.cache
def pattern(name: str) -> re.Pattern[str]:
    return compiled(table("wording")["rules"][name])


def compiled(rule: Any) -> re.Pattern[str]:
    """Compile a rule into a pattern to search with."""
    source = "|".join(form.format("|".join(rule[place])) for place, form in _PLACES.items() if place in rule)
    filled = re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{'|'.join(table('wording')['pieces'][name[1]])})", source)
    return re.compile(filled, re.IGNORECASE if "ignore_case" in rule else 0)


def table(name: str) -> Any:
    return packaged("banks", f"request_{name}.yaml")
