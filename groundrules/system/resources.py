"""The YAML that ships with the package: banks and templates."""

import functools
from importlib.resources import files
from typing import Any

from groundrules.system import yaml


@functools.cache
def packaged(folder: str, name: str) -> Any:
    return yaml.load(files(f"groundrules.{folder}").joinpath(name).read_text("utf-8"), f"{folder}/{name}")
