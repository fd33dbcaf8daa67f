"""The result of running a command."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "timed out", "cancelled"]


@dataclass(frozen=True)
class Proof:
    status: Status
    seconds: float
    exit_code: int | None = None

    def __str__(self) -> str:
        took = f"{self.seconds:.1f} s" if self.seconds < 10 else f"{self.seconds:.0f} s"
        if self.status == "passed":
            return f"✓ {took}"
        return f"✗ exit {self.exit_code}, {took}" if self.status == "failed" else f"? {self.status}, {took}"
