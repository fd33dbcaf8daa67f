"""What sets a project's behaviour off."""

import re
from collections.abc import Iterator

from groundrules.evidence.landmarks.libraries import Library, libraries
from groundrules.evidence.landmarks.product import MAX_MANIFESTS, Product, home_of, product_of
from groundrules.evidence.landmarks.programs import Program, programs
from groundrules.evidence.landmarks.triggers import TRIGGERS, Trigger
from groundrules.evidence.repository import Repository
from groundrules.model.code import Landmark
from groundrules.model.evidence import Citation

MAX_ENTRY_POINTS = 8
MAX_PROGRAMS = 3
MAX_PATHS = 8


def entry_points(repository: Repository) -> list[Landmark]:
    """The main ones first."""
    product = product_of(repository)
    commands, apis = programs(product)[:MAX_PROGRAMS], libraries(product)
    declared = [*map(_command, commands)]
    if apis:
        is_main = not commands or product.weight(apis[0].package) > product.weight(commands[0].package)
        declared.insert(0 if is_main else len(declared), _api(apis))
    return [*declared, *(found for trigger in TRIGGERS for found in _triggered(trigger, product))][:MAX_ENTRY_POINTS]


def _command(program: Program) -> Landmark:
    key = f"command-{re.sub(r'[^a-z0-9]+', '-', program.name.lower())}"
    return Landmark(key, f"The `{program.name}` command", program.citation, (program.source,) * bool(program.source))


def _api(apis: list[Library]) -> Landmark:
    paths = tuple(dict.fromkeys(api.path for api in apis if api.path))[:MAX_PATHS]
    where = f" ({apis[0].path}{' and others' * (len(paths) > 1)})" if apis[0].path else ""
    return Landmark("api", f"A call to the library's public API{where}", apis[0].citation, paths)


def _triggered(trigger: Trigger, product: Product) -> Iterator[Landmark]:
    settings = ((path, says) for end, says in trigger.settings for path in product.matching(end)[:MAX_MANIFESTS])
    configured = [citation for path, says in settings if (citation := product.repository.cite(path, says)).line]
    laid_out = [Citation(path, 1) for path in product.matching(trigger.files)] if trigger.files else []
    if found := configured or [*laid_out, *product.showing(*trigger.signs)]:
        paths = list(dict.fromkeys(citation.path for citation in found))
        home = home_of(paths)
        citation = next(citation for citation in found if citation.path.startswith(home))
        others = [path for path in paths if not path.startswith(home)]
        yield Landmark(trigger.key, trigger.label.format(home), citation, (home, *others)[:MAX_PATHS])
