"""A campaign as its author wrote it: chapters, and where each result leads."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.missions import Difficulty
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

Verdict = Literal["won", "lost", "drawn"]


@dataclass(frozen=True, slots=True)
class Branch:
    """What follows one result of a chapter's battle."""

    story: str = ""
    loot: Annotated[int, Interval(ge=0, le=1000)] = 0  # in points, in a game that has prices
    replacements: Annotated[int, Interval(ge=0, le=100)] = 0  # for the dead
    joins: tuple[str, ...] = ()  # the names of entries among the campaign's recruits
    next: tuple[str, ...] | None = None  # chapters' ids; None means those that a victory leads to


@dataclass(frozen=True, slots=True)
class Consequence:
    """Words and reserves that depend on an earlier chapter. It has one of the three conditions."""

    won: str = ""  # the id of a chapter that must have been won
    lost: str = ""  # the id of a chapter that must have been lost or drawn
    not_won: str = ""  # the id of a chapter that must have been lost, drawn or not fought
    story: str = ""
    reserves: tuple[str, ...] = ()  # the names of those that otherwise stay out of the battle

    def applies(self, verdicts: dict[str, Verdict]) -> bool:
        """Whether the condition holds, given the verdict of each chapter that has been fought."""
        if self.won:
            return verdicts.get(self.won) == "won"
        if self.lost:
            return verdicts.get(self.lost, "won") != "won"
        return verdicts.get(self.not_won) != "won"


@dataclass(frozen=True, slots=True)
class Chapter:
    """One battle of a campaign, which is fought once at most."""

    id: str
    name: str
    summary: str
    story: str
    scenario: Scenario | None  # None for a battle that the mission generator makes
    difficulties: tuple[Difficulty, ...]  # of the generated missions to choose from
    won: Branch
    lost: Branch
    drawn: Branch | None
    consequences: tuple[Consequence, ...]

    def branch(self, verdict: Verdict) -> Branch:
        return {"won": self.won, "lost": self.lost, "drawn": self.drawn or self.lost}[verdict]


@dataclass(frozen=True, slots=True)
class Campaign:
    rules: str
    name: str
    story: str
    army: Army  # the warband as it sets out
    points: int  # the strength of the warband that the scenarios were written for
    recruits: Army | None
    chapters: tuple[Chapter, ...]  # the first is the first to be fought
    epilogues: tuple[Consequence, ...]

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def is_generated(self) -> bool:
        """Whether the mission generator makes every battle."""
        return not any(each.scenario for each in self.chapters)

    @property
    def kinds(self) -> list[Profile]:
        """Each kind of figure that the warband can have: the army's, and then the recruits."""
        entries = self.army.entries + (self.recruits.entries if self.recruits else ())
        return [each.profile for each in entries]

    def chapter(self, chapter_id: str) -> Chapter:
        return next(each for each in self.chapters if each.id == chapter_id)

    def recruit_kind(self, name: str) -> int:
        """The place among `kinds` of the recruits' entry that has a name."""
        return [each.name for each in self.kinds].index(name, len(self.army.entries))
