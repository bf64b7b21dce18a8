"""Camp Table Fantasy Skirmish."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any, ClassVar

from skirmish.engine.display import ArmyStatus, Card, Limit, Threat
from skirmish.engine.game import Game, Rule
from skirmish.engine.scenario import Prices
from skirmish.rules.common.deployment import deployment
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.common.turn_end import check_turn_limit
from skirmish.rules.fantasy import attack_phases, cards, morale, prices, threats
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure, Notes
from skirmish.rules.fantasy.initiative import initiative
from skirmish.rules.fantasy.movement import movement
from skirmish.rules.fantasy.odds import odds_in_the_open
from skirmish.rules.fantasy.prices import broken_limits, cost, itemize, limits, wasted
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.rules.fantasy.random_army import random_army
from skirmish.rules.fantasy.wounds import regeneration
from skirmish.tabletop.armies import Army


class Fantasy(Game):
    name = "fantasy"
    title = "Fantasy Skirmish"
    summary = "Warbands of a dozen figures or so, bought with points"
    first_scenario = "first-clash"

    profile_type = FantasyProfile
    options_type = Options
    notes_type = Notes
    prices = prices.AUTHORS_PRICES
    marks = cards.MARKS

    steps: ClassVar[Mapping[str, Rule]] = {
        "deployment": deployment,
        "initiative": initiative,
        "movement": movement,
        **dict.fromkeys(attack_phases.ATTACK_PHASES, attack_phases.attack_phase),
        "morale": morale.morale,
        "objectives": check_objectives,
        "army-morale": morale.army_morale,
        "regeneration": regeneration,
        "time": check_turn_limit,
    }
    turn = tuple(steps)[1:]
    phases: ClassVar[Mapping[str, str]] = {
        "deployment": "Deploy",
        "initiative": "Initiative",
        "movement": "Move",
        "shooting": "Shoot",
        "long-reach": "Long reach",
        "melee": "Melee",
        "morale": "Morale",
        "army-morale": "Army morale",
        "regeneration": "Regenerate",
    }

    def cost(self, profile: Any, prices: Prices | None = None) -> int:
        return cost(profile, prices)

    def itemize(self, profile: Any, prices: Prices | None = None) -> dict[str, int]:
        return itemize(profile, prices)

    def wasted(self, profile: FantasyProfile) -> list[str]:
        return wasted(profile)

    def wounds(self, profile: FantasyProfile) -> int:
        return profile.wounds

    def rank(self, profile: FantasyProfile) -> int:
        """Those who shoot from afar or heal stand behind the rest."""
        return profile.range > 6 or profile.heals

    def limits(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[Limit]:
        return limits([self.cost(each, prices) for each in army.profiles], points)

    def problems(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[str]:
        return broken_limits(
            [(each.name, self.cost(each, prices)) for each in army.profiles], points
        )

    def odds(self, attacker: FantasyProfile, target: FantasyProfile) -> dict[str, Fraction]:
        return odds_in_the_open(attacker, target)

    def random_army(self, random: Random, points: int = 100, prices: Prices | None = None) -> Army:
        return random_army(random, points, prices)

    def card(self, battle: FantasyBattle, figure: FantasyFigure) -> Card:
        return cards.card(battle, figure)

    def standing(self, battle: FantasyBattle, side: int) -> ArmyStatus:
        return cards.standing(battle, side)

    def threat(self, battle: FantasyBattle, figure: FantasyFigure) -> Threat:
        return threats.threat(battle, figure)


GAME = Fantasy()
