"""What a report is made of. The terminal and the web page each set these in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass

from skirmish.analysis.estimates import Estimate
from skirmish.text import percent


@dataclass(frozen=True, slots=True)
class Heat:
    """A chance of winning, which a page colors."""

    chance: float | None

    def __str__(self) -> str:
        return "" if self.chance is None else percent(self.chance)


@dataclass(frozen=True, slots=True)
class Sheet:
    titles: Sequence[str]
    rows: Sequence[Sequence[object]]
    look: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    svg: str


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    verdict: str
    blocks: Sequence[str | Sheet | Chart] = ()


def spelled(found: Estimate | None, form: str = "z.1f") -> str:
    """With its interval."""
    if found is None:
        return "·"
    return "{} ({} to {})".format(*(format(each, form).replace("-", "−") for each in found))
