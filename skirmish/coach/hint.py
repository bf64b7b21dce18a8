"""What the strongest bot would do in a player's place."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.coach.sketch import Sketch, sketch_of
from skirmish.engine.answers import Answer
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision
from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.games import bot_named, bot_or_best
from skirmish.session.session import Session
from skirmish.tabletop.figures import Figure


class Hint(NamedTuple):
    answer: Answer | None  # None if the hint only says what to leave in place
    reason: str
    sketch: Sketch
    mentioned: tuple[Figure[Any], ...] = ()  # enemies that the reason names and the sketch lacks


def adviser_for(game: Ruleset) -> Bot:
    return bot_named(game, bot_or_best(game, "general"))


def hint_for(session: Session) -> Callable[[], Hint]:
    """A function that finds a hint. It uses a copy of the battle, so any thread may call it."""
    real = session.match
    match = Match(real.game, real.scenario, None, position=real.position())
    mind = Mind(match, session.seed, len(real.answers) - len(match.answers), real.step_start)
    return partial(hint_from, adviser_for(real.game), match, mind)


def hint_from(bot: Bot, match: Match, mind: Mind) -> Hint:
    """A bot's advice on the match's prompt."""
    prompt = match.prompt
    if not isinstance(prompt, Decision):
        raise Refusal("There is nothing to decide now")
    if prompt.people_only:
        advice = Advice(prompt.proposal(), "The computer never makes this choice: it is yours.")
    else:
        advice = bot.advise(prompt, mind)
    reason = advice.reason or "It is the soundest of the choices."
    sketch = sketch_of(prompt, advice.answer)
    shown = {each.id for each in (*sketch.charged, *(arrow.target for arrow in sketch.arrows))}
    mentioned = tuple(prompt.battle.figures[each] for each in advice.enemies if each not in shown)
    return Hint(advice.answer, reason, sketch, mentioned)
