"""Finds where translations are made. A fact's value is a file that they are made from, and its detail the service."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence import documents, layout, rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, table, text, texts
from groundrules.model.evidence import LINK, Citation, Fact, Field
from groundrules.text import globs

MAX_SOURCES = 3


def detect(repository: Repository) -> Iterator[Fact]:
    """Yield the sources that a config names. Without one, yield the service that the docs link to."""
    found: list[Fact] = []
    for folder in (".", *layout.packages(repository)):
        for config, source, service in _configured(repository, folder):
            path = posixpath.normpath(f"{folder}/{source}")
            if len(found) < MAX_SOURCES and _is_there(repository, path):
                cited = repository.cite(config, re.escape(posixpath.basename(path)))
                found.append(Fact(Field.TRANSLATIONS, path, (cited,), service))
    yield from found
    for path in () if found else filter(None, (*documents.guides(repository), documents.readme(repository))):
        for service, rule in rules.entry("facts.translation_sites").items():
            if (cited := repository.cite(path, rules.pattern(rule))).line:
                yield Fact(Field.TRANSLATIONS, str(service), (Citation(path, cited.line),), LINK)
                return


def _configured(repository: Repository, folder: str) -> Iterator[tuple[str, str, str]]:
    """Yield each config in a folder with a source that it names, and its service if it has one."""

    def present(*names: str) -> Iterator[str]:
        return filter(repository.has, (posixpath.normpath(f"{folder}/{name}") for name in names))

    for path in present("crowdin.yml", "crowdin.yaml"):
        config = repository.yaml(path)
        for file in items(config, "files"):
            yield path, f"{text(config, 'base_path')}/{text(file, 'source')}", "Crowdin"
    for path in present(".tx/config"):
        for source in re.findall(r"(?m)^source_file *= *(.+)", repository.text(path)):
            yield path, source, "Transifex"
    for path in present("i18n.json"):
        config = repository.json(path) if "lingo.dev" in repository.text(path) else {}
        for bucket in table(config, "buckets").values():
            for pattern in texts(bucket, "include"):
                yield path, pattern.replace("[locale]", text(config, "locale", "source")), "Lingo.dev"
    for path in present("l10n.yaml"):
        config = repository.yaml(path)
        yield path, f"{text(config, 'arb-dir') or 'lib/l10n'}/{text(config, 'template-arb-file') or 'app_en.arb'}", ""
    for path in present("project.inlang/settings.json"):
        config = repository.json(path)
        language = text(config, "baseLocale") or text(config, "sourceLanguageTag")
        for pattern in (pattern for plugin in config.values() for pattern in texts(plugin, "pathPattern")):
            yield path, pattern.replace("{locale}", language).replace("{languageTag}", language), ""


def _is_there(repository: Repository, path: str) -> bool:
    start, star, _ = path.partition("*")
    if not star:
        return repository.has(path)
    return any(globs.matches(path, file) for file in repository.under(posixpath.dirname(start) or "."))
