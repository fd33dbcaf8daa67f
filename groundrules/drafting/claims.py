"""Looks up what drafted text claims: its paths, its names and its commands, and the places that it cites."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath

from groundrules.drafting import own_commands
from groundrules.drafting.assignment import Assignment
from groundrules.drafting.entries import Entry, plain
from groundrules.drafting.quotes import Texts, is_trivial
from groundrules.evidence import guard
from groundrules.evidence.check import names
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.commands import shell
from groundrules.evidence.languages import language_of
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.text import globs
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.markdown import code
from groundrules.text.sentences import split_sentences

_AFTER_RUN = re.compile(r"(?:\b[Rr]un |^(?=[a-z]+ run ))([a-z]+(?: [\w:./-]+){1,3})")


class Claims:
    """`new` holds the paths and names that the draft says it will add."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._context = assignment, assignment.repo_context
        self.texts = Texts(assignment.request.sources, self._context.text)
        self._lookup = Lookup(self._context.repository)
        self.new = set(assignment.planned_files)
        answers = assignment.gate_result.resolutions if assignment.gate_result else ()
        self._said = "\n".join([assignment.request.text, assignment.remark, *(each.said for each in answers)])

    def files(self, entry: Entry, key: str, are_new: bool = False) -> list[str]:
        """Give the paths under `key` that exist, or with `are_new` could be made, as git spells them."""
        kept = []
        for given in entry.texts(key):
            path = guard.inside(self._assignment.root, given)
            if not path or given.startswith("~") or os.path.islink(self._assignment.root / path):
                entry.reject(given, "not a file inside the repository")
            elif any(str(folder) in self._context.tree.files for folder in PurePosixPath(path).parents):
                entry.reject(given, "a part of its path is a file, not a folder")
            elif are_new or path in self.new or f"\n/{path}/" in self._paths:
                kept.append(path)
            else:
                entry.reject(given, "no such file")
        return kept

    def holds(self, entry: Entry, text: str, is_of_today: bool = False) -> bool:
        """Check what a text names, and reject it if something fails. Text about today has no room for examples."""
        in_code = (fault for span in _spans(text) for fault in self._faults(span, is_of_today))
        if fault := next(chain(in_code, self._faults_in_prose(CODE_SPAN.sub("`", text))), ""):
            entry.reject(text, fault)
        return not fault

    def runs(self, entry: Entry, text: str) -> bool:
        """Check a text about running tests, where a span that starts with a program's name is a command."""
        bare = [] if CODE_SPAN.search(text) else shell.calls(text.removesuffix("."))[:1]
        programs = (span.split()[0] for span in _spans(text) if re.match(r"[a-z][\w-]* [\w-]", span))
        if unknown := next((name for name in programs if not (self._knows(name) or self._is_known_program(name))), ""):
            entry.reject(text, f"`{unknown}` is not one of the repository's commands")
            return False
        return self.holds(entry, code(text.removesuffix(".")) if any(map(own_commands.is_command, bare)) else text)

    def unknown_names(self, text: str) -> list[str]:
        """Give the names in a text's code spans that neither the repository nor the request has."""
        return [name for span in _spans(text) for name in self._unknown_names(span, False)]

    def sentences(self, entry: Entry, key: str) -> str:
        """Give a field's text without the sentences that fail."""
        return " ".join(part for part in split_sentences(entry.text(key)) if self.holds(entry, part))

    def lines(self, entry: Entry, key: str) -> tuple[str, ...]:
        return tuple(text for text in entry.texts(key) if self.holds(entry, text))

    def quotes(self, entry: Entry, key: str) -> tuple[Quote, ...]:
        """Give the `at` and `quote` pairs under `key` whose words stand where they are said to."""
        kept = []
        for each in entry.entries(key):
            at, words = each.text("at"), each.text("quote")
            if not is_trivial(words) and (quote := self.texts.quoted(at, words)):
                kept.append(quote._replace(text=plain(quote.text)))
            else:
                entry.reject(at or each.name, "the quote is not there")  # it may be from a file that we never show
        return tuple(kept)

    def covers(self, entry: Entry, key: str = "covers") -> tuple[Citation, ...]:
        """Give the lines of the request that the entry says it delivers."""
        found: list[Citation] = []
        for cited in entry.texts(key):
            if not (lines := self.texts.request_lines(cited)):
                entry.reject(cited, "no such line in the request")
            found += lines
        return tuple(dict.fromkeys(found))

    def _faults(self, span: str, is_of_today: bool) -> Iterator[str]:
        if span in self.new or span in self._said or self._exists(span):
            return
        calls = shell.calls(span.removeprefix("$ "))
        if " " in span and any(map(own_commands.is_command, calls)):
            if not (all(map(self._commands.has, calls)) or self._is_in_the_code(span)):
                yield f"`{span}` is not one of the repository's commands"
            yield from self._missing_paths((word for call in calls for word in call.arguments[1:]), False)
        elif not self._is_in_the_code(span):
            yield from self._missing_paths(names.tokens(span), is_of_today)
            for name in self._unknown_names(span, is_of_today):
                yield f"`{name}` is not in the repository, and is not declared new"

    def _faults_in_prose(self, text: str) -> Iterator[str]:
        """Check the paths and the commands that stand outside backticks. A command's end is not marked there."""
        yield from self._missing_paths((path for path in self._context.tree.named_in(text) if "/" in path), False)
        for match in _AFTER_RUN.finditer(text):
            words = match[1].removesuffix(".").split()
            starts = [call for count in range(2, len(words) + 1) for call in shell.calls(" ".join(words[:count]))[:1]]
            if any(map(own_commands.is_command, starts)) and not any(map(self._commands.has, starts)):
                yield f"“{match[1]}” is not one of the repository's commands"

    def _unknown_names(self, span: str, is_of_today: bool) -> Iterator[str]:
        found = names.in_span(span, lambda token: self._is_path(token, is_of_today), is_of_today)
        return (name for name in found if not self._knows(name))

    def _is_known_program(self, name: str) -> bool:
        return name == "cd" or any(map(own_commands.is_command, shell.calls(f"{name} test")))

    def _missing_paths(self, tokens: Iterable[str], is_of_today: bool) -> Iterator[str]:
        for token in (token.partition("::")[0].rstrip(".") for token in tokens):
            path = token.removeprefix("./")
            is_new = any(f"/{path.rstrip('/')}/" in f"/{name}/" for name in self.new)
            if path and self._is_path(token, is_of_today) and not (is_new or self._exists(path) or self._knows(path)):
                yield f"there is no file `{path}`"

    def _is_path(self, token: str, is_of_today: bool) -> bool:
        """Tell whether a token means a file of the repository, and not a route or a file made at run time."""
        top, slash, _ = token.partition("/")
        if token.startswith(("./", "../", "~/")) or (slash and top and self._context.tree.has(top)):
            return True
        is_source = posixpath.splitext(token)[1] in self._suffixes and bool(slash or language_of(token))
        return bool(top) and (is_source or bool(is_of_today and slash))

    def _exists(self, path: str) -> bool:
        """Tell whether a file or folder has this path, or one that ends so, or that it matches as a glob."""
        if "*" in path:
            return any(
                globs.covers(path, file) or globs.covers(f"**/{path}", file) for file in self._context.tree.files
            )
        return f"/{path.strip('/')}/" in self._paths

    def _knows(self, name: str) -> bool:
        is_said = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", "\n".join([self._said, *self.new]))
        return bool(is_said) or names.is_known(name, self._lookup, self._is_in_the_code)

    def _is_in_the_code(self, text: str) -> bool:
        return bool(self._context.search.mentions(text, 1))

    @cached_property
    def _paths(self) -> str:
        return "".join(f"\n/{path}/" for path in self._context.tree.files)

    @cached_property
    def _suffixes(self) -> set[str]:
        return {posixpath.splitext(path)[1] for path in self._context.tree.files} - {""}

    @cached_property
    def _commands(self) -> own_commands.OwnCommands:
        return own_commands.OwnCommands(self._context.repository, self._context.evidence)


def _spans(text: str) -> list[str]:
    return [match[0].strip("`").strip() for match in CODE_SPAN.finditer(text) if match[0].strip("` ")]
