"""The kinds of mission. Each sets the objectives of a plain scenario, with the player in the south.

To add a kind, write its function, list it in `KINDS`, and give it a story in each game's file in
`data/`. A kind should leave no room for a draw.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from skirmish.engine.game import Game
from skirmish.engine.objectives import Carry, Escape, Hold, Keep, Kill, Objective, Protect, Survive
from skirmish.engine.prizes import Prize, PrizeModel
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import OPPOSITE
from skirmish.missions.sites import ACROSS, Site, site_near, zone_around
from skirmish.tabletop.armies import Army

PLAYER, ENEMY = 0, 1
_MIN_TURNS, _MAX_TURNS = 5, 12
_SCORE = 2  # for each objective, so that the enemy's one point to begin with breaks any tie


@dataclass(frozen=True)
class PlainMission:
    """A mission before its kind has given it objectives."""

    game: Game
    scenario: Scenario  # with its table, armies and weather
    paces: tuple[float, float]  # the usual move of each side
    prize: tuple[str, PrizeModel]

    def site(self, east: float, south: float, drift: float = 0.12) -> Site:
        return site_near(self.game, self.scenario.map, east, south, drift=drift)

    def turns(self, side: int, distance: float, spare: int) -> int:
        """The turns in which a side can cross that share of the table, with some to spare."""
        needed = ceil(self.scenario.map.height * distance / self.paces[side])
        return min(max(needed + spare, _MIN_TURNS), _MAX_TURNS)

    def prize_at(self, site: Site, side: int | None = None) -> Prize:
        """A prize that slows its carrier, so that nobody wins by a race alone."""
        name, model = self.prize
        return Prize(name, site.at, model, side, max_move=1 if self.game.grid else 5)


def share_of_figures(army: Army, share: float) -> tuple[str, ...]:
    """The labels of that share of an army, spread over its list. The first figure is never one."""
    count = min(round(army.size * share), army.size - 1)
    return tuple(
        army.labels[army.size - 1 - each * (army.size - 1) // count] for each in range(count)
    )


def _against_time(plain: PlainMission, side: int, objective: Objective, turns: int) -> Scenario:
    """A scenario in which one side has an objective, and the other wins if the turns run out."""
    scenario = replace(plain.scenario, turn_limit=turns).with_side(side, objectives=(objective,))
    # Without a score, this would turn a success in the last turn into a draw (T8).
    return scenario.with_side(1 - side, objectives=(Survive(score=1),))


def _for_points(plain: PlainMission, objectives: list[Objective], turns: int) -> Scenario:
    """A scenario in which both sides score with the same objectives."""
    scored = tuple(replace(each, score=_SCORE) for each in objectives)
    scenario = replace(plain.scenario, turn_limit=turns).with_side(PLAYER, objectives=scored)
    return scenario.with_side(ENEMY, objectives=scored, score=1)


def _battle(plain: PlainMission) -> Scenario:
    return plain.scenario


def _seize(plain: PlainMission) -> Scenario:
    site = plain.site(0.5, 0.5, drift=0.3)
    hold = Hold(name=site.name, points=site.outline)
    return _for_points(plain, [hold], plain.turns(PLAYER, 0.35, 4))


def _positions(plain: PlainMission) -> Scenario:
    sites = {word: plain.site(east, 0.5) for word, east in ACROSS.items()}
    holds: list[Objective] = [
        Hold(name=f"{site.name} in the {word}", points=site.outline) for word, site in sites.items()
    ]
    return _for_points(plain, holds, plain.turns(PLAYER, 0.35, 4))


def _assault(attacker: int, plain: PlainMission) -> Scenario:
    site = plain.site(0.5, 0.7 if attacker == ENEMY else 0.3)
    hold = Hold(name=site.name, points=site.outline)
    scenario = _against_time(plain, attacker, hold, plain.turns(attacker, 0.5, 6))
    return scenario.with_side(1 - attacker, zone=zone_around(scenario.map, site.at, 0.6, 0.33))


def _hunt(plain: PlainMission) -> Scenario:
    leader = plain.scenario.sides[ENEMY].army.entries[0].profile.name
    scenario = _against_time(plain, PLAYER, Kill(figure=leader), plain.turns(PLAYER, 0.7, 6))
    return scenario.with_side(ENEMY, objectives=(Protect(figure=leader),))


def _breakthrough(runner: int, plain: PlainMission) -> Scenario:
    side = plain.scenario.sides[runner]
    escape, needed = Escape(edge=OPPOSITE[side.edge], score=_SCORE), ceil(side.army.size * 0.4)
    turns, points = plain.turns(runner, 0.9, 3), needed * _SCORE
    scenario = replace(plain.scenario, turn_limit=turns, score_to_win=points)
    return scenario.with_side(runner, objectives=(escape,)).with_side(1 - runner, score=points - 1)


def _relic(plain: PlainMission) -> Scenario:
    prize = plain.prize_at(plain.site(0.5, 0.5, drift=0.3))
    turns = plain.turns(PLAYER, 0.35, 5)
    scenario = _for_points(plain, [Keep(prize=prize.name, turn=turns)], turns)
    for number, side in enumerate(scenario.sides):
        carry = Carry(prize=prize.name, edge=side.edge)
        scenario = scenario.with_side(number, objectives=(carry, *side.objectives))
    return replace(scenario, prizes=(prize,))


def _supplies(plain: PlainMission) -> Scenario:
    spots = [(east, 0.5) for east in ACROSS.values()]
    spots += [] if plain.game.grid else [(0.33, 0.38), (0.67, 0.62)]
    prizes = tuple(plain.prize_at(plain.site(*each, drift=0)) for each in spots)
    turns = plain.turns(PLAYER, 0.35, 4)
    scenario = _for_points(plain, [Keep(prize=prizes[0].name, turn=turns)], turns)
    return replace(scenario, prizes=prizes)


def _raid(plain: PlainMission) -> Scenario:
    prize = plain.prize_at(plain.site(0.5, 0.38), PLAYER)
    carry = Carry(prize=prize.name, edge="south")
    turns = plain.turns(PLAYER, 0.45, 7)
    return replace(_against_time(plain, PLAYER, carry, turns), prizes=(prize,))


def _courier(plain: PlainMission) -> Scenario:
    game, army = plain.game, plain.scenario.sides[PLAYER].army
    figures = zip(army.labels, army.profiles, strict=True)
    label, _ = max(figures, key=lambda each: (game.usual_move(each[1]) > 0, game.worth(each[1])))
    prize = plain.prize_at(plain.site(0.5, 0.9, drift=0), PLAYER)
    prize = replace(prize, carrier=label, max_move=2 if game.grid else 6)
    turns = plain.turns(PLAYER, 0.9, 5)
    carry = Carry(prize=prize.name, edge="north")
    return replace(_against_time(plain, PLAYER, carry, turns), prizes=(prize,))


def _ambush(plain: PlainMission) -> Scenario:
    scenario = replace(plain.scenario, turn_limit=plain.turns(ENEMY, 0.25, 6))
    table, enemy = scenario.map, scenario.sides[ENEMY].army
    zone = zone_around(table, (table.width / 2, table.height * 0.6), 0.6, 0.33)
    behind = Reserve("the ambushers", share_of_figures(enemy, 0.4), turn=2, edge="south")
    scenario = scenario.with_side(PLAYER, zone=zone, objectives=(Survive(),))
    return scenario.with_side(ENEMY, reserves=(behind,) if behind.figures else ())


class MissionKind(NamedTuple):
    title: str
    summary: str
    build: Callable[[PlainMission], Scenario]
    orders: str  # the sentence of the briefing that says how to win
    strength: float = 1  # a first guess at an even enemy, as a share of the player's army
    has_reserves: bool = False


_TIES = " A tie goes to the enemy."
KINDS = {
    "battle": MissionKind("Open battle", "Defeat the enemy", _battle, "Drive them from the field."),
    "seize": MissionKind(
        "Seize the ground",
        "Score for holding the middle",
        _seize,
        "Hold {site} for more of the {turns} turns than they do." + _TIES,
        0.8,
    ),
    "positions": MissionKind(
        "Three positions",
        "Score for holding each",
        _positions,
        "Hold the three positions for longer than they do, by the end of turn {turns}.",
        0.85,
    ),
    "defend": MissionKind(
        "Defense",
        "Keep the enemy out",
        partial(_assault, ENEMY),
        "Last to the end of turn {turns}, and never let a turn end with {site} in their hands.",
        1.25,
    ),
    "storm": MissionKind(
        "Assault",
        "Take a defended position",
        partial(_assault, PLAYER),
        "Have {site} to yourself as a turn ends, by turn {turns} at the latest.",
        0.85,
    ),
    "hunt": MissionKind(
        "Hunt the leader",
        "Kill one figure in time",
        _hunt,
        "Bring down {leader} by the end of turn {turns}.",
        0.8,
    ),
    "breakthrough": MissionKind(
        "Breakthrough",
        "Get across the table",
        partial(_breakthrough, PLAYER),
        "Get {count} off the north edge by the end of turn {turns}.",
        0.9,
    ),
    "blockade": MissionKind(
        "Blockade",
        "Stop the enemy from crossing",
        partial(_breakthrough, ENEMY),
        "Hold them for {turns} turns. They win if they get {count} off the south edge.",
        0.85,
    ),
    "relic": MissionKind(
        "The prize",
        "Carry it off before they do",
        _relic,
        "Carry {prize} off your own edge, or have it in hand when turn {turns} ends.",
        0.75,
    ),
    "supplies": MissionKind(
        "Salvage",
        "Gather more than they do",
        _supplies,
        "Every {prize} in your hands when turn {turns} ends will score." + _TIES,
    ),
    "raid": MissionKind(
        "Raid",
        "Steal from the enemy's side",
        _raid,
        "Take {prize}, and carry it off the south edge by turn {turns}.",
        0.9,
    ),
    "courier": MissionKind(
        "Courier",
        "Carry something across",
        _courier,
        "{carrier} has {prize}. Get it off the north edge by the end of turn {turns}.",
        0.9,
    ),
    "ambush": MissionKind(
        "Ambush",
        "Survive an attack from two sides",
        _ambush,
        "More will come from the south in turn 2. Still be fighting when turn {turns} ends.",
        1.4,
        has_reserves=True,
    ),
}
STANDING_KINDS = ("battle", "defend", "blockade", "ambush")  # for an army that cannot move
