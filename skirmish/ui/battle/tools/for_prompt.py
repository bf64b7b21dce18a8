"""Choosing the tool that answers a prompt."""

from collections.abc import Callable
from functools import partial

from skirmish.engine.answers import Answer, Targets
from skirmish.engine.prompts import Moving, Roll, Targeting
from skirmish.session.session import Session
from skirmish.ui.battle.tools.aiming import AimTool
from skirmish.ui.battle.tools.choosing import ChoiceTool, DieTool
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.board.tools.tool import Tool


def tool_for(
    session: Session, answer: Callable[[Answer], object], dropped: Callable[[], object]
) -> Tool:
    """The tool for the session's prompt. `dropped` is called after a move made by dragging."""
    prompt = session.prompt
    if prompt is None or not session.person_to_play:
        return Tool()
    if isinstance(prompt, Roll):
        return DieTool(prompt, session.battle, answer, partial(_next_die, session))
    if isinstance(prompt, Moving):
        return MoveTool(prompt, answer, dropped)
    if isinstance(prompt, Targeting) and isinstance(proposal := session.proposal(), Targets):
        return AimTool(prompt, proposal, answer)
    # A timed offer must not expire while a real die is being read, or erase what can be redone.
    timed = prompt.timed and not (session.can_redo or prompt.side in session.real_dice)
    return ChoiceTool(prompt, answer, timed=timed)


def _next_die(session: Session, roll: Roll) -> int:
    """The die that the program would have rolled, so that an undo gives no new roll."""
    dice = session.match.dice
    assert dice, "a session always has dice"
    return dice(session.record.dice_rolled(), roll.faces)
