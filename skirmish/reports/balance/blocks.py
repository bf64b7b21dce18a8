"""The parts of a balance report, which the terminal and the web page each lay out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.analysis.estimates import Estimate
from skirmish.reports.chart import Chart
from skirmish.text import percent


@dataclass(frozen=True, slots=True)
class ChanceCell:
    """A chance of winning in a table. A web page colors it, as in a heat map."""

    chance: float | None

    def __str__(self) -> str:
        return "" if self.chance is None else percent(self.chance)


@dataclass(frozen=True, slots=True)
class EstimateText:
    """An estimate in words. A web page sets its interval in smaller type."""

    value: str
    interval: str

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})"


class DataTable(NamedTuple):
    titles: Sequence[str]
    rows: Sequence[Sequence[object]]
    style: str = ""  # its CSS class


class Section(NamedTuple):
    title: str
    verdict: str
    blocks: Sequence[str | DataTable | Chart] = ()


def number_text(number: float, spec: str) -> str:
    return format(number, spec).replace("-", "−")


def estimate_text(estimate: Estimate | None, spec: str = "z.1f") -> EstimateText | str:
    """An estimate with its interval, or a dot if there is none."""
    if estimate is None:
        return "·"
    low, high = number_text(estimate.low, spec), number_text(estimate.high, spec)
    return EstimateText(number_text(estimate.value, spec), f"{low} to {high}")
