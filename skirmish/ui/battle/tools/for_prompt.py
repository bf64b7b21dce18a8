"""Which tool answers which kind of prompt."""

from collections.abc import Callable
from functools import partial

from skirmish.engine.answers import Answer
from skirmish.engine.prompts import Moving, Roll, Targeting
from skirmish.play.sitting import Sitting
from skirmish.ui.battle.tools.aiming import AimTool
from skirmish.ui.battle.tools.choosing import ChoiceTool, DieTool
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.battle.tools.tool import Tool


def tool_for(
    sitting: Sitting, answer: Callable[[Answer], object], dropped: Callable[[], object]
) -> Tool:
    prompt = sitting.prompt
    if prompt is None or sitting.bot_to_play:
        return Tool()
    if isinstance(prompt, Roll):
        return DieTool(prompt, sitting.battle, answer, partial(_next_die, sitting))
    if isinstance(prompt, Moving):
        return MoveTool(prompt, answer, dropped)
    if isinstance(prompt, Targeting):
        return AimTool(prompt, answer)
    # A fleeting offer must not lapse while a die is being read, nor take a redo with it.
    fleeting = prompt.fleeting and not (sitting.can_redo or prompt.side in sitting.real_dice)
    return ChoiceTool(prompt, answer, fleeting=fleeting, numbered=not sitting.real_dice)


def _next_die(sitting: Sitting, roll: Roll) -> int:
    """The die that the program would have rolled, so that undoing buys no new one."""
    dice = sitting.match.dice
    assert dice, "a sitting always has dice"
    return dice(sitting.record.dice_rolled(), roll.faces)
