"""A bot's turn as a request and a reply, so that it can think in another thread or process."""

from dataclasses import dataclass

from pydantic import ValidationError

from skirmish.bots.bot import Mind
from skirmish.bots.play import ask_bot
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
    version: int  # of the session; it shows whether the reply has come too late
    step_start: State | None = None  # the battle as the step began, if that was before the position


@dataclass(frozen=True, slots=True)
class BotReply:
    """A bot's answer to a request, with any complaint about the bot to show the player."""

    version: int
    answer: Answer | None  # None takes the proposal
    complaint: str = ""


def think(request: BotRequest) -> BotReply:
    """Ask the bot, on a copy of the battle. Whatever the bot does, this returns."""
    scenario = request.scenario
    match = Match(game_named(scenario.rules), scenario, None, position=request.position)
    mind = Mind(match, request.seed, request.earlier, request.step_start)
    return consult(request.bot, match, mind, request.version)


def consult(name: str, match: Match, mind: Mind, version: int) -> BotReply:
    """Ask a bot for an answer that is legal and can be saved, without playing it."""
    prompt, accepted = match.prompt, list[Answer]()
    if not isinstance(prompt, Decision):
        return BotReply(version, None)

    def accept(answer: Answer) -> None:
        try:
            answer = as_saved(answer)
        except ValidationError:
            raise Refusal("a value has the wrong type") from None
        prompt.check(answer)
        accepted.append(answer)

    try:
        complaint = ask_bot(bot_named(match.game, name), name, prompt, mind, accept)
    except (Exception, SystemExit) as error:  # a player's own code can raise anything
        return BotReply(version, None, f"{name} failed: {type(error).__name__}: {error}")
    return BotReply(version, accepted[0], complaint)
