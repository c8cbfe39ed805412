"""What was measured during one piece of work, and its row of the table."""

from dataclasses import dataclass

from crowd.bystander import Experience
from speed.bench import duration

HEADING = (
    "| While someone else | On | Which takes | Previews, p99 | Slowest save | Errors | Peak memory | |\n"
    "|---|---|---|---|---|---|---|---|"
)


@dataclass
class Target:
    """A bystander sees no error in any case."""

    megabytes: int
    slowest_save: float = float("inf")
    preview_p99: float = float("inf")


@dataclass
class Result:
    work: str
    seconds: float
    experience: Experience
    peak_memory: int
    target: Target

    def is_met(self) -> bool:
        return (
            not self.experience.errors
            and self.peak_memory < self.target.megabytes * 1e6
            and max(self.experience.saves) < self.target.slowest_save
            and self.experience.preview_p99() < self.target.preview_p99
        )

    def markdown(self, database: str) -> str:
        cells = [
            self.work,
            database,
            duration(self.seconds),
            duration(self.experience.preview_p99()),
            duration(max(self.experience.saves)),
            str(len(self.experience.errors)),
            f"{self.peak_memory / 1e6:.0f} MB",
            "met" if self.is_met() else "**missed**",
        ]
        return f"| {' | '.join(cells)} |"
