"""The player that weighs cover, threats, open lines, gangs and objectives, at once."""

from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.marching import already_asked
from skirmish.bots.six_four_six.outlook import Outlook
from skirmish.bots.six_four_six.plans import Plan, best_plan, best_run
from skirmish.bots.six_four_six.stakes import stakes_of
from skirmish.bots.six_four_six.temper import Temper
from skirmish.engine.answers import Aim, Answer, Done, Pick, Targets
from skirmish.engine.prompts import Choice, Decision
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.fighting import RollAgain
from skirmish.rules.six_four_six.gangs import fight_roll
from skirmish.rules.six_four_six.movement import Movement, why_cannot_move
from skirmish.rules.six_four_six.odds import FACES, chances_with
from skirmish.rules.six_four_six.pairing import SplitBrawls
from skirmish.rules.six_four_six.running import Run
from skirmish.rules.six_four_six.shooting import DeclareShots
from skirmish.rules.six_four_six.winners import HitOrRun, Win

_ABOUT_TO_ATTACK = 1.4  # an enemy that can reach the shooter next go is the more urgent target


class Veteran(Bot):
    temper = Temper()

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        match prompt:
            case Movement():
                plan = _next_plan(prompt, self.temper)
                return plan.move if plan and plan.move else Done()
            case DeclareShots():
                return aim(prompt)
            case SplitBrawls():
                return _split(prompt)
            case RollAgain():
                return _roll_again(prompt)
            case HitOrRun():
                run = next((win for win in prompt.wins if self._runs(prompt.battle, win)), None)
                return Pick(run.winners[0].id) if run else prompt.proposal()
            case Run():
                outlook = Outlook(prompt.battle, prompt.runner, self.temper, prompt.length)
                return best_run(prompt, outlook).move or prompt.proposal()
            case Choice(topic="victim"):
                figures, stakes = prompt.battle.figures, stakes_of(prompt.battle)
                offers = prompt.offers()
                return max(
                    offers, key=lambda each: stakes.slow_cost([figures[each.figure or ""]])
                ).answer
        return prompt.proposal()

    def _runs(self, battle: SixFourSixBattle, win: Win) -> bool:
        """Whether better ground, and being out of the fight, are worth more than the hit."""
        stakes = stakes_of(battle)
        stays = 1 - min(stakes.kind(each).falls for each in win.beaten)
        if not (stays > 0.4 or battle.scenario.sides[win.winners[0].side].objectives):
            return False
        hit = stakes.slow_cost(win.beaten) + stays * stakes.exchange(win.winners, win.beaten)
        length = battle.options.short
        outlooks = [Outlook(battle, each, self.temper, length) for each in win.winners]
        grounds = [each.ground(each.me.at) for each in outlooks]
        hopes = [each.ceiling() - here for each, here in zip(outlooks, grounds, strict=True)]
        for number, (outlook, here) in enumerate(zip(outlooks, grounds, strict=True)):
            # Routes are slow, and mostly the hit is worth more than any run could be.
            if not 0 <= hit < sum(hopes[number:]):
                break
            plan = best_run(Run(battle, outlook.me, length), outlook)
            hit -= max(0, plan.score - here)
        return hit < 0


def _next_plan(prompt: Movement, temper: Temper) -> Plan | None:
    """The move of the next figure that wants one. Those before the last to move have had theirs."""
    battle = prompt.battle
    army = marching_order(battle, prompt.side)
    last = already_asked(army)
    plans = (
        best_plan(prompt, figure, temper)
        for figure in army[last:]
        if not why_cannot_move(battle, figure)
    )
    return next((plan for plan in plans if plan.move), None)


def marching_order(battle: SixFourSixBattle, side: int) -> list[SixFourSixFigure]:
    """Guns go last, once their lines and the fights are known."""
    return sorted(battle.armies[side].values(), key=lambda each: each.profile.range != "none")


def aim(prompt: DeclareShots) -> Targets:
    """All fire at the best target that they have, since a shot at the fallen is not lost."""
    figures, stakes = prompt.battle.figures, stakes_of(prompt.battle)

    def gain(name: str, target: str) -> tuple[float, float]:
        kind, gap = stakes.kind(figures[target]), figures[name].gap(figures[target])
        urgency = _ABOUT_TO_ATTACK if gap <= kind.move + kind.range else 1
        return prompt.chance(name, target) * stakes.worth(figures[target]) * urgency, -gap

    return Targets(
        tuple(
            Aim(name, max(targets, key=lambda target: gain(name, target)))
            for name, targets in sorted(prompt.targets.items(), key=lambda pair: len(pair[1]))
        )
    )


def _split(prompt: SplitBrawls) -> Targets:
    exchange = stakes_of(prompt.battle).exchange
    best = [
        max(ways, key=lambda split: sum(exchange(*each) for each in split))
        for ways in prompt.splits
    ]
    return prompt.answer_for(fight for split in best for fight in split)


def _roll_again(prompt: RollAgain) -> Pick:
    stakes, hands = stakes_of(prompt.battle), (fight_roll(prompt.gang), fight_roll(prompt.enemy))
    prize, risk = stakes.slow_cost(prompt.enemy), stakes.slow_cost(prompt.gang)
    keep, again = (
        float(chances.win) * prize - float(chances.lose) * risk
        for chances in (chances_with((prompt.die,), *hands), chances_with(FACES, *hands))
    )
    return Pick("again" if again > keep else "keep")
