"""The player that weighs cover, threats, open lines, gangs and objectives in one pass."""

from typing import Any

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.moves import split_at_last_moved
from skirmish.bots.open_table.openings import first_legal, formations
from skirmish.bots.six_four_six.plans import best_plan, best_run
from skirmish.bots.six_four_six.ratings import FightRatings, SixFourSixPlanner
from skirmish.bots.six_four_six.reasons import explain
from skirmish.bots.six_four_six.spot_score import SpotScorer
from skirmish.bots.six_four_six.weights import Weights
from skirmish.engine.answers import Aim, Answer, Done, Pick, Targets
from skirmish.engine.prompts import Choice, Decision
from skirmish.geometry.formation import RankedBase
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.fighting import RollAgain
from skirmish.rules.six_four_six.gangs import fight_roll
from skirmish.rules.six_four_six.movement import Movement
from skirmish.rules.six_four_six.odds import FACES, chances_with
from skirmish.rules.six_four_six.pairing import SplitBrawls
from skirmish.rules.six_four_six.running import Run
from skirmish.rules.six_four_six.shooting import DeclareShots
from skirmish.rules.six_four_six.winners import HitOrRun, Win

_CAN_ATTACK_NEXT = 1.4  # the factor on a shot at an enemy that can reach the shooter in its next go
_TOUGH = 0.4  # a winner may run from an enemy whose chance of surviving a hit is greater


class Veteran(Bot):
    weights = Weights()

    def __init__(self) -> None:
        self._planner = SixFourSixPlanner()

    def army_plan(self, prompt: Decision[Any], mind: Mind) -> ArmyPlan:
        limits = self.weights.thresholds
        return self._planner.plan(prompt.battle, mind.step_start, prompt.side, limits)

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        battle = prompt.battle
        match prompt:
            case Movement():
                return self.move(prompt, mind)
            case Deploy():
                return _deploy(prompt, mind)
            case DeclareShots():
                return _choose_targets(prompt)
            case SplitBrawls():
                return _split_brawls(prompt)
            case RollAgain():
                return _roll_again(prompt)
            case HitOrRun():
                run = next((win for win in prompt.wins if self._prefers_run(battle, win)), None)
                return Pick(run.winners[0].id) if run else prompt.proposal()
            case Run():
                scorer = SpotScorer(battle, prompt.runner, self.weights, prompt.length)
                return best_run(prompt, scorer).move or prompt.proposal()
            case Choice(topic="victim"):
                return _choose_victim(prompt)
        return prompt.proposal()

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        return explain(prompt, self.decide(prompt, mind), self.weights)

    def move(self, prompt: Movement, mind: Mind) -> Answer:
        """The move of the next figure that would rather move than stand."""
        _, waiting = split_at_last_moved(move_order(prompt.battle, prompt.side))
        movable = (figure for figure in waiting if not prompt.why_not(figure.id))
        army_plan = self.army_plan(prompt, mind)
        moves = (best_plan(prompt, figure, self.weights, army_plan).move for figure in movable)
        return next(filter(None, moves), Done())

    def _prefers_run(self, battle: SixFourSixBattle, win: Win) -> bool:
        """Whether better ground, and being out of the fight, are worth more than the hit."""
        ratings, length = FightRatings(battle), battle.options.short
        survives = 1 - min(ratings.of(each).fall_chance for each in win.beaten)
        if survives <= _TOUGH and not Goals(battle).of(win.winners[0].side):
            return False
        hit = ratings.losses(win.beaten) + survives * ratings.gain(win.winners, win.beaten)
        scorers = [SpotScorer(battle, each, self.weights, length) for each in win.winners]
        limits = [each.best_possible() - each.position(each.figure.at) for each in scorers]
        for number, scorer in enumerate(scorers):
            # Routes are slow, and usually the hit is worth more than any run could be.
            if not 0 <= hit < sum(limits[number:]):
                break
            plan = best_run(Run(battle, scorer.figure, length), scorer)
            hit -= max(0, plan.score - scorer.position(scorer.figure.at))
        return hit < 0


def move_order(battle: SixFourSixBattle, side: int) -> list[SixFourSixFigure]:
    """A side's figures, with guns last, so that they know their lines and the fights."""
    return sorted(battle.armies[side].values(), key=lambda each: each.profile.shots > 0)


def _deploy(prompt: Deploy, mind: Mind) -> Answer:
    army, rank = prompt.battle.armies[prompt.side].values(), prompt.battle.game.rank
    bases = [RankedBase(each.id, each.radius, rank(each.profile)) for each in army]
    return first_legal(prompt, formations(prompt, mind, bases))


def _choose_targets(prompt: DeclareShots) -> Targets:
    """Every figure's best target. They may all be the same, as a shot at the fallen is not lost."""
    figures, ratings = prompt.battle.figures, FightRatings(prompt.battle)

    def score(aim: Aim) -> tuple[float, float]:
        target = ratings.of(figures[aim.target])
        gap = figures[aim.figure].gap(target.figure)
        factor = _CAN_ATTACK_NEXT if gap <= target.move + target.range else 1
        return prompt.chance(aim.figure, aim.target) * target.worth * factor, -gap

    options = [
        [Aim(shooter, each) for each in targets] for shooter, targets in prompt.targets.items()
    ]
    return Targets(tuple(max(aims, key=score) for aims in sorted(options, key=len)))


def _split_brawls(prompt: SplitBrawls) -> Targets:
    gain = FightRatings(prompt.battle).gain
    best = [
        max(splits, key=lambda split: sum(gain(*fight) for fight in split))
        for splits in prompt.splits
    ]
    return prompt.answer_for(fight for split in best for fight in split)


def _roll_again(prompt: RollAgain) -> Pick:
    losses = FightRatings(prompt.battle).losses
    rolls = fight_roll(prompt.gang), fight_roll(prompt.enemy)
    keep, again = (
        float(chances.win) * losses(prompt.enemy) - float(chances.lose) * losses(prompt.gang)
        for chances in (chances_with((prompt.die,), *rolls), chances_with(FACES, *rolls))
    )
    return Pick("again" if again > keep else "keep")


def _choose_victim(prompt: Choice) -> Answer:
    losses, figures = FightRatings(prompt.battle).losses, prompt.battle.figures
    return max(prompt.offers(), key=lambda offer: losses((figures[offer.figure or ""],))).answer
