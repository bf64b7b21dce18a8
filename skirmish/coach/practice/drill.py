"""A drill: a turn or two on one idea, scored over many rolls of the dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.bots.bot import Mind, Passive
from skirmish.coach.hint import Hint, hint_from
from skirmish.coach.history import moments_of, turnings
from skirmish.coach.practice.exercise import FOLDER, PLAYER_SIDE, Exercise, read_exercise
from skirmish.coach.scoring import Average, FixedLuck, strength
from skirmish.coach.script import Cue, Script, ScriptedBot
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
_STARS = (35, 65, 90)  # the least score for each
MAX_STARS = len(_STARS)
_HOW_IT_IS_SCORED = (
    f"Your orders will be played again under {ROLLS} rolls of the dice, and scored by the "
    "enemy's losses less your own. Doing nothing scores 0, and the best known way 100."
)


@dataclass(frozen=True, slots=True)
class _Deed:
    """A move if it has `stops`, and otherwise an attack. Figures go by their labels."""

    figure: str
    stops: tuple[Point | str, ...] = ()
    target: str = ""
    after: int = 0  # the stops that come before an attack on the way
    center: Point | None = None
    phase: str = "movement"
    turn: int = 1


@dataclass(frozen=True, slots=True)
class _DrillTable:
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
    """How one way of playing does, roll by roll."""

    dealt: tuple[float, ...]
    taken: tuple[float, ...]

    @property
    def gains(self) -> list[float]:
        return [dealt - taken for dealt, taken in zip(self.dealt, self.taken, strict=True)]

    def over(self, other: "Losses") -> Average:
        """The two have had the same dice."""
        return Average.of([a - b for a, b in zip(self.gains, other.gains, strict=True)])


class Baselines(NamedTuple):
    """Doing nothing scores 0, and the best known way 100."""

    best: Losses
    mistake: Losses
    idle: Losses

    def score(self, showing: Losses) -> int:
        return round(100 * showing.over(self.idle).mean / self.best.over(self.idle).mean)

    def verdict(self, showing: Losses) -> str:
        """A difference that the dice could explain is not called one."""
        if showing.over(self.best).is_above(0, 2):
            return "Better than the best known!"
        if not self.best.over(showing).is_above(0, 2) or stars(self.score(showing)) == MAX_STARS:
            return "As good as the best known, or very nearly"
        if showing.over(self.idle).is_above(0, 2):
            return "Better than doing nothing, but there is more to gain"
        if self.idle.over(showing).is_above(0, 2):
            return "Worse than doing nothing"
        return "No better than doing nothing"


def stars(score: int) -> int:
    return sum(score >= least for least in _STARS)


def drills() -> list[Drill]:
    return sorted(map(read_drill, (FOLDER / "drills").glob("*.toml")), key=lambda each: each.order)


def read_drill(path: Path) -> Drill:
    scenario, data = read_exercise(path, "drill")
    where = Where(str(path)).at("drill")
    own = build(_DrillTable, data, where)
    best = _script_from(own.best, scenario, where.at("best"))
    mistake = _script_from(own.mistake, scenario, where.at("mistake"))
    words = own.idea, scenario.briefing, own.moral, own.pitfall
    scenario = replace(scenario, briefing=_HOW_IT_IS_SCORED)
    return Drill(path.stem, scenario, own.seed, own.opponent, own.order, *words, best, mistake)


def script_of(record: Record) -> Script:
    """The player's decisions."""
    moments = moments_of(record.scenario, turnings(record))
    return tuple(moment.scripted for moment in moments if moment.side == PLAYER_SIDE)


def losses_of(
    drill: Drill, script: Script, rolls: int = ROLLS, tick: Callable[[], object] = bool
) -> Losses:
    """Where the script has nothing to say, figures stand still and attack as proposed."""
    session, dealt, taken = drill.begin(), [], []
    game, opponent = session.game, bot_named(session.game, drill.opponent)
    own, other = (strength(session.battle, side) for side in (PLAYER_SIDE, 1 - PLAYER_SIDE))
    # All that comes before the first die is the same every time.
    first = Match(game, drill.scenario, None, position=session.match.position())
    pupil = ScriptedBot(script, Passive())
    FixedLuck(0).play(first, (pupil, opponent), lambda _: isinstance(first.prompt, Roll))
    for seed in range(rolls):
        match = Match(game, drill.scenario, None, position=first.position())
        FixedLuck(seed).play(match, (ScriptedBot(pupil.left, Passive()), opponent))
        taken.append(own - strength(match.battle, PLAYER_SIDE))
        dealt.append(other - strength(match.battle, 1 - PLAYER_SIDE))
        tick()
    return Losses(tuple(dealt), tuple(taken))


def baselines_of(drill: Drill, rolls: int = ROLLS, tick: Callable[[], object] = bool) -> Baselines:
    return Baselines(
        *(losses_of(drill, each, rolls, tick) for each in (drill.best, drill.mistake, ()))
    )


def best_known(drill: Drill, position: Position) -> Hint:
    """The next step of the best known way that is still possible."""
    match = Match(game_named(drill.scenario.rules), drill.scenario, None, position=position)
    hint = hint_from(ScriptedBot(drill.best, Passive()), match, Mind(match, drill.seed))
    return hint._replace(reason=drill.moral)


def _script_from(tables: Sequence[Any], scenario: Scenario, where: Where) -> Script:
    game = game_named(scenario.rules)
    ids = {each.label: each.id for side in (0, 1) for each in figures_of(game, scenario, side)}

    def named(label: str) -> str:
        return ids[one_of(label, ids, "figure", where)]

    cues: list[Cue] = []
    for number, table in enumerate(tables, 1):
        deed = build(_Deed, table, where.item("deed", number))
        figure = named(deed.figure)
        aim = Aim(figure, named(deed.target), deed.center) if deed.target else None
        stops = tuple(named(each) if isinstance(each, str) else each for each in deed.stops)
        aims = (aim,) if aim else ()
        last = cues[-1] if cues else None
        if stops:
            cues.append(Cue(deed.turn, deed.phase, Move((Order(figure, stops, aim, deed.after),))))
        elif last and last[:2] == (deed.turn, deed.phase) and isinstance(last.answer, Targets):
            cues[-1] = last._replace(answer=Targets(last.answer.aims + aims))
        else:
            cues.append(Cue(deed.turn, deed.phase, Targets(aims)))
    return tuple(cues)
