"""One line of the benchmark."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    measured: float
    most: float
    """The target."""
    baseline_name: str
    baseline: float

    @property
    def ratio(self) -> float:
        return self.measured / self.baseline

    @property
    def is_met(self) -> bool:
        return self.measured < self.most
