"""Finds the rules that never apply where they are meant to, and the copies of a rule that have drifted apart."""

import difflib
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence

from groundrules.evidence.check import wording
from groundrules.evidence.check.lookup import NEVER_EXISTED, Lookup
from groundrules.evidence.instructions import front_matter, hosts, scopes
from groundrules.evidence.instructions.agent_files import near
from groundrules.evidence.instructions.scopes import Form
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.text import globs
from groundrules.text.display import listing

NEARLY_EQUAL = 0.85  # the share of their words
MAX_COMPARED = 3000  # words


def findings(lookup: Lookup, file: InstructionFile, base: str = ".") -> Iterator[Finding]:
    """Check one rule, whose path starts from `base`."""
    form, scope, front = scopes.form_of(file.path), scopes.scope_of(file), front_matter.read(file.text)
    if not form or scope.when != "paths":
        return
    path = posixpath.normpath(f"{base}/{file.path}")
    key = next(key for key in (form.key, *scopes.SCOPE_KEYS) if scopes.globs_at(front.keys, key))
    if key != form.key:
        effect = "always loads this rule" if form.is_on_by_default else "does not load this rule for those files"
        message = f"{_title(form)} reads `{form.key}`, not `{key}`, so it {effect}."
        yield Finding(path, front.line(key), "ignored-key", key, message, f"say `{form.key}`")
    wanted = [glob for glob in scope.globs if not glob.startswith("!")]
    dead = [glob for glob in wanted if not any(_may_match(lookup, each) for each in globs.expanded(glob))]
    if dead and dead == wanted:
        named = listing([f"`{glob}`" for glob in dead], "or")
        message, fix = f"No file matches {named}, so this rule never applies.", "correct its scope, or remove it"
        cause = f"{gone}/ does not exist." if (gone := _gone(lookup, dead[0])) else message
        finding = Finding(path, front.line(key), "dead-scope", ", ".join(dead), message, fix, cause=cause)
        # A rule that has never applied may be waiting for the first file of its kind.
        is_waiting = lookup.moves.is_whole and not any(_once_matched(lookup, glob) for glob in dead)
        yield finding.as_note(NEVER_EXISTED) if is_waiting else finding
        return
    # Beside a glob that matches, a suffix that no file has yet is only foresight.
    for glob in (glob for glob in dead if _gone(lookup, glob)):
        yield Finding(path, front.line(key), "dead-scope", glob, f"No file matches `{glob}`.", is_advice=True)


def wrong_suffix(path: str, form: Form, texts: Sequence[str]) -> Iterator[Finding]:
    """Report a file that its agent passes over, unless one of the `texts` that are loaded leads to it."""
    name = posixpath.basename(path)
    stem = scopes.without_suffix(name)
    if (
        not path.endswith(form.suffix)
        and not (stem.isupper() or stem == "readme")
        and not any(name in text for text in texts)
    ):
        message = f"{_title(form)} loads only the files in {form.folder}/ whose names end in {form.suffix}."
        yield Finding(path, 1, "not-loaded", path, message, f"rename it to {stem}{form.suffix}", cause=message)


def drifted(files: Sequence[InstructionFile], written: Collection[str]) -> Iterator[Finding]:
    """Report each copy of a rule that says something else than the first. `written` are the paths that `init` wrote."""
    firsts: dict[str, tuple[InstructionFile, Form]] = {}
    for file in files:
        if not (form := scopes.form_of(file.path)) or file.generator:
            continue
        first, its_form = firsts.setdefault(scopes.without_suffix(file.path.removeprefix(form.folder)), (file, form))
        ours, theirs = _words(file), _words(first)
        if form.host == its_form.host or ours == theirs:
            continue
        compared = difflib.SequenceMatcher(None, ours[:MAX_COMPARED], theirs[:MAX_COMPARED])
        if (file.path in written and first.path in written) or compared.ratio() >= NEARLY_EQUAL:
            lines = enumerate(file.text.split("\n"), 1)
            body, same = scopes.scope_of(file).body, set(first.text.split("\n"))
            start = file.text.count("\n") - body.count("\n") + 1
            line = next((number for number, text in lines if number >= start and text not in same), start)
            message = f"This copy of {first.path} differs from it, so agents get different rules."
            cause = f"These copies of rules in {its_form.folder}/ differ from them, so agents get different rules."
            yield Finding(file.path, line, "drifted-copy", first.path, message, "make them equal", cause=cause)


def _title(form: Form) -> str:
    return hosts.BY_NAME[form.host].title


def _words(file: InstructionFile) -> list[str]:
    """Return a rule's words, without the title, comments, links and names of rules that differ from agent to agent."""
    folders = "|".join(re.escape(form.folder) for form in scopes.FORMS)
    own = rf"(?s)\A(\s*# [^\n]*)+|<!--.*?-->|\[[^][\n]*\]\([^)]*\)|{folders}|(\.instructions)?\.mdc?\b"
    return re.findall(r"\w+", re.sub(own, "", scopes.scope_of(file).body))


def _may_match(lookup: Lookup, glob: str) -> bool:
    """Tell whether a file matches, from any folder, or one that git does not list could."""
    repository, glob = lookup.repository, glob.removeprefix("./").strip("/")
    if re.search(r"[@+!?*]\(|[{}|$<\s]|\.\./", glob) or wording.is_output(glob):
        return True  # a syntax that we cannot judge
    literal = re.sub(r"[\[\]]", r"\\\g<0>", glob)  # a route such as app/[id]
    readings = dict.fromkeys(f"**/{each}{end}" for each in (glob, literal) for end in ("", "/**"))
    if any(globs.matches(each, path) for path in near(repository, glob) for each in readings):
        return True
    sample = re.sub(r"\*+|\?", "x", glob.replace("**/", ""))
    return lookup.exists(sample) or bool(repository.ignored([sample]))


def _once_matched(lookup: Lookup, glob: str) -> bool:
    return any(globs.covers(f"**/{glob.removeprefix('./')}", path) for path in lookup.moves.all_removed())


def _gone(lookup: Lookup, glob: str) -> str:
    """Return the outermost of the glob's fixed folders that is not there."""
    parts = re.split(r"[*?{\[]", glob.removeprefix("./"))[0].split("/")[:-1]
    folders = ("/".join(parts[:count]) for count in range(1, len(parts) + 1))
    return next((folder for folder in folders if folder and not lookup.ends_a_path(folder)), "")
