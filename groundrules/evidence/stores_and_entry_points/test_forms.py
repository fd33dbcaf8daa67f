"""Fills the placeholders of a one-test command so that it runs whole files."""

import posixpath
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from groundrules.text.patterns import lazy

PLACEHOLDER = lazy(r"<[A-Za-z][\w -]*>")


class Selection(NamedTuple):
    """The test files to run. Every path is relative to the command's folder."""

    files: Sequence[str]
    manifests: Sequence[str]  # of the packages in this language that the scan knows

    @property
    def stems(self) -> list[str]:
        return _distinct(posixpath.basename(path).partition(".")[0] for path in self.files)


def fill(form: str, language: str, selection: Selection) -> str:
    """Fill the form, or return nothing if it cannot select these files."""
    fills = _FILLERS.get(language, _files)(form, selection)
    known = "|".join(map(re.escape, fills))
    if not fills or PLACEHOLDER.search(re.sub(known, "", form)):
        return ""
    return re.sub(known, lambda match: fills[match[0]], form)  # in one pass: a path may look like a placeholder


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(values))


def _words(paths: Iterable[str]) -> str:
    return shlex.join(f"./{path}" if path.startswith("-") else path for path in _distinct(paths))


def _module(path: str, selection: Selection) -> str:
    """Return the folder of the package that holds `path`: empty for the command's own."""
    laid_out = re.match(r"(?:(.*?)/)??(?:src|tests?)/", path)
    known = (posixpath.dirname(manifest) for manifest in selection.manifests)
    folders = [folder for folder in known if path.startswith(f"{folder}/")]
    return max([*folders, laid_out[1] or "" if laid_out else ""], key=len)


def _files(form: str, selection: Selection) -> dict[str, str]:
    return dict.fromkeys(("<file>::<name>", "<file>:<line>", "<file>"), _words(selection.files))


def _python(form: str, selection: Selection) -> dict[str, str]:
    modules = _words(path.removesuffix(".py").replace("/", ".") for path in selection.files)
    # Both runners match -k against the module's name too, but only pytest reads an expression.
    if "unittest" in form:
        keywords = " ".join(f"-k {shlex.quote(f'{stem}.')}" for stem in selection.stems)
    else:
        keywords = f"-k {shlex.quote(' or '.join(f'{stem}.py' for stem in selection.stems))}"
    return _files(form, selection) | {"<module>.<class>.<name>": modules, "-k <name>": keywords}


def _ruby(form: str, selection: Selection) -> dict[str, str]:
    if form.endswith("ruby -Itest <file>"):  # the interpreter runs one file and takes the others as arguments
        return {form: " && ".join(form.removesuffix("<file>") + _words([path]) for path in selection.files)}
    return _files(form, selection)


def _go(form: str, selection: Selection) -> dict[str, str]:
    folders = (posixpath.dirname(path) for path in selection.files)
    return {" -run <name>": "", "./<package>": _words(f"./{folder}/" if folder else "." for folder in folders)}


def _rust(form: str, selection: Selection) -> dict[str, str]:
    crate, *others = _distinct(_module(path, selection) for path in selection.files)
    if others:
        return {}
    # A crate's name need not be its folder's, so it is chosen by its manifest.
    chosen = f" --manifest-path {_words([f'{crate}/Cargo.toml'])}" if crate else ""
    targets = [re.fullmatch(r"/?tests/([\w-]+)(/main)?\.rs", path.removeprefix(crate)) for path in selection.files]
    names = _distinct(target[1] for target in targets if target) if all(targets) else []
    return {" -p <package>": "", " <name>": chosen + "".join(f" --test {name}" for name in names)}


def _jvm(form: str, selection: Selection) -> dict[str, str]:
    modules = _distinct(_module(path, selection) for path in selection.files)
    if "-Dtest=" in form:
        chosen = f" -pl {shlex.quote(','.join(module or '.' for module in modules))}" if any(modules) else ""
        return {" -pl <module>": chosen, "<name>": shlex.quote(",".join(selection.stems))}
    call = re.search(r'(?::<module>:)?\b(\w++) --tests "<name>"', form)
    # Other source sets, such as tests on a device, belong to other tasks.
    if not call or not all(re.search(r"(^|/)src/(test|commonTest|jvmTest)/", path) for path in selection.files):
        return {}
    tasks = []
    root = ":" if "<module>" in form else ""
    for module in modules:
        own = selection._replace(files=[path for path in selection.files if _module(path, selection) == module])
        task = "test" if call[1] == "jvmTest" and "src/test/" in own.files[0] else call[1]
        project = f":{module.replace('/', ':')}:" if module else root
        tasks += [shlex.quote(project + task), *(f"--tests {shlex.quote(stem)}" for stem in own.stems)]
    return {call[0]: " ".join(tasks)}


def _dotnet(form: str, selection: Selection) -> dict[str, str]:
    projects = (path for path in selection.manifests if path.endswith("proj") and "/" in path)
    holding = [p for p in projects if all(file.startswith(p[: p.rfind("/") + 1]) for file in selection.files)]
    names = shlex.quote("|".join(f"FullyQualifiedName~{stem}" for stem in selection.stems))
    solutions = [path for path in selection.manifests if path.endswith((".sln", ".slnx")) and "/" not in path]
    beside = [path for path in selection.manifests if "/" not in path]
    target = _words((sorted(holding, key=len, reverse=True) or solutions or beside)[:1])
    return {" <project>": f" {target}".rstrip(), '"FullyQualifiedName~<name>"': names}


def _classes(form: str, selection: Selection) -> dict[str, str]:
    names = _distinct(re.split(r"\W", stem)[0] for stem in selection.stems)
    return _files(form, selection) | {"--filter <name>": f"--filter {shlex.quote('|'.join(names))}"}


def _dart(form: str, selection: Selection) -> dict[str, str]:
    if "<package>" not in form:
        return _files(form, selection)
    package, *others = _distinct(_module(path, selection) for path in selection.files)
    files = _words(path.removeprefix(f"{package}/") for path in selection.files)
    return {"<package>": _words([package]), "<file>": files} if package and not others else {}


_FILLERS: dict[str, Callable[[str, Selection], dict[str, str]]] = {
    "python": _python,
    "ruby": _ruby,
    "go": _go,
    "rust": _rust,
    "jvm": _jvm,
    "dotnet": _dotnet,
    "php": _classes,
    "swift": _classes,
    "dart": _dart,
}
