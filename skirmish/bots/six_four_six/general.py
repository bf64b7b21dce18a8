"""The player that plans its whole go in several ways, and plays each out against the enemy."""

from dataclasses import replace
from math import dist
from typing import Any

from skirmish.bots.advance import goal_of
from skirmish.bots.bot import Advice, Mind
from skirmish.bots.lookahead import Lookahead
from skirmish.bots.objectives import way_out
from skirmish.bots.six_four_six.plans import best_plan
from skirmish.bots.six_four_six.reasons import reason_for
from skirmish.bots.six_four_six.stakes import stakes_of
from skirmish.bots.six_four_six.temper import Temper
from skirmish.bots.six_four_six.veteran import Veteran, marching_order
from skirmish.engine.answers import Answer, Done, Move
from skirmish.engine.prompts import Decision
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.movement import Movement, make_moves, scratch_copy, why_cannot_move
from skirmish.tabletop.figures import MOVED

# The work is a fixed number of figures played out, so a large battle gets fewer rollouts.
_WORK = 600
MOST_ROLLOUTS = 48
_FEWEST_ROLLOUTS = 8
_TRUST = 0.015


class General(Veteran):
    # It has the patience to let the enemy walk onto its guns.
    temper = replace(Veteran.temper, haste=0.05, unarmed=3)

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if isinstance(prompt, Movement):
            return self._go(prompt, mind)
        return super().decide(prompt, mind)

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        answer = self.decide(prompt, mind)
        return Advice(answer, reason_for(prompt, answer, self.temper))

    def _go(self, prompt: Movement, mind: Mind) -> Answer:
        battle, side = prompt.battle, prompt.side
        begun = any(MOVED in each.marks for each in battle.armies[side].values())
        rollouts = min(MOST_ROLLOUTS, _WORK // len(battle.figures))
        if begun or rollouts < _FEWEST_ROLLOUTS or _is_far_apart(battle):
            return whole_go(prompt, self.temper)
        answers = list(dict.fromkeys(whole_go(prompt, temper) for temper in _tempers(self.temper)))
        turn, bots = battle.turn, [Veteran(), Veteran()]
        bots[side].temper = self.temper

        def after_our_next_go(later: SixFourSixBattle) -> bool:
            handed_over = later.notes.first == side != later.acting
            return later.turn + handed_over > turn + 1

        # Putting a fight off always looks safe, so a lull makes it trust its first plan more.
        trust = _TRUST * max(1, turn - battle.last_attack - 1)
        lookahead = Lookahead(prompt, mind, bots, prospects, after_our_next_go)
        return answers[lookahead.best(answers, rollouts, trust)]


def _is_far_apart(battle: SixFourSixBattle) -> bool:
    """Whether nobody but a sniper could attack before this side moves again."""
    reach = 3 * battle.options.long
    south, north = (army.values() for army in battle.armies)
    return all(one.gap(other) > reach for one in south for other in north)


def _tempers(usual: Temper) -> list[Temper]:
    def wary(fear: float, haste: float) -> Temper:
        return replace(
            usual,
            fear_of_shots=usual.fear_of_shots * fear,
            fear_of_charges=usual.fear_of_charges * fear,
            haste=usual.haste * haste,
        )

    return [usual, wary(0.3, 3), wary(2.5, 0.3), replace(usual, fight=2, dash=0, crossfire=0)]


def whole_go(prompt: Movement, temper: Temper) -> Answer:
    """Every move that it would make, as one answer. They are made in the order given."""
    table, orders = scratch_copy(prompt.battle), []
    for figure in marching_order(table, prompt.side):
        if not why_cannot_move(table, figure) and (
            walk := best_plan(Movement(table, prompt.side), figure, temper).walk
        ):
            orders.append(walk.order)
            make_moves(table, [walk])
    return Move(tuple(orders)) if orders else Done()


def prospects(battle: SixFourSixBattle, side: int) -> float:
    """Strength tells by its square, as the stronger side also loses less."""
    own, other = (_strength(battle, each) ** 2 for each in (side, 1 - side))
    return own / (own + other)


def _strength(battle: SixFourSixBattle, side: int) -> float:
    stakes = stakes_of(battle)
    return sum(
        stakes.worth(each) * (1 + _progress(battle, each)) for each in battle.survivors(side)
    )


def _progress(battle: SixFourSixBattle, figure: SixFourSixFigure) -> float:
    """How much of its way off the table is behind it."""
    escape = way_out(battle.scenario, figure)
    if not (escape and (goal := goal_of(battle, figure, escape))):
        return 0
    return 1 - dist(figure.at, goal) / max(battle.map.width, battle.map.height)
