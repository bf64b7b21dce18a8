"""What the strongest bot would do in a player's place."""

from typing import NamedTuple

from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.coach.sketch import Sketch, sketch_of
from skirmish.engine.answers import Answer, Refusal
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.games import bot_named, game_named

ADVISER = "general"


class Hint(NamedTuple):
    answer: Answer
    reason: str
    sketch: Sketch


def hint_at(scenario: Scenario, position: Position, seed: int) -> Hint:
    """It thinks on a copy of the battle, so any thread may call it."""
    match = Match(game_named(scenario.rules), scenario, None, position=position)
    return hint_from(bot_named(match.game, ADVISER), match, seed)


def hint_from(bot: Bot, match: Match, seed: int) -> Hint:
    prompt = match.prompt
    if not isinstance(prompt, Decision):
        raise Refusal("There is nothing to decide now")
    if prompt.people_only:
        advice = Advice(prompt.proposal(), "The computer never makes this choice: it is yours.")
    else:
        advice = bot.advise(prompt, Mind(match, seed))
    reason = advice.reason or "It is the soundest of the choices."
    return Hint(advice.answer, reason, sketch_of(prompt, advice.answer))
