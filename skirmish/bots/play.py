"""Putting a match's prompts to bots."""

from collections.abc import Sequence
from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision
from skirmish.errors import Refusal


def take_turn(match: Match, prompt: Decision[Any], bot: Bot, seed: int) -> str:
    """Have a bot answer the match's prompt.

    An illegal answer is replaced by the proposal, and the complaint is returned.
    """
    if prompt.people_only:
        match.answer(prompt.proposal())
        return ""
    try:
        match.answer(bot.decide(prompt, Mind(match, seed)))
    except Refusal as refusal:
        match.answer(prompt.proposal())
        return f"{type(bot).__name__} gave an illegal answer: {refusal}"
    return ""


def play_out(match: Match, bots: Sequence[Bot], seed: int) -> list[str]:
    """Play to the end, with a bot for each side. Returns the complaints about their answers."""
    complaints = []
    while isinstance(prompt := match.prompt, Decision):
        if complaint := take_turn(match, prompt, bots[prompt.side], seed):
            complaints.append(complaint)
    return complaints
