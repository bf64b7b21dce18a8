"""Figures as a veteran sees them: what each is worth, and what each can do to another."""

from functools import cache, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.objectives import is_vital, trespasses, way_out
from skirmish.engine.dice import die_chance
from skirmish.engine.state import ROUTING, Figure
from skirmish.rules.fantasy.morale import needed_to_stand
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.odds import hit_chance, needed_to_hit, to_hit, wound_chance
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.rules.fantasy.targets import may_attack, may_move_and_shoot
from skirmish.rules.fantasy.wounds import is_shaken_by

_VITAL = 60  # points added to the worth of a figure whose loss decides the battle
_RUNNER = 8  # and of one that can win it by leaving the table
_ROUTER = 0.6  # times its worth
_TRESPASSER = 2.5
_POINTS_A_HIT = 15  # about what a figure would cost if it hit every turn


@cache
def _chances(dodge: int, save: int | None) -> tuple[tuple[float, ...], ...]:
    """Of being wounded: by the attacker's hit bonus, then by how many of cover and height count."""
    return tuple(
        tuple(
            float(wound_chance(to_hit(bonus, dodge, ground > 0, ground > 1).number, save))
            for ground in range(3)
        )
        for bonus in range(6)
    )


class Merits(NamedTuple):
    """What follows from a figure's profile and wounds, wherever it stands."""

    worth: float
    power: float  # the points of harm that it deals in a usual turn
    stakes: tuple[float, ...]  # the worth that it loses with each number of wounds, up to three
    fear: float  # and with a morale test
    frailty: float  # the chance that a hit kills it


@lru_cache(maxsize=1024)
def _merits(
    profile: FantasyProfile, cost: int, wounds: int, prize: int, weights: Weights
) -> Merits:
    hits = float(hit_chance(to_hit(profile.hit_bonus, 0).number))
    attack = _POINTS_A_HIT * hits * (1 + profile.damage) / 2 * (1 + profile.area / 3)
    vigor: float = (wounds / profile.wounds) ** (1 - weights.finishing)
    menace = attack * (1 + profile.range / 24) * profile.wounds**0.5
    worth: float = (weights.menace * menace + (1 - weights.menace) * cost) * vigor + prize

    def fear(left: int) -> float:
        figure = Figure("", 0, "", profile, cost, 0, profile.wounds, left, (0, 0), 0)
        # A rout takes a bad failure and then more failures, so the loss grows faster than the odds.
        return weights.panic * worth * float(1 - die_chance(needed_to_stand(figure).number)) ** 3

    def stake(lost: int) -> float:
        if lost >= wounds:
            return worth
        return worth * lost / wounds + fear(wounds - lost) * (1 - lost / wounds)

    frailty = float(1 - die_chance(profile.save or 7)) / wounds**2
    return Merits(worth, attack / 4, (0, stake(1), stake(2), stake(3)), fear(wounds), frailty)


class Piece:
    """One figure at one moment, with its numbers to hand."""

    __slots__ = (
        *("armed", "at", "bonus", "chances", "cover", "damage", "fear", "figure", "frailty"),
        *("high", "id", "merits", "move", "power", "radius", "range", "splash", "stakes", "worth"),
        *("fire_after", "reach", "wanted"),
    )

    def __init__(self, battle: Skirmish, figure: Fighter, merits: Merits) -> None:
        profile, terrain = figure.profile, battle.terrain
        self.figure, self.merits = figure, merits
        self.id, self.at, self.radius = figure.id, figure.at, figure.radius
        self.move, self.range = profile.move, profile.range
        self.bonus, self.damage = profile.hit_bonus, profile.damage
        self.splash = 1 + profile.area / 4 + (profile.damage - 1) / 10
        self.chances = _chances(profile.dodge, profile.save)
        self.worth, self.power, self.stakes, self.fear, self.frailty = merits
        self.cover, self.high = terrain.cover.contains(figure.at), terrain.high.contains(figure.at)
        self.armed = may_attack(figure)
        self.fire_after = may_move_and_shoot(figure)
        self.reach = max(self.move, self.range and self.range + self.fire_after)  # in one turn
        self.wanted = 1.0  # by the enemy, beyond its worth
        if ROUTING in figure.marks:  # it may well be lost anyway
            self.stakes = tuple(stake * _ROUTER for stake in self.stakes)
        elif trespasses(battle.scenario, figure):
            self.wanted = _TRESPASSER

    def harm_to(self, other: "Piece", ground: int = 0) -> float:
        """The worth that one attack can expect to destroy."""
        return other.chances[self.bonus][ground] * other.stakes[self.damage] * self.splash

    def shakes(self, friend: "Piece") -> bool:
        """Whether its death would mark that friend, if it were near (F28)."""
        return is_shaken_by(friend.figure, self.figure)


def ground_of(battle: Skirmish, attacker: Fighter, target: Fighter) -> int:
    """How many of cover and height count against a blow."""
    in_the_open = to_hit(attacker.profile.hit_bonus, target.profile.dodge)
    return needed_to_hit(battle.terrain, attacker, target, melee=True).number - in_the_open.number


class Pieces:
    """A battle's figures as pieces. Each is worked out again only when its figure changes."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._known: dict[str, Piece] = {}

    def of(self, battle: Skirmish, figure: Fighter) -> Piece:
        piece = self._known.get(figure.id)
        if piece is None or piece.figure is not figure:
            same = piece and piece.figure.profile is figure.profile
            if piece and same and piece.figure.wounds == figure.wounds:
                merits = piece.merits
            else:
                prize = _prize(battle, figure)
                merits = _merits(figure.profile, figure.cost, figure.wounds, prize, self._weights)
            piece = self._known[figure.id] = Piece(battle, figure, merits)
        return piece


def _prize(battle: Skirmish, figure: Fighter) -> int:
    if is_vital(battle.scenario, figure):
        return _VITAL
    escape = way_out(battle.scenario, figure)
    return (_VITAL // escape.count if escape.figure else _RUNNER) if escape else 0


_PIECES: WeakKeyDictionary[Skirmish, dict[Weights, Pieces]] = WeakKeyDictionary()


def pieces_of(battle: Skirmish, weights: Weights) -> Pieces:
    known = _PIECES.get(battle) or _PIECES.setdefault(battle, {})
    return known.get(weights) or known.setdefault(weights, Pieces(weights))
