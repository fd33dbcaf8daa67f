"""Tells a drafter what is settled already, and how the person has changed its last draft."""

from groundrules.flows.start import amending, closing, origin, phasing
from groundrules.flows.start.replay import Replay

_FIELDS = (
    *("name", "users", "value", "problem", "out_of_scope", "constraints", "risks", "stack", "architecture"),
    *("key_decisions", "deploy_target", "timeline", "platforms", "devices", "deliverable"),
)


def standing(replay: Replay) -> dict[str, str]:
    """Give the sections of the task. The repository's facts are left to the task, which knows what may be sent."""
    project, first, of_repository = replay.project, replay.as_proposed, origin.of_repository(replay.context)
    before, now = (amending.current(each, "requirements") for each in (first, project))
    known = [
        f"{field}: {text}"
        for field in _FIELDS
        for text in amending.current(project, field)
        if text
        not in (*project.drafted, *before, *amending.current(of_repository, field), replay.context.evidence.folder)
        and not (replay.idea and field in replay.idea.guessed and text == getattr(first, field))
    ]
    known += (f"phase: {each.name}" for each in project.milestones if each.name not in project.drafted)
    is_inferred = any(row.subject == closing.FIRST_VERSION for row in project.decisions)
    removed = [text for text in before if text not in now]
    removed += (
        text
        for field in ("out_of_scope", "constraints", "risks")
        for text in getattr(first, field)
        if text not in getattr(project, field)
    )
    phases = replay.phases if replay.answer(phasing.LIST).items else ()
    sections = {
        "Known already; it stands, so do not repeat it": [*known, f"planning depth: {closing.depth(replay.context)}"],
        "Requirements that the person added or reworded; copy them word for word": (
            [] if is_inferred else [text for text in now if text not in before]
        ),
        "Removed or reworded by the person; put a removed requirement into `out_of_scope`, with its `covers`": removed,
        "The phases as the person has left them; keep their edits": [
            "\n  - ".join([phase.name, *(now[number - 1] for number in phase.requirements)]) for phase in phases
        ],
    }
    return {heading: "\n".join(f"- {text}" for text in texts) for heading, texts in sections.items()}
