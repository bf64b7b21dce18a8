"""MicroBattle, 2021: massed battles of any era on a small grid (M1 to M20)."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import ClassVar

from skirmish.engine.game import Game, Rule
from skirmish.engine.scenario import Prices
from skirmish.engine.weather import Weather, by_kind
from skirmish.rules.microbattle import armies, cards, turn_order
from skirmish.rules.microbattle.battle import Notes
from skirmish.rules.microbattle.combat import combat
from skirmish.rules.microbattle.morale import morale
from skirmish.rules.microbattle.movement import movement
from skirmish.rules.microbattle.odds import Attack, to_defend, to_hit
from skirmish.rules.microbattle.profile import DAMAGE_TO_ROUT, TYPES, Options, UnitProfile
from skirmish.rules.microbattle.rally import rally
from skirmish.tabletop.armies import Army

_HALF = ("activation", "movement", "combat", "rally", "morale")  # one side's half of a turn (M10)


class MicroBattleGame(Game):
    name = "microbattle"
    title = "MicroBattle"
    summary = "Massed battles of any era, with a handful of units on a grid"
    first_scenario = "pitched-battle"

    ground = "field"
    grid = True
    kinds = ("wood", "town", "works", "marsh", "river", "hill", "road", "ford", "bridge", "field")
    themes = ("village", "river", "farmland", "wilds", "earthworks")
    zone_depth = 2

    profile_type = UnitProfile
    options_type = Options
    notes_type = Notes
    types = TYPES

    steps: ClassVar[Mapping[str, Rule]] = {
        "deployment": turn_order.set_up,
        "initiative": turn_order.initiative,
        "activation": turn_order.activation,
        "movement": movement,
        "combat": combat,
        "rally": rally,
        "morale": morale,
        "change-over": turn_order.change_over,
        "turn-end": turn_order.turn_end,
    }
    turn = ("initiative", *_HALF, "change-over", *_HALF, "turn-end")
    phases: ClassVar[Mapping[str, str]] = {
        "deployment": "Deploy",
        **{name: name.title() for name in ("initiative", *_HALF)},
    }
    weather = by_kind(
        (
            Weather("night", shooting=-1, max_range=2),
            Weather("fog", max_range=2),
            Weather("rain", shooting=-1),
            Weather("snow", morale=-1, max_move=2),
            Weather("mud", max_move=1),
        )
    )
    marks = cards.MARKS

    card = staticmethod(cards.card)
    standing = staticmethod(cards.standing)
    threat = staticmethod(cards.threat)
    effects = staticmethod(cards.effects)

    def wounds(self, profile: UnitProfile) -> int:
        return DAMAGE_TO_ROUT

    def usual_move(self, profile: UnitProfile) -> float:
        return (1 + profile.best_move) / 2

    def rank(self, profile: UnitProfile) -> int:
        return int(profile.class_ == "artillery")

    def odds(self, attacker: UnitProfile, target: UnitProfile) -> dict[str, Fraction]:
        """The chances of an attack from the next square on the target's front, without luck."""
        attack = Attack(to_hit(attacker, 1), to_defend(target))
        return {
            "hit": attack.hit.chance,
            "damage": attack.damage_chance,
            "retreat": attack.damage_chance,
        }

    def random_army(self, random: Random, points: int = 100, prices: Prices | None = None) -> Army:
        return armies.random_army(random, points, random.choice(list(armies.PERIODS)))

    def random_rival(
        self, random: Random, army: Army, points: int = 100, prices: Prices | None = None
    ) -> Army:
        return armies.random_rival(random, army)


GAME = MicroBattleGame()
