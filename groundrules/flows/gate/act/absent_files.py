"""Finds files that a slice lists, though they do not exist and nothing says that they are new."""

import posixpath

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.views import File, Form, SliceView
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.gate import Finding, GateOption, Quote, Severity
from groundrules.plans.paths import is_test
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_MAKES = lazy(r"(?i)\b(?:new|(?:add|creat|introduc|writ|extract|generat|scaffold)\w*)\b((?:[^.;\n]|\.\w){0,120})")
# An entry of a file tree, in a plan's block or drawn in a spec.
_MARKED_NEW = lazy(
    r"(?im)(?<![\w./-])([\w./-]++)[`'\"]?[ \t(\[#:—–-]{1,40}(?:new|add(?:ed)?|created?)\b"
    r"|(?:^|[\[,])[ \t'\"-]{0,40}(?:\+|A|new:?|add:?|create:?) ([\w./-]+)"
)


def finding(context: ActContext) -> Finding | None:
    if not (found := _unexplained(context)):
        return None
    paths = few(file.path for _, file in found)
    quotes = (Quote(file.citation, f"{slice_.name}: {file.path}") for slice_, file in found[:MAX_QUOTES])
    return Finding(
        finding_id("drift-absent", (file.path for _, file in found)),
        Severity.MINOR,
        "drift",
        f"The repository has no {paths}, and no slice creates it. Is it new?",
        (*quotes, Quote(None, f"{paths} among the repository's files")),
        f"The files of {few(slice_.name for slice_, _ in found)} may hold a mistyped path.",
        (GateOption("new", f"Yes, create {paths}"), amend("correct the path")),
        f"The plan creates {paths}.",
    )


def _unexplained(context: ActContext) -> list[tuple[SliceView, File]]:
    plan_view, tree = context.plan_view, context.repo_context.tree
    if plan_view.form is Form.OTHER or not any(map(context.is_code, tree.files)):
        return []
    absent = [
        (slice_, file)
        for slice_ in plan_view.slices
        for file in slice_.files
        if not (tree.has(file.path) or tree.find(file.path) or file.path in context.drift.shifts or file.is_leaving)
        and not set(file.path) & set("*{<")
        and (plan_view.form is Form.PLAN or "/" in file.path)
        and not context.repo_context.text(file.path)
    ]
    marked = {a or b for a, b in _MARKED_NEW.findall(context.request.text)} if absent else set()
    made = {
        file.path
        for slice_, file in absent
        if file.is_new or marked & {file.path, posixpath.basename(file.path)} or _is_made(file.path, slice_)
    }
    return [(slice_, file) for slice_, file in absent if not slice_.is_finished and file.path not in made]


def _is_made(path: str, slice_: SliceView) -> bool:
    """Tell whether the slice's words create the file, as "Add a mail module" does `mail.py`."""
    text = f"{slice_.wording}\n{slice_.background}"
    named = terms(posixpath.splitext(posixpath.basename(path))[0])
    is_said = any(named & terms(words) for words in _MAKES.findall(text))
    return is_said or names.is_created(path, text) or (is_test(path) and "test" in terms(text))
