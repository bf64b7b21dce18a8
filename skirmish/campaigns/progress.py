"""All that changes as a campaign is played, as the plain data that its save holds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from skirmish.campaigns.campaign import Verdict
from skirmish.missions import Difficulty
from skirmish.storage.validation import MAX_NAME_LENGTH

Count = Annotated[int, Interval(ge=0, le=10**7)]
Name = Annotated[str, Len(1, MAX_NAME_LENGTH)]
Status = Literal["fit", "injured", "dead"]
Recovery = Literal["dead", "injured", "recovered", "scarred"]


@dataclass(frozen=True, slots=True)
class Member:
    """One figure of the warband, living or dead."""

    id: Name  # the figure has it in every battle
    name: Name
    kind: Count  # its place among the campaign's `kinds`
    face: Count = 0  # which of the faces that a ready kit can have; 0 is its own
    status: Status = "fit"
    experience: Count = 0  # what it has left to spend
    upgrades: tuple[str, ...] = ()  # a key of the price list for each step that it has bought
    final_upgrades: Count = 0  # how many of those were bought before the last battle
    hired_for: Count = 0  # the loot that dismissing it gives back, until the next battle
    is_replaced: bool = False  # whether another figure has taken this dead one's place
    battles: Count = 0
    kills: Count = 0
    deeds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """One of the battles that the warband can go to next."""

    chapter: str  # its id
    difficulty: Difficulty | None = None  # of a generated mission


@dataclass(frozen=True, slots=True)
class MemberResult:
    """How one battle went for one member."""

    member: str  # its id
    kills: Count = 0
    experience: Count = 0
    roll: Annotated[int, Interval(ge=1, le=6)] | None = None  # None unless it fell
    recovery: Recovery | None = None


@dataclass(frozen=True, slots=True)
class BattleResult:
    """A battle that has been counted."""

    choice: Choice
    name: str
    enemy: str
    story: str  # what was told before the battle
    verdict: Verdict
    reason: str
    turns: Count
    members: tuple[MemberResult, ...]  # those that were fielded
    loot: Count = 0
    joined: tuple[str, ...] = ()  # the ids of the members that it brought

    @property
    def fallen(self) -> list[MemberResult]:
        return [each for each in self.members if each.recovery]

    @property
    def dead(self) -> list[str]:
        """The ids of the members that died."""
        return [each.member for each in self.members if each.recovery == "dead"]


@dataclass(frozen=True, slots=True)
class Progress:
    name: Name  # of the warband
    seed: int
    opponent: str  # who plays the enemy
    members: tuple[Member, ...]
    loot: Count = 0
    results: tuple[BattleResult, ...] = ()
    chosen: Choice | None = None  # the battle that has begun, and has not been counted
    has_unseen_result: bool = False
