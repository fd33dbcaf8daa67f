"""Finds the lint rules and hooks that the project wrote itself, each with its own message."""

import configparser
import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.facts.places import folders
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, text, texts
from groundrules.model.evidence import Fact, Field
from groundrules.text.display import listing
from groundrules.text.markdown import code, literal
from groundrules.text.patterns import lazy

MAX_RULES = 5
MAX_FILES = 10  # of one kind of rule
MAX_NAMES = 3  # in a sentence
LONGEST = 240  # characters of a message

_STRING = r"""'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+"|`(?:\\.|[^`\\])*+`"""
_TOKEN = lazy(rf"//.*|/\*[\s\S]*?\*/|[{{}}]|(?P<word>{_STRING}|[\w$]++)(?P<colon>\s*+:)?")
_FORBIDDEN = lazy(r"(.+?)\(# *(.+)\)\?\$?")  # forbidigo's pattern, with the message as a comment in it
_COP_MESSAGE = lazy(rf"(?m)^ *MSG = ({_STRING})(\.freeze)?$")


def detect(repository: Repository) -> Iterator[Fact]:
    """Yield the rules, one from each file in turn, so that no long list crowds the others out."""
    sources = [*_linters(repository), _patterns(repository), _hooks(repository), _cops(repository)]
    found: dict[str, Fact] = {}
    for fact in filter(None, chain.from_iterable(zip_longest(*sources))):
        # A message may be given many times, or with only a dotted name changed.
        found.setdefault(re.sub(r"\w+(\.\w+)+", "", fact.value.split("`: ")[-1].split(" more: ")[-1]), fact)
    yield from islice(found.values(), MAX_RULES)


def _linters(repository: Repository) -> Iterator[Iterator[Fact]]:
    linters = [(linter, rules.matcher(linter["file"])) for linter in rules.entry("candidates.linters")]
    for folder in (".", *folders(repository, 1)):
        names = repository.children(folder)
        for linter, is_its_file in linters:
            for path in (f"{folder}/{name}".removeprefix("./") for name in filter(is_its_file, names)):
                if re.search(linter["sign"], repository.text(path)):
                    yield _banned(repository, path, linter)


def _banned(repository: Repository, path: str, linter: Mapping[str, Any]) -> Iterator[Fact]:
    for trail, rule, scope in _tables(_settings(repository, path), (), ()):
        message = next(filter(None, (texts(rule, key) for key in linter["message"])), [])
        if len(message) == 1 and re.search(linter["under"], " ".join(trail)):
            names = next(filter(None, (texts(rule, key) if key else trail[-1:] for key in linter["subject"])), ())
            if "property" in rule and "object" in rule:
                names = [f"{text(rule, 'object')}.{text(rule, 'property')}"]
            if sentence := _sentence(linter.get("writes", ""), message[0], names, _scope(path, scope)):
                words = max(re.findall(r"[\w ]*", message[0]), key=len)  # the file may spell the rest with escapes
                cited = repository.cite(path, linter["sign"], re.escape(words))
                yield Fact(Field.RULE_CANDIDATE, sentence, (cited,), linter["name"])


def _settings(repository: Repository, path: str) -> Any:
    if path.endswith(".toml"):
        return repository.toml(path)
    if path.endswith((".yml", ".yaml")):
        return repository.yaml(path)
    if path.endswith((".cfg", ".importlinter")):
        parser = configparser.RawConfigParser(strict=False)
        with contextlib.suppress(configparser.Error):
            parser.read_string(repository.text(path))
        return {name: dict(parser[name]) for name in parser.sections()}
    return _objects(repository.text(path))


def _objects(source: str) -> dict[str, Any]:
    """Read the object literals of JavaScript or JSON. Each key gets the list of its strings and objects.

    Any other word reads as an empty string, so a message that code puts together is not taken for a whole one.
    """
    outermost: dict[str, list[Any]] = {}
    opened = [(outermost, "")]
    for token in _TOKEN.finditer(source):
        (table, key), word = opened[-1], token["word"] or ""
        string = re.sub(r"\\(['\"`\\])", r"\1", word[1:-1]) if word.startswith(("'", '"', "`")) else ""
        if token["colon"]:
            opened[-1] = (table, string or word)
        elif word:
            table.setdefault(key, []).append(string)
        elif token[0] == "{" and len(opened) < 50:
            opened.append(({}, ""))
            table.setdefault(key, []).append(opened[-1][0])
        elif token[0] == "}" and len(opened) > 1:
            opened.pop()
    return outermost


def _tables(
    data: Any, trail: tuple[str, ...], scope: Sequence[str]
) -> Iterator[tuple[tuple[str, ...], dict[str, Any], Sequence[str]]]:
    """Yield each table that is not turned off, with the keys that lead to it and the files that it is for."""
    if isinstance(data, list) and data[:1] != ["off"] and len(trail) < 20:
        for item in data:
            yield from _tables(item, (*trail, ""), scope)
    elif isinstance(data, dict) and len(trail) < 20:
        data = {key: value[0] if isinstance(value, list) and len(value) == 1 else value for key, value in data.items()}
        if forbidden := _FORBIDDEN.fullmatch(text(data, "pattern") or text(data, "p")):
            data |= {"pattern": forbidden[1], "msg": re.sub(r"\\(.)", r"\1", forbidden[2])}
        yield trail, data, scope
        for key, value in data.items():
            yield from _tables(value, (*trail, str(key)), texts(data, "files") or scope)


def _scope(path: str, patterns: Sequence[str]) -> list[str]:
    """Return the places that a rule is for; none if it is for the whole repository."""
    folder = path[: path.rfind("/") + 1]
    narrow = [each for each in patterns if not re.fullmatch(r"\$all|(\*\*/)?\*(\.[^./]+)?|", each)]
    return [folder + each for each in narrow] if narrow and len(narrow) == len(patterns) else [folder] if folder else []


def _patterns(repository: Repository) -> Iterator[Fact]:
    """Yield the rules of Semgrep and ast-grep."""
    places = (*rules.entry("candidates.pattern_folders"), *texts(repository.yaml("sgconfig.yml"), "ruleDirs"))
    paths = [
        path for folder in places for path in repository.find(r"[^/]+\.ya?ml", folder.removeprefix("./").rstrip("/"))
    ]
    for path in [*filter(repository.has, rules.entry("candidates.pattern_files")), *paths][:MAX_FILES]:
        data = {} if "\n---" in repository.text(path) else repository.yaml(path)
        for rule in items(data, "rules") or [data]:
            scope = _scope("", texts(rule, "paths", "include") or texts(rule, "files"))
            if text(rule, "severity") != "off" and (sentence := _sentence("", text(rule, "message"), (), scope)):
                cited = repository.cite(path, re.escape(text(rule, "id")) or "message")
                yield Fact(Field.RULE_CANDIDATE, sentence, (cited,), "code search rule")


def _hooks(repository: Repository) -> Iterator[Fact]:
    path = ".pre-commit-config.yaml"
    local = (repo for repo in items(repository.yaml(path), "repos") if text(repo, "repo") == "local")
    for hook in (hook for repo in local for hook in items(repo, "hooks")):
        language, name = text(hook, "language"), text(hook, "id")
        is_own = language in ("pygrep", "fail") or rules.matches("candidates.own_hook", text(hook, "entry"))
        message = text(hook, "entry" if language == "fail" else "description") or text(hook, "name")
        if is_own and name and "manual" not in texts(hook, "stages") and (sentence := _sentence("", message, (), ())):
            cited = repository.cite(path, rf"id: *['\"]?{re.escape(name)}")
            yield Fact(
                Field.RULE_CANDIDATE, f"The hook {code(name)} must pass: {sentence}", (cited,), "pre-commit hook"
            )


def _cops(repository: Repository) -> Iterator[Fact]:
    """Yield the messages of an application's own cops. A gem's cops are its product."""
    if not repository.has(".rubocop.yml") or any(name.endswith(".gemspec") for name in repository.children(".")):
        return
    paths = [path for folder in rules.entry("candidates.cop_folders") for path in repository.find(r".+\.rb", folder)]
    required = re.findall(r"(?m)^ *(?:-|require:) +\./(\S+?)(?:\.rb)?$", repository.text(".rubocop.yml"))
    for path in [*dict.fromkeys([*(f"{name}.rb" for name in required), *paths])][:MAX_FILES]:
        match = _COP_MESSAGE.search(repository.text(path))
        if match and (sentence := _sentence("", re.sub(r"\\(['\"])", r"\1", match[1][1:-1]), (), ())):
            yield Fact(Field.RULE_CANDIDATE, sentence, (repository.cite(path, "^ *MSG = "),), "RuboCop rule")


def _sentence(wording: str, message: str, names: Sequence[str], scope: Sequence[str]) -> str:
    """Put the message after what it is about, unless it names that itself. Return nothing for an unusable message."""
    message = " ".join(message.split())
    if " " not in message or len(message) > LONGEST or rules.matches("candidates.has_blanks", message):
        return ""
    names = [re.sub(r"^\^|\$$|\\(?=\.)", "", name) for name in names if name]
    if any(re.search(rf"(?<![\w./-]){re.escape(name)}(?![\w/-]|\.\w)", message) for name in names):
        names = []
    sentence = (wording or "{message}").format(message=literal(message))
    lead = [f"avoid {_few(names)}"] if names else []
    lead = [*([f"in {_few(scope)}"] if scope else []), *lead]
    return f"{(start := ', '.join(lead))[:1].upper()}{start[1:]}: {sentence}" if lead else sentence


def _few(names: Sequence[str]) -> str:
    more = [f"{len(names) - MAX_NAMES} more"] if len(names) > MAX_NAMES else []
    return listing([*map(code, names[:MAX_NAMES]), *more])
