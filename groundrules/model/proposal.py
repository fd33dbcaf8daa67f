"""What a flow wants to write."""

from dataclasses import dataclass

from groundrules.model.document import Document


@dataclass(frozen=True)
class Change:
    """One file, before and after. None stands for a file that is absent."""

    path: str
    before: bytes | None
    after: bytes | None
    about: str = ""

    @property
    def action(self) -> str:
        return "create" if self.before is None else "delete" if self.after is None else "update"

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before, self.about)


@dataclass(frozen=True)
class Proposal:
    documents: tuple[Document, ...]
    changes: tuple[Change, ...]
    notes: tuple[str, ...] = ()
    refusal: str = ""  # why nothing can be written
