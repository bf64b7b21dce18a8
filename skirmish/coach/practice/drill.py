"""A drill: a turn or two on one idea, scored over many rolls of the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.analysis.worker_pool import Poll, never
from skirmish.bots.bot import Mind
from skirmish.coach.hint import Hint, hint_from
from skirmish.coach.history import past_actions, past_decisions
from skirmish.coach.practice.exercise import FOLDER, PLAYER_SIDE, Exercise, read_exercise
from skirmish.coach.scoring import SeededLuck, strength, strength_with_objectives
from skirmish.coach.script import Script, ScriptedAnswer, ScriptedBot, StandingBot
from skirmish.engine.answers import Aim, Move, Order, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import figures_of
from skirmish.games import bot_named, game_named
from skirmish.geometry.points import Point
from skirmish.storage.saves.record import Record
from skirmish.storage.validation import build
from skirmish.storage.where import Where, one_of

ROLLS = 300
_STARS = (35, 65, 90)  # the lowest score for each star
MAX_STARS = len(_STARS)
_HOW_IT_IS_SCORED = (
    f"Your orders will be played again under {ROLLS} rolls of the dice, and scored by the "
    "enemy's losses less your own. Doing nothing scores 0, and the best known way 100."
)


@dataclass(frozen=True, slots=True)
class _OrderFile:
    """An order in a drill's file: a move if it has `stops`, and otherwise an attack."""

    figure: str  # its label
    stops: tuple[Point | str, ...] = ()
    target: str = ""
    after: int = 0  # the number of stops before an attack on the way
    center: Point | None = None
    phase: str = "movement"
    turn: int = 1


@dataclass(frozen=True, slots=True)
class _DrillFile:
    order: int
    idea: str
    moral: str
    pitfall: str
    best: tuple[Any, ...]
    mistake: tuple[Any, ...]
    seed: int = 0
    opponent: str = "recruit"


@dataclass(frozen=True, slots=True)
class Drill(Exercise):
    order: int
    idea: str  # in a few words, for the list
    task: str
    moral: str  # the best known way, and why it works
    pitfall: str  # the obvious mistake, in a few words
    best: Script
    mistake: Script


class Losses(NamedTuple):
    """The strength that each side lost under each roll of the dice, for one way of playing."""

    enemy: tuple[float, ...]
    own: tuple[float, ...]

    def gain_over(self, other: "Losses") -> Estimate:
        """How much better this way did than another that had the same dice."""
        rolls = zip(self.enemy, self.own, other.enemy, other.own, strict=True)
        return mean_of([(enemy - own) - (enemy_2 - own_2) for enemy, own, enemy_2, own_2 in rolls])


class Baselines(NamedTuple):
    """The ways that a player is compared with. Doing nothing scores 0, and the best known 100."""

    best: Losses
    mistake: Losses
    idle: Losses

    def score(self, losses: Losses) -> int:
        return round(100 * losses.gain_over(self.idle).value / self.best.gain_over(self.idle).value)

    def verdict(self, losses: Losses) -> str:
        """The score in words, which pass over any difference that the dice could explain."""
        over_best, over_idle = (losses.gain_over(each).z_score for each in (self.best, self.idle))
        if over_best > 2:
            return "Better than the best known!"
        if over_best >= -2 or stars(self.score(losses)) == MAX_STARS:
            return "As good as the best known, or very nearly"
        if over_idle > 2:
            return "Better than doing nothing, but there is more to gain"
        return "Worse than doing nothing" if over_idle < -2 else "No better than doing nothing"


def stars(score: int) -> int:
    return sum(score >= least for least in _STARS)


def drills() -> list[Drill]:
    return sorted(map(read_drill, (FOLDER / "drills").glob("*.toml")), key=lambda each: each.order)


@cache
def drill_named(name: str) -> Drill:
    return read_drill(FOLDER / "drills" / f"{name}.toml")


def read_drill(path: Path) -> Drill:
    scenario, data = read_exercise(path, "drill")
    where = Where(str(path)).at("drill")
    own = build(_DrillFile, data, where)
    best = _read_script(own.best, scenario, where.at("best"))
    mistake = _read_script(own.mistake, scenario, where.at("mistake"))
    words = own.idea, scenario.briefing, own.moral, own.pitfall
    scenario = replace(scenario, briefing=_HOW_IT_IS_SCORED)
    return Drill(path.stem, scenario, own.seed, own.opponent, own.order, *words, best, mistake)


def script_of(record: Record) -> Script:
    """The player's decisions in a drill's record."""
    decisions = past_decisions(record.scenario, past_actions(record))
    return tuple(each.scripted for each in decisions if each.side == PLAYER_SIDE)


def losses_of(drill: Drill, script: Script, rolls: int = ROLLS, tick: Poll = never) -> Losses:
    """Play a script under many rolls. Where it is silent, figures stand and attack as proposed."""
    session, enemy, own = drill.begin(), [], []
    game, opponent = session.game, bot_named(session.game, drill.opponent)
    before = [strength(session.battle, side) for side in (0, 1)]
    # All that comes before the first die is the same every time, so it is played once.
    opening = Match(game, drill.scenario, None, position=session.match.position())
    player = ScriptedBot(script, StandingBot())
    SeededLuck(0).play(opening, (player, opponent), lambda _: isinstance(opening.prompt, Roll))
    for seed in range(rolls):
        match = Match(game, drill.scenario, None, position=opening.position())
        SeededLuck(seed).play(match, (ScriptedBot(player.unused, StandingBot()), opponent))
        lost = [before[side] - strength_with_objectives(match.battle, side) for side in (0, 1)]
        own.append(lost[PLAYER_SIDE])
        enemy.append(lost[1 - PLAYER_SIDE])
        tick()
    return Losses(tuple(enemy), tuple(own))


def baselines_of(drill: Drill, rolls: int = ROLLS, tick: Poll = never) -> Baselines:
    scripts = drill.best, drill.mistake, ()
    return Baselines(*(losses_of(drill, script, rolls, tick) for script in scripts))


def best_known(drill: Drill, position: Position) -> Hint:
    """A hint for the next order of the best known way that is still possible."""
    match = Match(game_named(drill.scenario.rules), drill.scenario, None, position=position)
    hint = hint_from(ScriptedBot(drill.best, StandingBot()), match, Mind(match, drill.seed))
    return hint._replace(reason=drill.moral)


def _read_script(orders: Sequence[Any], scenario: Scenario, where: Where) -> Script:
    """The script for a file's orders. Attacks that follow each other in a phase are one answer."""
    game = game_named(scenario.rules)
    ids = {each.label: each.id for side in (0, 1) for each in figures_of(game, scenario, side)}

    def id_of(label: str) -> str:
        return ids[one_of(label, ids, "figure", where)]

    script: list[ScriptedAnswer] = []
    for number, data in enumerate(orders, 1):
        order = build(_OrderFile, data, where.item("order", number))
        figure, when = id_of(order.figure), (order.turn, order.phase)
        aim = Aim(figure, id_of(order.target), order.center) if order.target else None
        stops = tuple(id_of(each) if isinstance(each, str) else each for each in order.stops)
        aims = (aim,) if aim else ()
        if stops:
            script.append(ScriptedAnswer(*when, Move((Order(figure, stops, aim, order.after),))))
        elif script and script[-1].when == when and isinstance(last := script[-1].answer, Targets):
            script[-1] = ScriptedAnswer(*when, Targets(last.aims + aims))
        else:
            script.append(ScriptedAnswer(*when, Targets(aims)))
    return tuple(script)
