"""Runs Jinja on text that a repository supplies.

The sandbox alone sets no bound on time or memory. So a template may hold only values, conditions, a few filters and
loops that do not nest: nothing in it can call, multiply or recurse.
"""

from collections.abc import Mapping
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from groundrules.interview.yaml_checks import ShapeError, hint
from groundrules.system.yaml import line_of
from groundrules.text.markdown import code

MAX_SOURCE, MAX_OUTPUT = 4_000, 20_000  # characters

Values = Mapping[str, str | list[str] | Mapping[str, str]]

_FILTERS = ("capitalize", "default", "first", "last", "length", "lower", "title", "trim", "upper")
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem, nodes.Filter),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.For),
)


class _UnknownValueError(Exception):
    pass


class _Environment(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Look up a key, so that `answers.items` is an answer and not a method."""
        return self.getitem(obj, attribute)


class Template:
    """Raises `ShapeError` with the line of `source`, a loaded scalar. `sample` has every value that it may name."""

    def __init__(self, source: str, sample: Values) -> None:
        self._line = line_of(source) or 1
        if len(source) > MAX_SOURCE:
            raise ShapeError(self._line, f"longer than {MAX_SOURCE:,} characters; split it")
        environment = _Environment(undefined=StrictUndefined, finalize=_printed, trim_blocks=True, optimized=False)
        environment.globals.clear()
        environment.filters = {name: environment.filters[name] for name in _FILTERS} | {"code": _code, "join": _join}
        self._filters = sorted(environment.filters)
        try:
            tree = environment.parse(source)
            for node in tree.body:
                self._check(node, sample, in_loop=False)
            self._template = environment.from_string(tree)
        except TemplateSyntaxError as error:
            raise ShapeError(self._line + error.lineno - 1, f"not a valid template: {error.message}") from None
        except (RecursionError, SyntaxError, MemoryError):
            raise ShapeError(self._line, "nested too deeply") from None
        self.render(sample)

    def render(self, values: Values) -> str:
        """Render the text, or nothing if it prints an empty value, since half a sentence could be untrue."""
        text = ""
        try:
            for part in self._template.generate(values):
                if len(text := text + part) > MAX_OUTPUT:
                    raise ShapeError(self._line, f"it writes more than {MAX_OUTPUT:,} characters")
        except _UnknownValueError:
            return ""
        except (TemplateError, TypeError) as error:
            raise ShapeError(self._line, f"cannot be rendered: {error}") from None
        return text.strip()

    def _check(self, node: nodes.Node, values: Values, in_loop: bool) -> None:
        """Check every branch, so that a mistake shows now and not when some answer leads there."""
        line = self._line + (node.lineno or 1) - 1
        if not isinstance(node, _ALLOWED):
            raise ShapeError(line, "a template holds only values, filters, `if` and `for`: no call, sum or import")
        if isinstance(node, nodes.Getattr | nodes.Getitem):
            group = values.get(node.node.name) if isinstance(node.node, nodes.Name) else None
            key = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", "")
            if not isinstance(group, Mapping):
                self._check(node.node, values, in_loop)
                raise ShapeError(line, f"this value has no parts, so it has no '{key}'")
            if key not in group:
                raise ShapeError(line, f"there is no value '{key}'; {hint(str(key), group)}")
            return
        if isinstance(node, nodes.Name) and node.name not in values:
            raise ShapeError(line, f"there is no value '{node.name}'; {hint(node.name, values)}")
        if isinstance(node, nodes.Name) and isinstance(group := values[node.name], Mapping):
            raise ShapeError(line, f"name one part of it, as in {node.name}.{next(iter(group))}")
        if isinstance(node, nodes.Filter) and node.name not in self._filters:
            raise ShapeError(line, f"there is no filter '{node.name}'; {hint(node.name, self._filters)}")
        if isinstance(node, nodes.For):
            is_list = isinstance(node.iter, nodes.Name) and isinstance(values.get(node.iter.name), list)
            if in_loop or node.recursive or not (is_list and isinstance(node.target, nodes.Name)):
                raise ShapeError(line, "a loop goes once through one list, such as stack, and holds no other loop")
            values, in_loop = {**values, node.target.name: ""}, True
        for child in node.iter_child_nodes():
            self._check(child, values, in_loop)


def _printed(value: object) -> str:
    if isinstance(value, StrictUndefined) or value in ("", [], None):
        raise _UnknownValueError
    return _join(value)


def _join(value: object, separator: str = ", ") -> str:
    """Join a list. Jinja's own filter would also join a text's letters, and grow without bound in a chain."""
    return str(separator).join(value) if isinstance(value, list) else str(value)


def _code(value: object) -> object:
    if len(str(value)) > MAX_OUTPUT:
        raise TemplateError(f"a value is longer than {MAX_OUTPUT:,} characters")
    return [*map(code, value)] if isinstance(value, list) else value and code(str(value))
