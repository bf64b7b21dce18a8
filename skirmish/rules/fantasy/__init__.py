"""Camp Table Fantasy Skirmish: warbands that are bought with points (F1 to F33)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from skirmish.engine.game import Game, Rule
from skirmish.engine.weather import Weather, by_kind
from skirmish.rules.common.deployment import deployment
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.common.turn_end import check_turn_limit
from skirmish.rules.fantasy import attack_phases, cards, morale, threats
from skirmish.rules.fantasy.battle import Notes
from skirmish.rules.fantasy.initiative import initiative
from skirmish.rules.fantasy.movement import movement
from skirmish.rules.fantasy.odds import odds_in_the_open
from skirmish.rules.fantasy.prices import AUTHORS_PRICES, cost, itemize, limits, problems, wasted
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.rules.fantasy.random_army import random_army
from skirmish.rules.fantasy.wounds import regeneration


class Fantasy(Game):
    name = "fantasy"
    title = "Fantasy Skirmish"
    summary = "Warbands of a dozen figures or so, bought with points"
    first_scenario = "first-clash"

    profile_type = FantasyProfile
    options_type = Options
    notes_type = Notes
    prices = AUTHORS_PRICES
    weather = by_kind(
        (
            Weather("night", shooting=-1, max_range=9),
            Weather("fog", max_range=6),
            Weather("rain", shooting=-1),
            Weather("snow", morale=-1, max_move=9),
            Weather("mud", max_move=6),
        )
    )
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

    cost = staticmethod(cost)
    itemize = staticmethod(itemize)
    wasted = staticmethod(wasted)
    limits = staticmethod(limits)
    problems = staticmethod(problems)
    odds = staticmethod(odds_in_the_open)
    random_army = staticmethod(random_army)
    card = staticmethod(cards.card)
    standing = staticmethod(cards.standing)
    threat = staticmethod(threats.threat)

    def by_post(self, options: Options) -> Options:
        return replace(options, alternate="side")

    def wounds(self, profile: FantasyProfile) -> int:
        return profile.wounds

    def damage(self, profile: FantasyProfile) -> int:
        return profile.damage

    def usual_move(self, profile: FantasyProfile) -> float:
        return profile.move

    def rank(self, profile: FantasyProfile) -> int:
        """Healers and figures that shoot from afar stand behind the rest."""
        return profile.range > 6 or profile.heals


GAME = Fantasy()
