"""What one refresh may cost one server."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from addm_pipeline.common.errors import LimitError
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.store.run import Run

EXACT_SHARE = 0.75  # exact passes stop here, so that the tables still to come get a sample


class OverBudgetError(LimitError):
    """The refresh has had its share. The next one may go on."""


@dataclass(frozen=True)
class Budget:
    """The stages of a refresh may run in several processes, so each statement is a line of one file."""

    ledger: Path
    settings: SourceSettings
    share: float = 1.0

    @classmethod
    def of(cls, run: Run, variable: str, settings: SourceSettings) -> Self:
        return cls(run.folder / f"{variable}.spent", settings)

    @property
    def for_exact_passes(self) -> Self:
        return replace(self, share=EXACT_SHARE)

    def allow(self, seconds: float | None = None) -> float:
        """The time that the next statement may take. Raises LimitError if there is none."""
        spent = [float(line) for line in self.ledger.read_text().split()] if self.ledger.exists() else []
        if len(spent) >= self.share * self.settings.refresh_statements:
            raise _used_up("refresh_statements", f"{self.settings.refresh_statements:,} statements")
        left = self.share * self.settings.refresh_seconds - sum(spent)
        if left <= 0:
            raise _used_up("refresh_seconds", f"{self.settings.refresh_seconds:g} s")
        return min(left, self.settings.statement_seconds, seconds or left)

    def spend(self, seconds: float) -> None:
        self.ledger.parent.mkdir(parents=True, exist_ok=True)
        with self.ledger.open("a") as ledger:
            ledger.write(f"{seconds:.4f}\n")

    def out_of_time(self, seconds: float) -> LimitError:
        if seconds < self.settings.statement_seconds:
            return _used_up("refresh_seconds", f"{self.settings.refresh_seconds:g} s")
        return LimitError(f"A statement was stopped after {seconds:g} s. Raise the source's statement_seconds.")


def _used_up(setting: str, amount: str) -> LimitError:
    advice = f"Refresh again to go on, or raise the source's {setting}."
    return OverBudgetError(f"The refresh came to its limit of {amount} on the server. {advice}")
