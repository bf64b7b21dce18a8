"""What the strongest bot would have done in place of a sequence of a player's decisions."""

from typing import NamedTuple

from skirmish.bots.bot import Mind
from skirmish.bots.play import take_turn
from skirmish.coach.hint import Hint, adviser_for, hint_from
from skirmish.coach.history import DecisionSequence
from skirmish.coach.review.rollouts import Rollouts
from skirmish.coach.script import Script, ScriptedAnswer
from skirmish.coach.sketch import Sketch, joined, labels_of
from skirmish.engine.answers import Done
from skirmish.engine.prompts import Decision, Moving


class Alternative(NamedTuple):
    script: Script  # to the end of the phase, with the player's own later answers
    sketch: Sketch
    hint: Hint  # for its first answer


def alternative_to(rollouts: Rollouts, played: DecisionSequence) -> Alternative | None:
    """The adviser's way to play a sequence, or None if it would have done the same."""
    script, hints = _advice(rollouts, played)
    sketch = joined([hint.sketch for hint in hints])
    both_held = played.sketch.idle and not (played.sketch.actors or sketch.actors)
    if script == played.script or both_held:
        return None
    if not (played.later and script[-1].answer == Done()):
        return Alternative(script + played.later, sketch, hints[0])
    # The adviser holds only this sequence's figures, so the side's later moves are still made.
    active = {each.id for each in sketch.actors}
    held = {each.id for each in played.sketch.actors} - active
    sketch = sketch._replace(idle=tuple(each for each in played.first.figures if each.id in held))
    hint = hints[0] if active else Hint(None, f"Leave {labels_of(sketch.idle)} in place.", sketch)
    return Alternative((*script[:-1], *played.later, script[-1]), sketch, hint)


def _advice(rollouts: Rollouts, played: DecisionSequence) -> tuple[Script, list[Hint]]:
    """The adviser's answers for the figures that the player moved or held, and their hints."""
    match, seed = rollouts.match_at(played.first.position), played.first.action
    script, hints = list[ScriptedAnswer](), list[Hint]()
    left = [
        each.id for each in (*(move.figure for move in played.sketch.moves), *played.sketch.idle)
    ]
    while isinstance(prompt := match.prompt, Decision):
        is_own, may_move = prompt.side == rollouts.side, left and isinstance(prompt, Moving)
        is_over = not may_move and (not is_own or (played.later and script))
        if is_over or (match.battle.turn, match.battle.phase) != played.first.scripted.when:
            break
        if is_own:
            mind = Mind(match, seed)
            mind.focus = tuple(left)
            hints.append(hint := hint_from(adviser_for(match.game), match, mind))
            script.append(ScriptedAnswer.of(prompt, answer := hint.answer or Done(), mind))
            if answer == Done():
                break
            match.answer(answer)
            left = [each for each in left if all(each != actor.id for actor in hint.sketch.actors)]
        else:
            take_turn(match, prompt, rollouts.bot, seed)
        rollouts.finish_rolls(match, seed)
    return tuple(script), hints
