"""Decides which other files give their rules to the target, and which of them then go."""

from groundrules.evidence.instructions.inventory import NESTED
from groundrules.flows.init import bridges, files
from groundrules.flows.init.carry import carry, is_scoped
from groundrules.flows.init.files import AGENTS, CLAUDE, OVERRIDE
from groundrules.flows.init.merge import merge
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.proposal import Offer
from groundrules.text.display import listing


def override(situation: Situation, tree: Worktree) -> None:
    file = files.override(situation.evidence)
    if file and situation.just_asked("target", "consolidate") and tree.can_move(OVERRIDE, AGENTS):
        if tree.holds_secret(OVERRIDE):
            return
        if file.real_path != tree.real(AGENTS):
            # Our own lines there are written anew, so only the user's are carried.
            if ours := tree.written.pop(file.real_path, {}):
                tree.write(OVERRIDE, merge(OVERRIDE, tree.text(OVERRIDE), ours, []).text)
            if not carry(tree, file, AGENTS, is_going=True):
                tree.write(OVERRIDE, file.text)
                tree.written[file.real_path] = ours
                return
        tree.put(OVERRIDE, None, f"its text moves to {AGENTS}", (AGENTS,))
    elif file and situation.evidence.instruction_file(AGENTS):
        tree.offers.append(Offer(f"Move {OVERRIDE} into {AGENTS}, which it hides", "target", ("consolidate",)))


def related(situation: Situation, tree: Worktree) -> None:
    if not situation.asked("related_docs", "consolidate", "move"):
        return
    destination = files.target(situation)
    is_fresh = situation.just_asked("related_docs", "consolidate", "move")
    removes = situation.just_asked("related_docs", "move")
    staying = []
    for file in sorted(files.related(situation), key=is_scoped):
        is_nested = files.is_nested(file)
        if is_scoped(file) and not (is_nested and situation.just_asked("scope", "root")):
            continue
        if tree.holds_secret(file.path):
            continue
        is_going = is_fresh and (removes or is_nested or file.path == CLAUDE) and not file.link
        is_going = is_going and tree.can_move(file.path, destination)
        user = _user_of(tree, file.path) if is_going and file.path != CLAUDE else ""
        if user:
            tree.notes.append(f"{file.path} is not removed, since {user} refers to it by name.")
            is_going = False
        if not carry(tree, file, destination, is_going, NESTED if situation.chose("layout", "split") else ()):
            continue
        if is_going and file.path == CLAUDE and destination == AGENTS:
            tree.put(CLAUDE, bridges.to_claude(situation), f"its text moves to {AGENTS}", (AGENTS,))
        elif is_going and file.path != CLAUDE:
            tree.put(file.path, None, f"its text moves to {destination}", (destination,))
            bridges.remove_beside(tree, file.path)
        else:
            staying += [] if user else [file.path]
            tree.copied.add(file.real_path)
    if staying and is_fresh and not removes:
        tree.offers.append(Offer(f"Remove {listing(staying)}, now in {destination}", "related_docs", ("move",)))


def _user_of(tree: Worktree, path: str) -> str:
    """Return a file that needs this one: a symbolic link to it, or one that has its path in backticks."""
    bridge = files.beside(path, CLAUDE)  # it goes with the file
    links = (each for each in tree.paths() if each not in (path, bridge) and tree.real(each) == path)
    pages = (page for page in tree.pages() if page != path and "/" in path and f"`{path}`" in tree.text(page))
    return next(links, "") or next(pages, "")
