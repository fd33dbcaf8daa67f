"""Loads Textual without the parts of it that no screen of ours shows."""

import sys
from importlib import import_module


def load_textual() -> None:
    """The palette takes one alias from `textual.types`, which loads a tree, a menu and other widgets besides."""
    if "textual.types" not in sys.modules:
        sys.modules["textual.types"] = import_module("textual._types")
        try:
            import_module("textual.app")
        finally:
            del sys.modules["textual.types"]
