"""Why a veteran or a general answers as it does, in one sentence for a player."""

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
from skirmish.rules.six_four_six.shooting import DeclareShots
from skirmish.rules.six_four_six.winners import HitOrRun
from skirmish.text import counted, percent

_TASKS = {
    "fight": "closes in for the next go",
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
        whom = battle.figures[target_id].label
        return 4, f"{who} charges {whom} while the odds are best", (target_id,)
    if doors_opened_by(battle, route):
        return 2, f"{who} opens a door", ()
    scorer = SpotScorer(battle, figure, weights, prompt.pace(figure).allowance)
    safer, task = scorer.danger(route.end) < scorer.danger(figure.at), scorer.task.kind
    if task != "escape" and (target := scorer.best_shot(route.end)[1]):
        where = "safer ground with a shot" if safer else "an open line"
        return 3, f"{who} moves to {where} at {target.label}", (target.id,)
    if task != "escape" and safer:
        how = "takes cover" if battle.terrain.cover.contains(route.end) else "draws out of danger"
        return 1, f"{who} {how}", ()
    return 0 if task == "fight" else 2, f"{who} {_TASKS[task]}", ()
