"""What a veteran would have done in place of a sequence of a player's decisions."""

import math
from typing import NamedTuple

from skirmish.bots.bot import Mind
from skirmish.bots.play import take_turn
from skirmish.coach.hint import Hint, hint_from
from skirmish.coach.history import DecisionSequence, Orders, PastDecision
from skirmish.coach.review.rollouts import Rollouts
from skirmish.coach.script import ScriptedAnswer
from skirmish.coach.sketch import Sketch, joined, labels_of
from skirmish.engine.answers import Done
from skirmish.engine.prompts import Decision, Moving
from skirmish.games import bot_named

_MAX_FIGURES_SHOWN = 3
_OTHER_TARGET = 6  # the inches between two moves that differ as much as two targets do
_MIN_DIFFERENCE = 0.5  # inches
_WEAKER_BOTS = ("passive", "recruit")


class Alternative(NamedTuple):
    """A veteran's way to play a sequence. The sketches have the few figures that differ most."""

    orders: Orders
    played: Sketch
    better: Sketch  # of a deployment, it has every figure that moves
    figure: str  # the id of the one that differs most
    hint: Hint  # for that figure


def alternative_to(rollouts: Rollouts, played: DecisionSequence, enemy: str) -> Alternative | None:
    """The veteran's way against the player `enemy`, or None if it is much like the one played."""
    orders, hints = veteran_orders(rollouts, played.first, enemy)
    whole = joined([each.sketch for each in hints])
    if not (ids := _most_different(played, whole)):
        return None
    own, better = (each.only(ids, played.first.figures) for each in (played.sketch, whole))
    hint = next((each for each in hints if ids[0] in (it.id for it in each.sketch.actors)), None)
    if not hint:
        verb = "Leave {} in place." if own.moves else "Make no attack with {}."
        hint = Hint(None, verb.format(labels_of(better.idle)), better)
    elif hint is not hints[0]:  # a later answer may not be legal at the start of the phase
        hint = hint._replace(answer=None, sketch=better)
    # A few figures of a new formation would stand on those of the old one.
    return Alternative(orders, own, better if played.first.turn else whole, ids[0], hint)


def veteran_orders(
    rollouts: Rollouts, first: PastDecision, enemy: str
) -> tuple[Orders, list[Hint]]:
    """Both sides' orders if a veteran plays a phase from a decision on, and the veteran's hints."""
    # The veteran should meet the enemy that the player met, but the general would take too long.
    enemy_bot = bot_named(rollouts.game, enemy) if enemy in _WEAKER_BOTS else rollouts.bot
    match, seed = rollouts.match_at(first.position), first.action
    scripts, hints = (list[ScriptedAnswer](), list[ScriptedAnswer]()), list[Hint]()
    while isinstance(prompt := match.prompt, Decision):
        if (match.battle.turn, match.battle.phase) != first.scripted.when:
            break
        mind = Mind(match, seed)
        if prompt.side == rollouts.side:
            hints.append(hint := hint_from(rollouts.bot, match, mind))
            scripts[prompt.side].append(ScriptedAnswer.of(prompt, hint.answer or Done(), mind))
            match.answer(hint.answer or Done())
        elif isinstance(prompt, Moving):
            answer = enemy_bot.decide(prompt, mind)
            scripts[prompt.side].append(ScriptedAnswer.of(prompt, answer, mind))
            match.answer(answer)
        else:
            take_turn(match, prompt, rollouts.bot, seed)
        rollouts.finish_rolls(match, seed)
    return (tuple(scripts[0]), tuple(scripts[1])), hints


def _most_different(played: DecisionSequence, better: Sketch) -> list[str]:
    """The ids of the figures whose orders differ most between two ways, weighted by their cost."""
    ends = played.sketch.ends, better.ends
    own_targets, other_targets = played.sketch.targets, better.targets
    judged = {each.id for each in (*played.sketch.actors, *played.sketch.idle)}
    differences = {}
    for figure in (each for each in played.first.figures if each.id in judged):
        inches = math.dist(*(each.get(figure.id, figure.at) for each in ends))
        if own_targets.get(figure.id) != other_targets.get(figure.id):
            inches += _OTHER_TARGET
        elif figure.id in own_targets:  # the same attack from another spot is a small difference
            inches = min(inches, _MIN_DIFFERENCE)
        if inches >= _MIN_DIFFERENCE:
            differences[figure.id] = inches * figure.cost
    return sorted(differences, key=lambda each: -differences[each])[:_MAX_FIGURES_SHOWN]
