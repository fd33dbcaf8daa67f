"""Reads the YAML that ships with the package: banks and templates."""

import functools
from importlib import import_module
from pathlib import Path
from typing import Any

from groundrules.system import yaml


@functools.cache
def packaged(folder: str, name: str) -> Any:
    # Not importlib.resources, whose own imports would add a tenth to a headless run.
    path = Path(str(import_module(f"groundrules.{folder}").__file__)).parent / name
    return yaml.load(path.read_text("utf-8"), f"{folder}/{name}")
