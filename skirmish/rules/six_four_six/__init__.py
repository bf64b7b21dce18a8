"""6-4-6 Skirmish: a science-fiction bug hunt, measured with its own rule card."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from skirmish.engine.display import Template
from skirmish.engine.game import Game, Rule
from skirmish.engine.scenario import Prices
from skirmish.engine.weather import Weather, by_kind
from skirmish.geometry.map import Area
from skirmish.rules.common.deployment import deployment
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.common.turn_end import check_turn_limit
from skirmish.rules.six_four_six import cards
from skirmish.rules.six_four_six.battle import Notes
from skirmish.rules.six_four_six.fighting import fighting
from skirmish.rules.six_four_six.movement import movement
from skirmish.rules.six_four_six.odds import odds_in_the_open
from skirmish.rules.six_four_six.profile import Options, SixFourSixProfile
from skirmish.rules.six_four_six.random_army import random_army
from skirmish.rules.six_four_six.shooting import shooting
from skirmish.rules.six_four_six.turn_order import hand_over, initiative
from skirmish.rules.six_four_six.worth import worth
from skirmish.tabletop.armies import Army

_GO = ("movement", "shooting", "fighting")  # one side's part of a turn (S3)


class SixFourSix(Game):
    name = "six-four-six"
    title = "6-4-6 Skirmish"
    summary = "Marines against alien swarms, with one die and a card for a ruler"
    first_scenario = "bug-hunt"

    ground = "colony"
    themes = ("colony", "outpost", "ruins", "wilds")
    profile_type = SixFourSixProfile
    options_type = Options
    notes_type = Notes
    weather = by_kind(
        (
            Weather("night", shooting=-1, max_range=12),
            Weather("fog", max_range=6),
            Weather("rain", shooting=-1),
            Weather("snow", max_range=12, max_move=5),
            Weather("mud", max_move=4),
        )
    )
    marks = cards.MARKS

    steps: ClassVar[Mapping[str, Rule]] = {
        "deployment": deployment,
        "initiative": initiative,
        "movement": movement,
        "shooting": shooting,
        "fighting": fighting,
        "hand-over": hand_over,
        "objectives": check_objectives,
        "time": check_turn_limit,
    }
    turn = ("initiative", *_GO, "hand-over", *_GO, "objectives", "time")
    phases: ClassVar[Mapping[str, str]] = {
        "deployment": "Deploy",
        "initiative": "Roll-off",
        "movement": "Move",
        "shooting": "Shoot",
        "fighting": "Fight",
    }

    card = staticmethod(cards.card)
    standing = staticmethod(cards.standing)
    threat = staticmethod(cards.threat)
    odds = staticmethod(odds_in_the_open)

    def worth(self, profile: SixFourSixProfile, prices: Prices | None = None) -> float:
        return worth(profile)

    def usual_move(self, profile: SixFourSixProfile) -> float:
        return Options().move(profile)

    def rank(self, profile: SixFourSixProfile) -> int:
        """Snipers, poor fighters and slow figures with no gun stand behind the rest."""
        is_helpless = profile.move != "fast" and not profile.shots
        return is_helpless or profile.range == "long" or profile.fight in ("weak", "none")

    def effects(self, area: Area) -> list[str]:
        """The effects of an area. Slow and high ground have none in this game (S3)."""
        return [trait for trait in super().effects(area) if trait in ("cover", "solid")]

    def template(self, options: Options) -> Template:
        return Template("6-4-6", options.short, options.long, "S", "L")

    def random_army(self, random: Random, points: int = 100, prices: Prices | None = None) -> Army:
        return random_army(random, points)


GAME = SixFourSix()
