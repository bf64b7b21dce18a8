"""All that is drawn at random for a mission: everything but the strength of its enemy."""

from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import median

from skirmish.analysis.budgets import budget_for
from skirmish.engine.game import Game
from skirmish.engine.prizes import PrizeModel
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import plain_scenario
from skirmish.engine.weather import effects_of
from skirmish.geometry.map import Edge, Map
from skirmish.geometry.points import Point
from skirmish.geometry.random_tables import random_table
from skirmish.missions.briefing import with_briefing
from skirmish.missions.content import Twist, content_of
from skirmish.missions.enemies import Enemy, EnemyArmy, random_enemy
from skirmish.missions.kinds import ENEMY, KINDS, PlainMission
from skirmish.missions.sites import with_landmarks
from skirmish.missions.twists import first_weather, random_twist, with_twist
from skirmish.tabletop.armies import Army

_FLANKS: tuple[Edge, ...] = ("east", "west")
_USUAL_BASES = 24  # the square inches of bases that the smallest open table has room for


@dataclass(frozen=True)
class MissionOutline:
    game: Game
    army: Army
    enemy: Enemy
    table: Map
    kind: str
    twist: Twist
    flank: Edge
    title: str
    opening: str
    prize: tuple[str, PrizeModel]

    def scenario(self, force: EnemyArmy) -> Scenario:
        """The mission against an enemy of one strength."""
        game, kind, weather = self.game, KINDS[self.kind], first_weather(self.game, self.twist)
        plain = plain_scenario(game, "", self.table, self.army, force.army)
        plain = replace(plain, weather=weather, points=budget_for(game, self.army))
        limit = effects_of(weather).max_move
        paces = min(limit, _pace(game, self.army)), min(limit, _pace(game, self.enemy.bundled))
        mission = PlainMission(
            game, plain.with_side(ENEMY, conditions=force.wounded), paces, self.prize
        )
        scenario = with_twist(game, kind.build(mission), self.twist, self.flank)
        parts = [self.opening, kind.orders, self.twist.text]
        called = self.enemy.faction.called
        return with_briefing(scenario, self.title, parts, enemy=called, flank=self.flank)


def random_outline(random: Random, game: Game, army: Army, kind: str) -> MissionOutline:
    content, enemy = content_of(game), random_enemy(random, game, army)
    theme, story = random.choice(enemy.faction.themes), content.stories[kind]
    table = random_table(random, theme, grid=game.grid, size=_table_size(game, army))
    table = with_landmarks(random, table) if game.grid else table
    return MissionOutline(
        game,
        army,
        enemy,
        replace(table, name=random.choice(content.places[theme])),
        kind,
        random_twist(random, table, KINDS[kind], army),
        random.choice(_FLANKS),
        random.choice(story.titles),
        random.choice(story.openings),
        random.choice(story.prizes),
    )


def _table_size(game: Game, army: Army) -> Point:
    """A table on which the armies soon meet. A grid's sides are odd, so that it has a middle."""
    if game.grid:
        return max(9, army.size + 2) | 1, 9
    bases = sum(each.base**2 for each in army.profiles)
    return 2 * round(16 * sqrt(max(1, bases / _USUAL_BASES))), 28


def _pace(game: Game, army: Army) -> float:
    """The usual move of those figures of an army that can move."""
    moves = [move for each in army.profiles if (move := game.usual_move(each))]
    return median(moves or [1])
