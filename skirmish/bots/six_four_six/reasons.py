"""Why a veteran or a general answers as it does, in one sentence for a player."""

from math import ceil
from typing import Any

from skirmish.bots.bot import Advice
from skirmish.bots.six_four_six.spot_score import SpotScorer
from skirmish.bots.six_four_six.weights import Weights
from skirmish.engine.answers import Answer, Move, Targets
from skirmish.engine.prompts import Decision
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.common.doors import doors_opened_by
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import fight_roll, proposed_gang, win_and_lose
from skirmish.rules.six_four_six.shooting import DeclareShots
from skirmish.rules.six_four_six.sight import has_cover
from skirmish.rules.six_four_six.winners import HitOrRun
from skirmish.text import counted, percent

_TASKS = {
    "fight": "moves on",
    "hold": "makes for the ground that decides the battle",
    "escape": "makes for the way out",
    "guard": "stands guard between the enemy and its objective",
    "hide": "keeps out of harm's way",
}


def explain(prompt: Decision[Any], answer: Answer, weights: Weights) -> Advice:
    if isinstance(prompt, Deploy) and isinstance(answer, Move):
        return Advice(answer, "Form up close together, so that nobody meets the enemy alone.")
    if isinstance(prompt, OpenMoving):
        if not isinstance(answer, Move):
            return Advice(answer, "Nobody would be better placed for moving.")
        moves = [_describe(prompt, route, weights) for route in prompt.check(answer)]
        _, text, enemies = max(moves, key=lambda each: each[0])
        support = f", with {counted(len(moves) - 1, 'other')} in support" if moves[1:] else ""
        return Advice(answer, f"{text}{support}.", enemies)
    if isinstance(answer, Targets) and answer.aims:
        aim, figures = answer.aims[0], prompt.battle.figures
        who, whom = figures[aim.figure].label, figures[aim.target].label
        reason = f"Setting {who} against {whom} gives the best odds over the whole brawl."
        if isinstance(prompt, DeclareShots):
            chance = percent(prompt.chance(aim.figure, aim.target))
            reason = f"{whom} is the best target that {who} can see, with {chance} to put it out."
        return Advice(answer, reason, (aim.target,))
    offer = next((each for each in prompt.offers() if each.answer == answer), None)
    if offer is None:
        return Advice(answer, "The proposed formation will serve.")
    if not isinstance(prompt, HitOrRun):
        enemies = tuple(prompt.battle.armies[1 - prompt.side].keys() & {offer.figure})
        return Advice(answer, f"{offer.label}, for the best odds: {offer.note}.", enemies)
    if offer.figure:
        return Advice(answer, f"{offer.label}, since the ground gained is worth more than the hit.")
    return Advice(answer, "The hit is worth more than any ground that a run would gain.")


def _describe(
    prompt: OpenMoving, route: PlannedMove, weights: Weights
) -> tuple[int, str, tuple[str, ...]]:
    """How much a move is worth mentioning, what it is for, and the enemy that those words name."""
    battle, figure, who = prompt.battle, route.figure, route.figure.label
    if target_id := charge_target(route.order):
        enemy = battle.figures[target_id]
        return 4, f"{who} charges {enemy.label}{_why_charge(battle, figure, enemy)}", (target_id,)
    if doors_opened_by(battle, route):
        return 2, f"{who} opens a door, to clear the way through", ()
    scorer = SpotScorer(battle, figure, weights, prompt.pace(figure).allowance)
    safer, task = scorer.danger(route.end) < scorer.danger(figure.at), scorer.task.kind
    if task != "escape" and (target := scorer.best_shot(route.end)[1]):
        where = "safer ground with a shot" if safer else "an open line"
        in_open, in_cover = scorer.me.kills(target.profile.save)
        kills = in_cover if has_cover(battle.terrain, route.end, target.at) else in_open
        chance = f"{percent(kills / figure.profile.shots)} a shot to put it out"
        return 3, f"{who} moves to {where} at {target.label} ({chance})", (target.id,)
    if task != "escape" and safer:
        how = "takes cover" if battle.terrain.cover.contains(route.end) else "draws out of danger"
        less = percent(1 - scorer.danger(route.end) / scorer.danger(figure.at))
        return 1, f"{who} {how}, which cuts the harm that it can expect by {less}", ()
    enemies = battle.armies[1 - figure.side].values()
    if task == "fight" and enemies:
        gap, enemy_id = min((figure.changed(at=route.end).gap(it), it.id) for it in enemies)
        whom = battle.figures[enemy_id].label
        is_near = gap <= scorer.me.move and not scorer.me.range
        gain = ", near enough to charge in its next go" if is_near else ""
        return 0, f'{who} moves to within {ceil(gap)}" of {whom}{gain}', (enemy_id,)
    return 2, f"{who} {_TASKS[task]}", ()


def _why_charge(
    battle: SixFourSixBattle, charger: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    gang = proposed_gang([*battle.foes(target), charger])
    win, lose = win_and_lose(fight_roll(gang), fight_roll((target,)))
    odds = f"({percent(win)} to win, {percent(lose)} to lose)"
    if len(gang) > 1:
        return f", to make it {len(gang)} against 1 {odds}"
    if win > lose:
        return f", with the better odds {odds}"
    gain = "stop it shooting" if battle.options.range(target.profile) else "pin it in a fight"
    return f", to {gain} {odds}"
