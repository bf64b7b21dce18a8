"""The card of a piece on the free table, which has whatever values its own game has."""

import math
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from skirmish.geometry.bases import Base, Shape
from skirmish.miniatures import Facts
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

MAX_WOUNDS = 1000
MAX_STATS = 60
MAX_UNIT_LENGTH = 200
MAX_TEXT = 4000  # characters of the notes, or of one value

Text = Annotated[str, MaxLen(MAX_TEXT)]
Stats = tuple[tuple[Annotated[str, Len(1, 200)], Text], ...]  # each is a word and its value


@dataclass(frozen=True, slots=True, kw_only=True)
class FreeProfile(Profile):
    """A piece that no rule reads. If its base is oblong, `base` is the length along its facing."""

    width: Annotated[float, Interval(ge=0.25, le=12)] | None = None  # None is as wide as long
    shape: Shape = "oval"
    unit: Annotated[str, MaxLen(MAX_UNIT_LENGTH)] = ""  # the name that its unit shares
    wounds: Annotated[int, Interval(ge=1, le=MAX_WOUNDS)] = 1
    move: Annotated[float, Interval(ge=0, le=1000)] | None = None  # in inches
    cost: Annotated[float, Interval(ge=0, le=10**6)] = 0  # of each, so it may be a fraction
    notes: Text = ""
    stats: Annotated[Stats, MaxLen(MAX_STATS)] = ()

    @property
    def facts(self) -> Facts:
        return Facts(base=math.sqrt(self.base * (self.width or self.base)))

    def make_base(self) -> Base:
        return Base(self.base, self.width or self.base, self.shape)


def unit_name(profile: Profile) -> str:
    """The unit that figures of a profile belong to, or "" if they stand alone."""
    return profile.unit if isinstance(profile, FreeProfile) else ""


def free_entries(army: Army) -> list[tuple[FreeProfile, int]]:
    """The profile and the count of each entry of a free army."""
    return [(e.profile, e.count) for e in army.entries if isinstance(e.profile, FreeProfile)]


def unit_count(army: Army) -> int:
    """The number of named units in an army."""
    return len({unit_name(entry.profile) for entry in army.entries} - {""})
