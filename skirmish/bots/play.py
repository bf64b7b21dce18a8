"""Having bots answer a match's prompts."""

from collections.abc import Callable, Sequence
from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.engine.answers import Answer
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision
from skirmish.errors import Refusal


def ask_bot(
    bot: Bot, name: str, prompt: Decision[Any], mind: Mind, accept: Callable[[Answer], None]
) -> str:
    """Pass a bot's answer to `accept`, which raises a `Refusal` if the answer is illegal.

    The prompt's proposal then takes its place, and a complaint is returned.
    """
    try:
        answer = prompt.proposal() if prompt.people_only else bot.decide(prompt, mind)
        if not isinstance(answer, Answer):
            raise Refusal(f"{type(answer).__name__} is not a kind of answer")
        accept(answer)
    except Refusal as refusal:
        accept(prompt.proposal())
        return f"{name} gave an illegal answer: {refusal}"
    return ""


def take_turn(match: Match, prompt: Decision[Any], bot: Bot, seed: int) -> str:
    """Have a bot answer the match's prompt. Returns a complaint if its answer was illegal."""
    return ask_bot(bot, type(bot).__name__, prompt, Mind(match, seed), match.answer)


def play_out(match: Match, bots: Sequence[Bot], seed: int) -> list[str]:
    """Play to the end, with a bot for each side. Returns the complaints about their answers."""
    complaints = []
    while isinstance(prompt := match.prompt, Decision):
        if complaint := take_turn(match, prompt, bots[prompt.side], seed):
            complaints.append(complaint)
    return complaints
