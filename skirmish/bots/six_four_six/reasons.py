"""Why the general gives an answer, in one sentence for a hint."""

from typing import Any

from skirmish.bots.six_four_six.outlook import Outlook
from skirmish.bots.six_four_six.temper import Temper
from skirmish.engine.answers import Answer, Move, Targets
from skirmish.engine.prompts import Decision
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.six_four_six.shooting import DeclareShots
from skirmish.rules.six_four_six.winners import HitOrRun
from skirmish.text import counted, percent

_ERRANDS = {
    "fight": "closes in for the next go",
    "hold": "makes for the ground that decides the battle",
    "escape": "makes for the way out",
    "hide": "keeps out of harm's way",
}


def reason_for(prompt: Decision[Any], answer: Answer, temper: Temper) -> str:
    if isinstance(prompt, OpenMoving):
        if not isinstance(answer, Move):
            return "Nobody would be better placed for moving."
        walks = prompt.check(answer)
        deeds = [_deed(prompt, walk, temper) for walk in walks]
        _, deed = max(deeds, key=lambda each: each[0])
        others = len(walks) - 1
        return deed + (f", with {counted(others, 'other')} in support." if others else ".")
    if isinstance(answer, Targets) and answer.aims:
        first, figures = answer.aims[0], prompt.battle.figures
        who, whom = figures[first.figure].label, figures[first.target].label
        if not isinstance(prompt, DeclareShots):
            return f"Setting {who} against {whom} gives the best odds over the whole brawl."
        chance = percent(prompt.chance(first.figure, first.target))
        return f"{whom} is the best prize that {who} can see, with {chance} to put it out."
    offer = next((each for each in prompt.offers() if each.answer == answer), None)
    if offer is None:
        return "The proposed formation will serve."
    if isinstance(prompt, HitOrRun):
        if offer.figure:
            return f"{offer.label}, since the ground gained is worth more than the hit."
        return "The hit is worth more than any ground that a run would gain."
    return f"{offer.label}, for the best odds: {offer.note}."


def _deed(prompt: OpenMoving, walk: PlannedMove, temper: Temper) -> tuple[int, str]:
    """What a move is for, and how much that is worth telling."""
    battle, me = prompt.battle, walk.figure
    if target := charge_target(walk.order):
        return 4, f"{me.label} charges {battle.figures[target].label} while the odds are best"
    outlook = Outlook(battle, me, temper, prompt.pace(me).allowance)
    safer = outlook.danger(walk.end) < outlook.danger(me.at)
    purpose = outlook.errand.purpose
    if purpose != "escape" and (mark := outlook.shot(walk.end)[1]):
        where = "safer ground with a shot" if safer else "an open line"
        return 3, f"{me.label} moves to {where} at {mark.label}"
    if safer and purpose != "escape":
        how = "takes cover" if battle.terrain.cover.contains(walk.end) else "draws out of danger"
        return 1, f"{me.label} {how}"
    return 2 * (purpose != "fight"), f"{me.label} {_ERRANDS[purpose]}"
