"""Tells whether a Django project's default settings load in a clone."""

import posixpath
import re

from groundrules.evidence import rules
from groundrules.evidence.place import Place


def starts_in_a_clone(place: Place, script: str) -> bool:
    """Tell whether the settings that `manage.py` names need no variable, or an env file can supply them."""
    named = re.search(r"""DJANGO_SETTINGS_MODULE["'],\s*["']([\w.]+)""", place.text(script))
    settings = (
        place.text(posixpath.join(posixpath.dirname(script), f"{named[1].replace('.', '/')}.py")) if named else ""
    )
    has_env_file = any(folder.named(r"\.?env\..*|\.env|.*\.env") for folder in place.upwards())
    return has_env_file or not rules.matches("setup.required_variable", settings)
