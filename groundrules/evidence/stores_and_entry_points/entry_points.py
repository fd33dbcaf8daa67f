"""Finds what sets a project's behaviour off."""

import re
from collections.abc import Iterator

from groundrules.evidence import languages, rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.stores_and_entry_points.libraries import Library, libraries
from groundrules.evidence.stores_and_entry_points.product import Product, Sign, home_of, product_of, shortened
from groundrules.evidence.stores_and_entry_points.programs import Program, programs
from groundrules.model.code import StoreOrEntryPoint
from groundrules.model.evidence import Citation

MAX_ENTRY_POINTS = 8
MAX_PROGRAMS = 3
MAX_PATHS = 8
_START = "start"


def entry_points(repository: Repository) -> list[StoreOrEntryPoint]:
    """List the entry points, the main ones first."""
    product = product_of(repository)
    commands, apis = programs(product)[:MAX_PROGRAMS], libraries(product)
    declared = [*map(_command, commands)]
    if commands:  # the inner packages of a program are no API, unless the README offers them
        apis = [api for api in apis if api.package in (".", commands[0].package) or _is_offered(api, product)]
    if apis:
        is_main = not commands or not (commands[0].is_at_root or product.is_namesake(commands[0].name))
        declared.insert(0 if is_main else len(declared), _api(apis, product))
    found = declared or [*_triggered(_START, rules.entry("entry_points.start"), product)]
    for key, label in rules.entry("entry_points.triggers").items():
        found += _triggered(str(key), label, product)
    return found[:MAX_ENTRY_POINTS]


def _is_offered(api: Library, product: Product) -> bool:
    """Tell whether the README offers the library. A name such as `config` is there by chance."""
    is_telling = bool(re.search(r"[-_.]", api.name))
    return api.name == "lib" or product.is_namesake(api.name) or (is_telling and product.mentions(api.name) > 0)


def _command(program: Program) -> StoreOrEntryPoint:
    key = f"command-{re.sub(r'[^a-z0-9]+', '-', program.name.lower())}"
    return StoreOrEntryPoint(
        key, f"The `{program.name}` command", program.citation, (program.source,) if program.source else ()
    )


def _api(apis: list[Library], product: Product) -> StoreOrEntryPoint:
    main, paths = apis[0], tuple(dict.fromkeys(api.path for api in apis if api.path))
    if len(paths) > 1 and main.package != "." and not product.is_namesake(main.name):
        where = " (several packages)"
    else:
        where = f" ({shortened(main.path)}{' and others' if len(paths) > 1 else ''})" if main.path else ""
    return StoreOrEntryPoint("api", f"A call to the library's public API{where}", main.citation, paths[:MAX_PATHS])


def _triggered(key: str, label: str, product: Product) -> Iterator[StoreOrEntryPoint]:
    configured = [citation for _, rule in _rules(key, "settings") for citation in product.saying(rule)]
    files = "|".join(rules.pattern(rule) for _, rule in _rules(key, "files"))
    laid_out = [Citation(path, 1) for path in product.matching(files)] if files else []
    signs = [Sign.of(language, rule) for language, rule in _rules(key, "code")]
    if key == _START:  # only the first is shown, so the main language's comes first
        signs.sort(key=lambda sign: -product.shares.get(sign.language, 0))
    if found := configured or [*laid_out, *product.showing(*signs)]:
        paths = list(dict.fromkeys(citation.path for citation in found))
        home = paths[0] if key == _START else home_of(paths)
        citation = next(citation for citation in found if citation.path.startswith(home))
        others = [path for path in paths if not path.startswith(home)]
        yield StoreOrEntryPoint(key, label.format(shortened(home)), citation, (home, *others)[:MAX_PATHS])


def _rules(key: str, part: str) -> Iterator[tuple[str, rules.Rule]]:
    """Yield one part of what each language's file says about an entry point, with the language's name."""
    for language in languages.languages():
        for rule in language.get("entry_points", {}).get(key, {}).get(part, ()):
            yield language.name, rule
