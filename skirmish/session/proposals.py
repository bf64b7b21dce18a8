"""The answers that are proposed to a person."""

from typing import Any

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer, Targets
from skirmish.engine.prompts import Decision, Targeting
from skirmish.games import bots_for


def proposed_targets(prompt: Targeting, mind: Mind) -> Targets:
    """The veteran's targets, or the prompt's own proposal in a game that has no veteran."""
    veteran = bots_for(prompt.battle.game).get("veteran")
    answer = veteran().propose(prompt, mind) if veteran else None
    return answer if isinstance(answer, Targets) else prompt.proposal()


def proposed_answer(prompt: Decision[Any], mind: Mind) -> Answer:
    """The answer that the big button gives, if the person changes nothing."""
    return proposed_targets(prompt, mind) if isinstance(prompt, Targeting) else prompt.proposal()
