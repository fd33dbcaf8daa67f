"""What part a file plays in a project, as far as its path tells."""

import re
from enum import IntEnum

from groundrules.evidence.search import symbols


class Kind(IntEnum):
    """In the order in which a reader would want to be shown them."""

    SOURCE = 0
    CONFIG = 1
    TEST = 2
    DOCS = 3
    EXAMPLE = 4
    CHANGELOG = 5
    FIXTURE = 6
    BORROWED = 7  # vendored or generated
    OPAQUE = 8  # known by its path alone


_OTHER_SOURCE = "css scss less html erb haml heex twig jinja j2 tmpl hbs razor cshtml xaml sql proto graphql fs vb erl"
_MORE_SOURCE = "hs ml clj r jl pl nim ps1 tf y l cu glsl metal"
_SOURCE = symbols.EXTENSIONS | {*_OTHER_SOURCE.split(), *_MORE_SOURCE.split()}
_PROSE = {"md", "mdx", "rst", "adoc", "txt", "rdoc", "tex", "ipynb"}
_OPAQUE = re.compile(
    r"\.(png|jpe?g|gif|ico|svg|webp|pdf|woff2?|[ot]tf|zip|gz|jar|mp[34]|wasm|[pm]ot?|map|lockb?|sum|min\.js|min\.css)$"
    r"|-lock\.(json|yaml)$"
)
_VENDORED = re.compile(
    r"(?i)/(_?vendor(ed)?|(third|3rd).?party|node_modules|pods|_*generated_*|\.yarn)/|^/(dist|deps)/"
)
_GENERATED = re.compile(r"[._](pb|pb2|g|gen|generated|freezed|Designer)\.\w+$")
_FIXTURES = re.compile(r"(?i)/_*(test.?data|fixtures?|snapshots|cassettes)_*/")
_TESTS = re.compile(r"/(?i:_*([\w.-]+[._-])?(tests?|specs?)_*|e2e)/|^/testing/|[a-z]Tests?/")
_NOT_TESTS = re.compile(r"^\w+/test/\w+\.py$|specs?/.*\.md$")  # a library's tools for testing; specifications
_TEST_NAME = re.compile(r"^(tests?[_.-]|conftest\.)|([._-](tests?|spec|unittest)|[a-z0-9](Tests?|IT))\.\w+$")
_EXAMPLES = re.compile(r"(?i)(?<!/com)/_?(examples?|samples?|demos?|bench(es|marks?)?|playground)/")
_DOCS = re.compile(r"(?i)^/(docs?|documentation|website)/|/docs/")
_CHANGELOG = re.compile(r"(?i)/\.?(change(log|s|set)|history|news|release.?notes?|releases|whats.?new)\b")
_BUILD_FILE = re.compile(r"^(CMakeLists\.txt|requirements.*\.txt|setup\.py)$|\.gradle\.kts$|\.config\.\w+$")
_CI = (".github/workflows/", ".circleci/", ".buildkite/", ".travis", "azure-pipelines", "Jenkinsfile")
_SAYS_GENERATED = re.compile(rb"(?im)^\W*(code generated\b.*do not edit|@generated\b|auto-?generated\b)")


def kind_of(path: str) -> Kind:
    folder, _, name = f"/{path}".rpartition("/")
    folder += "/"
    extension = name.rpartition(".")[2].lower()
    is_code = extension in _SOURCE
    if _OPAQUE.search(name):
        return Kind.OPAQUE
    if _VENDORED.search(folder) or _GENERATED.search(name):
        return Kind.BORROWED
    if _FIXTURES.search(folder):
        return Kind.FIXTURE
    is_among_tests = _TESTS.search(folder) and not _NOT_TESTS.search(path)
    if is_code and (is_among_tests or _TEST_NAME.search(name)):
        return Kind.TEST
    if is_among_tests or extension == "snap":
        return Kind.FIXTURE
    if (extension in _PROSE or "." not in name) and _CHANGELOG.search(folder + name):
        return Kind.CHANGELOG
    if _EXAMPLES.search(folder):
        return Kind.EXAMPLE
    if _BUILD_FILE.search(name):
        return Kind.CONFIG
    if extension in _PROSE or _DOCS.search(folder) or (name.isupper() and "." not in name):
        return Kind.DOCS
    return Kind.SOURCE if is_code else Kind.CONFIG


def is_ci(path: str) -> bool:
    return path.startswith(_CI)


def says_generated(data: bytes) -> bool:
    head = data[:600]
    return b"generated" in head.lower() and bool(_SAYS_GENERATED.search(head))


def subject_of(path: str) -> str:
    """The file's name without what marks it as a test: `test_shelf.py` and `ShelfTest.java` give `shelf`."""
    folder, _, name = path.rpartition("/")
    subject = re.sub(r"^tests?[_-]|[_-](tests?|spec|unittest)$|(Tests?|Spec|IT)$", "", name.lstrip(".").split(".")[0])
    if subject in ("__init__", "index", "mod", "main", "lib", "test", "tests") and folder:
        subject = folder.rpartition("/")[2]
    return re.sub(r"[\W_]", "", subject).lower()
