"""A bot's turn as a question and a reply, so that it can think in another thread or process."""

from dataclasses import dataclass

from pydantic import ValidationError

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.games import bot_named, game_named
from skirmish.storage.saves.schema import as_saved


@dataclass(frozen=True, slots=True)
class BotRequest:
    """All that a bot needs, as plain data that shares nothing changeable with the battle."""

    bot: str
    scenario: Scenario
    position: Position
    earlier: int  # how many answers came before the position's own
    seed: int
    version: int  # tells a reply that comes too late
    step_start: State | None = None  # the battle as the step began, if that was before the position


@dataclass(frozen=True, slots=True)
class BotReply:
    version: int
    answer: Answer | None  # None takes the proposal
    complaint: str = ""


def think(question: BotRequest) -> BotReply:
    """Ask the bot, on a copy of the battle. Whatever the bot does, this returns."""
    scenario = question.scenario
    match = Match(game_named(scenario.rules), scenario, None, position=question.position)
    mind = Mind(match, question.seed, question.earlier, question.step_start)
    return consult(question.bot, match, mind, question.version)


def consult(name: str, match: Match, mind: Mind, moment: int) -> BotReply:
    prompt = match.prompt
    if not isinstance(prompt, Decision) or prompt.people_only:
        return BotReply(moment, None)
    try:
        answer = bot_named(match.game, name).decide(prompt, mind)
        if not isinstance(answer, Answer):
            raise Refusal(f"{type(answer).__name__} is not a kind of answer")
        answer = as_saved(answer)
        prompt.check(answer)
    except Refusal as refusal:
        return BotReply(moment, None, f"{name} gave an illegal answer: {refusal}")
    except ValidationError:
        return BotReply(moment, None, f"{name} gave an illegal answer: a value has the wrong type")
    except (Exception, SystemExit) as error:  # a player's own code can raise anything
        return BotReply(moment, None, f"{name} failed: {type(error).__name__}: {error}")
    return BotReply(moment, answer)
