"""Remembers which agent the user lets draft. It is kept with the user's own state, and never in a repository."""

from groundrules.system.state import StateDirectory, notices, state_home, text_of

_FILE = "agent.json"


def remembered() -> str | None:
    """Give the agent's name, an empty text if the user wants none, or None if they have not been asked."""
    return StateDirectory(state_home()).salvage(_FILE, parse)


def remember(agent: str) -> None:
    try:
        StateDirectory(state_home()).save(_FILE, {"agent": agent})
    except OSError as error:
        notices.append(f"cannot save your choice of agent in {state_home()}: {error.strerror}")


def parse(data: dict[str, object]) -> str:
    return text_of(data["agent"])
