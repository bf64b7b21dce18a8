"""Figures as a veteran sees them: what each is worth, and what each can do to another."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import dist
from typing import NamedTuple
from weakref import WeakKeyDictionary

from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.objectives import is_vital, trespasses, way_out
from skirmish.geometry.points import TOLERANCE
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.morale import needed_to_stand
from skirmish.rules.fantasy.odds import hit_chance, needed_to_hit, to_hit, wound_chance
from skirmish.rules.fantasy.pace import pace_of
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.rules.fantasy.targets import max_move_before_shooting, may_attack
from skirmish.rules.fantasy.wounds import SHAKEN_WITHIN, is_shaken_by
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.figures import ROUTING, Figure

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
        figure = Figure(
            "", 0, "", profile, cost, profile.make_base(), profile.wounds, left, (0, 0), 0
        )
        # A rout takes a bad failure and then more failures, so the loss grows faster than the odds.
        return weights.panic * worth * float(1 - die_chance(needed_to_stand(figure).number)) ** 3

    def stake(lost: int) -> float:
        if lost >= wounds:
            return worth
        return worth * lost / wounds + fear(wounds - lost) * (1 - lost / wounds)

    frailty = float(1 - die_chance(profile.save or 7)) / wounds**2
    return Merits(worth, attack / 4, (0, stake(1), stake(2), stake(3)), fear(wounds), frailty)


class Piece:
    """One figure, with its numbers to hand. `Pieces` keeps it up to date."""

    __slots__ = (
        *("armed", "at", "bonus", "chances", "cover", "damage", "fear", "figure", "frailty"),
        *("high", "id", "merits", "move", "power", "radius", "range", "splash", "stakes", "worth"),
        *("fire_after", "mired", "reach", "slow_cost", "wanted"),
    )

    def __init__(self, battle: FantasyBattle, figure: FantasyFigure, weights: Weights) -> None:
        profile = figure.profile
        self.id, self.radius = figure.id, figure.radius
        self.move, self.range, self.slow_cost = (
            profile.move,
            profile.range,
            pace_of(figure).slow_cost,
        )
        self.bonus, self.damage = profile.hit_bonus, profile.damage
        self.splash = 1 + profile.area / 4 + (profile.damage - 1) / 10
        self.chances = _chances(profile.dodge, profile.save)
        self.fire_after = max_move_before_shooting(figure)
        self.reach = max(self.move, self.range and self.range + self.fire_after)  # in one turn
        self._appraise(battle, figure, weights)
        self._place(battle, figure)
        self._mark(figure)

    def follow(self, battle: FantasyBattle, figure: FantasyFigure, weights: Weights) -> None:
        """Work out again only what has changed about its figure."""
        if figure.wounds != self.figure.wounds:
            self._appraise(battle, figure, weights)
        if figure.at != self.at:
            self._place(battle, figure)
        self._mark(figure)

    def _appraise(self, battle: FantasyBattle, figure: FantasyFigure, weights: Weights) -> None:
        prize = _prize(battle, figure)
        self.merits = _merits(figure.profile, figure.cost, figure.wounds, prize, weights)
        self.worth, self.power, _, self.fear, self.frailty = self.merits

    def _place(self, battle: FantasyBattle, figure: FantasyFigure) -> None:
        terrain, at = battle.terrain, figure.at
        self.at, self.cover, self.high = at, terrain.cover.contains(at), terrain.high.contains(at)
        self.mired = self.slow_cost and self.slow_cost * terrain.slow.contains(
            at
        )  # the toll where it stands
        self.wanted = _TRESPASSER if trespasses(battle.scenario, figure) else 1  # by the enemy

    def _mark(self, figure: FantasyFigure) -> None:
        self.figure, self.armed, self.stakes = figure, may_attack(figure), self.merits.stakes
        if ROUTING in figure.marks:  # it may well be lost anyway
            self.stakes = tuple([stake * _ROUTER for stake in self.stakes])

    def harm_to(self, other: "Piece", ground: int = 0) -> float:
        """The worth that one attack can expect to destroy."""
        return other.chances[self.bonus][ground] * other.stakes[self.damage] * self.splash

    def shakes(self, friend: "Piece") -> bool:
        """Whether its death would mark that friend, if it were near (F28)."""
        return is_shaken_by(friend.figure, self.figure)

    def grief(self, army: Sequence["Piece"]) -> float:
        """What its death would do to the friends around it."""
        at, near, total = self.at, self.radius + SHAKEN_WITHIN + TOLERANCE, 0.0
        for each in army:
            if dist(at, each.at) - each.radius <= near and each is not self and self.shakes(each):
                total += each.fear
        return total


def ground_of(battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure) -> int:
    """How many of cover and height count against a blow."""
    in_the_open = to_hit(attacker.profile.hit_bonus, target.profile.dodge)
    return needed_to_hit(battle, attacker, target, melee=True).number - in_the_open.number


class Pieces:
    """A battle's figures as pieces. From one prompt to the next, few of them change."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.named: dict[str, Piece] = {}
        self.armies: list[list[Piece]] = [[], []]
        self.firepower = [0, 0]  # the points that each side has in shooters

    def follow(self, battle: FantasyBattle) -> None:
        figures = battle.figures
        if figures.keys() != self.named.keys():
            self._call_the_roll(battle)
        for name, piece in self.named.items():
            if piece.figure is not figures[name]:
                piece.follow(battle, figures[name], self._weights)

    def _call_the_roll(self, battle: FantasyBattle) -> None:
        self.named = {
            name: self.named.get(name) or Piece(battle, figure, self._weights)
            for name, figure in battle.figures.items()
        }
        self.armies = [[self.named[name] for name in army] for army in battle.armies]
        self.firepower = [
            sum([each.figure.cost for each in army if each.range > 3]) for army in self.armies
        ]


def _prize(battle: FantasyBattle, figure: FantasyFigure) -> int:
    if is_vital(battle.scenario, figure):
        return _VITAL
    escape = way_out(battle.scenario, figure)
    return (_VITAL // escape.count if escape.figure else _RUNNER) if escape else 0


_PIECES: WeakKeyDictionary[FantasyBattle, dict[Weights, Pieces]] = WeakKeyDictionary()


def pieces_of(battle: FantasyBattle, weights: Weights) -> Pieces:
    """As they stand now. They are good until the battle changes."""
    known = _PIECES.get(battle) or _PIECES.setdefault(battle, {})
    pieces = known.get(weights) or known.setdefault(weights, Pieces(weights))
    pieces.follow(battle)
    return pieces
