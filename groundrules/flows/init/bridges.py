"""Makes the smallest change that makes each agent load AGENTS.md."""

import posixpath
import re

from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.inventory import NESTED
from groundrules.flows.init import files
from groundrules.flows.init.carry import carry
from groundrules.flows.init.files import AGENTS, CLAUDE, beside, is_private
from groundrules.flows.init.repair import STUB
from groundrules.flows.init.worktree import Worktree, appended, ended, line_ending
from groundrules.interview.bank import Situation
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import OFFERED, Content, Link, Offer
from groundrules.system import jsonc, yaml
from groundrules.system.errors import FileError
from groundrules.text.display import listing

LOCAL, DOT_AGENTS = "CLAUDE.local.md", f".claude/{AGENTS}"


def wanted_hosts(situation: Situation) -> tuple[str, ...]:
    answer = situation.answers.get("hosts")
    return answer.keys if answer and not answer.skipped else ("claude", *situation.evidence.hosts)


def prefers_import(situation: Situation) -> bool:
    """Tell whether a bridge should be an import: links cannot work here, or the root's is one already."""
    root = situation.evidence.instruction_file(CLAUDE)
    return not situation.evidence.can_link or bool(root and not root.link and AGENTS in hosts.imports(root))


def to_claude(situation: Situation) -> Content:
    is_import = situation.chose("claude_bridge", "import") or (
        prefers_import(situation) and not situation.chose("claude_bridge", "link")
    )
    return STUB if is_import or not situation.evidence.can_link else Link(AGENTS)


def remove_beside(tree: Worktree, path: str) -> None:
    """Remove the bridge to a file that is going."""
    if tree.content(bridge := beside(path, CLAUDE)) in (STUB, Link(AGENTS)) and path.endswith(AGENTS):
        tree.put(bridge, None, f"it led to {path}", (path,))


def take_over(situation: Situation, tree: Worktree, targets: list[str]) -> None:
    """With consent, move the text of each CLAUDE.md into its AGENTS.md, and make it a bridge."""
    for path in targets:
        file = _in_the_way(tree, path)
        if (
            file
            and tree.can_move(file.path, path)
            and (
                situation.just_asked("claude_bridge", "link")
                or (file.link and situation.just_asked("claude_bridge", "import"))
            )
            and not tree.holds_secret(file.path)
            and carry(tree, file, path, is_going=True)
        ):
            tree.put(file.path, to_claude(situation), f"its text moves to {path}", (path,))


def connect(situation: Situation, tree: Worktree, targets: list[str]) -> None:
    wanted = wanted_hosts(situation)
    targets = [path for path in targets if tree.text(path).strip()]
    if not situation.chose("claude_bridge", "none"):
        is_wanted = "claude" in wanted or situation.chose("claude_bridge") or situation.chose("layout", "split")
        # From the bottom up, since a CLAUDE.md hides each AGENTS.md below it that has no bridge of its own.
        for path in sorted(targets, key=lambda path: -path.count("/")):
            # Where the root is connected, its CLAUDE.md is what hides the others.
            _claude(situation, tree, path, is_wanted or (path != AGENTS and _is_reached(tree, AGENTS)))
            _keep_dot_folder_loaded(situation, tree, path)
    if AGENTS in targets:
        for name, paths in (
            ("gemini", [AGENTS]),
            ("aider", [AGENTS]),
            ("opencode", [p for p in NESTED if p in targets and situation.chose("layout", "split")]),
        ):
            if name in wanted or (name == "opencode" and name in situation.evidence.hosts):
                _list_in_settings(situation, tree, hosts.BY_NAME[name], paths)
        for name in (name for name in wanted if name != "claude"):
            _warn_of_hiding(tree, hosts.BY_NAME[name])


def _claude(situation: Situation, tree: Worktree, path: str, is_wanted: bool) -> None:
    bridge = beside(path, CLAUDE)
    if file := _in_the_way(tree, path):
        if not file.link and (
            situation.just_asked("claude_bridge", "import") or situation.just_asked("hosts", "claude")
        ):
            tree.write(bridge, appended(tree.text(bridge), [f"@{AGENTS}"]), "so that Claude Code loads both", (path,))
        elif is_wanted and not situation.chose("related_docs", "leave"):
            what = f"a link to {file.link}" if file.link else "a file of its own"
            tree.notes.append(f"{bridge} is {what}, so Claude Code does not load {path}.")
            if situation.evidence.can_link:
                tree.offers.append(
                    Offer(f"Move {CLAUDE}'s text to {AGENTS}, and link it there", "claude_bridge", ("link",))
                )
            tree.offers.append(Offer(f"Have {CLAUDE} import {AGENTS}", "claude_bridge", ("import",)))
    elif is_wanted and not _is_reached(tree, path) and _may_propose(situation, tree, bridge, path):
        if cause := _why_not(situation, tree, bridge, path):
            tree.notes.append(cause)
        elif tree.content(bridge) is None and tree.is_writable(bridge):
            below = (beside(other, CLAUDE) for other in _loaded_below(tree, path))
            tree.put(bridge, to_claude(situation), "so that Claude Code loads it", (path, *below), once=True)


def _why_not(situation: Situation, tree: Worktree, bridge: str, path: str) -> str:
    """Return the note that says why no bridge is made; nothing where one may be."""
    by_hand = f"To connect Claude Code, put the line `@{AGENTS}` in"
    if is_private(tree.evidence, bridge) and (tree.content(bridge) or not is_private(tree.evidence, path)):
        return f"Git ignores {bridge}, so it is not written. {by_hand} it."
    if tree.content(bridge) is not None:
        return ""
    if is_private(tree.evidence, path) and not is_private(tree.evidence, bridge):
        return f"Git ignores {path}, so a shared {bridge} would lead nowhere. {by_hand} {beside(path, LOCAL)}."
    hidden = tree.evidence.not_checked_out
    unseen = (p for p in hidden if posixpath.basename(p) == AGENTS and beside(p, CLAUDE) not in hidden)
    lost = sorted(other for other in unseen if _is_below(other, posixpath.dirname(path)))
    lost += [
        other
        for other in _loaded_below(tree, path)
        if not _is_reached(tree, other) and (other != beside(path, DOT_AGENTS) or is_private(tree.evidence, other))
    ]
    if lost and not situation.asked("claude_bridge", "link", "import"):
        tree.offers.append(Offer(f"Make {bridge} all the same", "claude_bridge", ("import",)))
        return f"{bridge} is not made, since it would keep Claude Code from loading {listing(lost)}."
    return ""


def _loaded_below(tree: Worktree, path: str) -> list[str]:
    """Return the other AGENTS.md files in this folder and below that Claude Code loads for want of a CLAUDE.md."""
    present = tree.evidence.instructions
    claimed = [hosts.folder_of(file.path) for file in present if posixpath.basename(file.path) in (CLAUDE, LOCAL)]
    return [
        file.path
        for file in present
        if posixpath.basename(file.path) == AGENTS
        and _is_below(file.path, posixpath.dirname(path))
        and not any(_is_below(file.path, folder) for folder in claimed)
        and tree.text(file.path).strip() not in ("", tree.text(path).strip())
    ]


def _is_below(path: str, folder: str) -> bool:
    return path.startswith(posixpath.join(folder, ""))


def _keep_dot_folder_loaded(situation: Situation, tree: Worktree, path: str) -> None:
    """Have our CLAUDE.md import .claude/AGENTS.md, which Claude Code would otherwise stop loading."""
    bridge, other = beside(path, CLAUDE), beside(path, DOT_AGENTS)
    content = tree.content(bridge)
    if content is None or not tree.text(other).strip() or _is_reached(tree, other) or not tree.can_move(other, bridge):
        return
    about = f"so that Claude Code also loads {other}"
    is_ours = not tree.evidence.instruction_file(bridge) or tree.written.get(bridge) == OFFERED
    is_asked = situation.just_asked("claude_bridge", "import") or situation.just_asked("hosts", "claude")
    if content in (STUB, Link(AGENTS)) and situation.asked("claude_bridge", "link"):
        if tree.content(inner := beside(other, CLAUDE)) is None and tree.is_writable(inner):
            tree.put(inner, to_claude(situation), about, once=True)
    elif content in (STUB, Link(AGENTS)) and (is_ours or is_asked):
        tree.put(bridge, STUB + f"@{DOT_AGENTS}\n".encode(), about, (path,), once=True)
    elif is_asked and isinstance(content, bytes):
        tree.write(bridge, appended(tree.text(bridge), [f"@{DOT_AGENTS}"]), about)
    else:
        tree.notes.append(f"{bridge} keeps Claude Code from loading {other}.")
        tree.offers.append(Offer(f"Have {CLAUDE} import {AGENTS}", "claude_bridge", ("import",)))


def _in_the_way(tree: Worktree, path: str) -> InstructionFile | None:
    """Return the shared CLAUDE.md beside `path`, if it is going to stay and does not lead there."""
    file = tree.evidence.instruction_file(beside(path, CLAUDE))
    if not file or file.problem or file.is_flattened or file.is_private or file.generator:
        return None
    if tree.content(file.path) in (None, STUB, Link(AGENTS)) or tree.real(file.path) == tree.real(path):
        return None
    main = tree.evidence.instruction_file(path)
    return None if path in hosts.imports(file) or (main and files.is_pointer(main, CLAUDE)) else file


def _is_reached(tree: Worktree, path: str) -> bool:
    """Tell whether a CLAUDE file of its folder is going to lead Claude Code to that AGENTS.md."""
    folder = hosts.folder_of(path)
    names = (posixpath.join(folder, name) for name in (CLAUDE, f".claude/{CLAUDE}"))
    after = [file for name in names if (file := tree.file(name))]
    others = filter(None, (tree.file(posixpath.join(folder, name)) for name in (AGENTS, DOT_AGENTS)))
    loading = hosts.loading(hosts.BY_NAME["claude"], [*after, *others], (), folder)
    return bool(after) and path not in dict(loading.shadowed)


def _may_propose(situation: Situation, tree: Worktree, bridge: str, path: str) -> bool:
    """Tell whether to propose the bridge: once only, unless it is asked for anew or its target is made afresh."""
    is_asked = any(situation.just_asked(name) for name in ("hosts", "claude_bridge", "layout"))
    return is_asked or tree.written.get(bridge) != OFFERED or tree.evidence.instruction_file(path) is None


def _list_in_settings(situation: Situation, tree: Worktree, host: hosts.Host, paths: list[str]) -> None:
    names = [path for path, owner in hosts.SETTINGS.items() if owner == host.name]
    file = next(filter(None, map(tree.evidence.instruction_file, names)), None) or InstructionFile(names[-1])
    main = tree.evidence.instruction_file(AGENTS) or InstructionFile(AGENTS, real_path=AGENTS)
    own = tree.evidence.instruction_file(host.patterns[0]) if host.name == "gemini" else None
    if (
        not paths
        or (own and files.reaches(own, main, host.name))
        or not _may_propose(situation, tree, file.path, paths[0])
    ):
        return
    try:
        listed = hosts.listed(host, file)
    except FileError:
        listed = []  # it is named below, where it cannot be edited
    missing = [path for path in paths if path not in listed]
    if missing and is_private(tree.evidence, file.path):
        setting = f"add {listing(missing)} to `{'.'.join(host.setting)}` there"
        tree.notes.append(
            f"{host.title} is not connected: git ignores {file.path}, so it is not written. By hand, {setting}."
        )
        return
    # Some versions of Gemini CLI load only the names that the setting holds, once it is there.
    has_own = any(
        posixpath.basename(each.path) in host.patterns and not each.link for each in tree.evidence.instructions
    )
    kept = host.patterns if host.name == "gemini" and has_own and not listed else []
    try:
        if file.problem:
            raise FileError(file.path, None, file.problem.partition(": ")[2])
        if missing:
            hosts.listed(host, file)
            text = (_add_to_yaml if file.path.endswith(".yml") else _add_to_json)(file, host.setting, [*missing, *kept])
            tree.put(
                file.real_path or file.path,
                tree.encoded(file.path, text),
                f"so that {host.title} loads {' and '.join(missing)}",
                tuple(missing),
                once=True,
            )
    except FileError as error:
        tree.notes.append(f"{host.title} is not connected, and its settings are left as they are: {error}")


def _add_to_json(file: InstructionFile, keys: tuple[str, ...], paths: list[str]) -> str:
    return jsonc.add_to_list(file.text if file.text.strip() else "{\n}\n", keys, paths, file.path)


def _add_to_yaml(file: InstructionFile, keys: tuple[str, ...], paths: list[str]) -> str:
    key, ending, items = keys[0], line_ending(file.text), ", ".join(paths)
    entry = re.search(rf"(?m)^\ufeff?{key}:[ \t]*+((?:[ \t]*+[^#\s]++)*+)[^\n]*", file.text)
    if entry is None:
        text = ended(file.text, ending) + f"{key}: [{items}]{ending}"
    elif first := re.compile(r"(\n[ \t\r]*+(?:#.*+)?(?=\n))*+\n([ \t]*+- )").match(file.text, entry.end()):
        text = (
            file.text[: first.start(2)]
            + "".join(f"{first[2]}{path}{ending}" for path in paths)
            + file.text[first.start(2) :]
        )
    else:
        value = ", ".join(filter(None, [entry[1].removeprefix("[").removesuffix("]").strip(" ,"), items]))
        text = f"{file.text[: entry.start(1)].rstrip()} [{value}]{file.text[entry.end(1) :]}"
    yaml.load(text, file.path, strict=False)  # a layout that we did not foresee is refused, not damaged
    return text


def _warn_of_hiding(tree: Worktree, host: hosts.Host) -> None:
    """Note where the agent stops at another file before AGENTS.md, which no bridge can mend."""
    staying = [
        file for file in tree.evidence.instructions if file.path != AGENTS and tree.content(file.path) is not None
    ]
    after = [*staying, InstructionFile(AGENTS, real_path=tree.real(AGENTS), text=tree.text(AGENTS))]
    for hidden, hider in hosts.loading(host, after, tree.evidence.settings).shadowed:
        if hidden == AGENTS and tree.real(hider) != tree.real(AGENTS):
            tree.notes.append(f"{host.title} loads only {hider}, so it does not see {AGENTS}.")
