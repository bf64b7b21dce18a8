"""What may be seen of a fight at one moment: which dice have landed, and which results show."""

from typing import NamedTuple

from skirmish.ui.battle.animation.timing import DICE_DOWN, IMPACT, between_moments
from skirmish.ui.battle.fights.attempts import Attempt
from skirmish.ui.battle.fights.grouping import Fight

_TUMBLE = 0.3  # the longest share of an animation that one die takes


class Moment(NamedTuple):
    """How far the showing of a fight has got."""

    fight: Fight
    progress: float = 1
    thrown: bool = True  # false while its dice wait for the player

    def stage_of(self, attempt: Attempt, number: int) -> int | None:
        """How many rolls land before one of an attempt's, or None if it has been shown before."""
        old = sum(line < self.fight.first_new_line for _, line in attempt.throws)
        if number < old:
            return None
        return attempt.follows + (0 if attempt.is_contest else number - old)

    def landed(self, stage: int | None) -> float:
        """How far the dice of a stage have tumbled: 0 before they are thrown, 1 once they lie."""
        if stage is None:
            return 1
        stages = (self.stage_of(it, len(it.throws) - 1) or 0 for it in self.fight.attempts)
        length = min(_TUMBLE, DICE_DOWN / (1 + max(stage, *stages)))
        return between_moments(self.progress, stage * length, (stage + 1) * length)

    def shows(self, attempt: Attempt) -> bool:
        """Whether an attempt may be seen. One that follows from another would give that away."""
        first = next((each for each in self.fight.attempts if not each.follows), None)
        return not attempt.follows or not first or self.landed(self.stage_of(first, 0)) == 1

    def shows_result(self, attempt: Attempt) -> bool:
        shown_before = attempt.lines[-1] < self.fight.first_new_line
        return attempt.finished and (shown_before or self.progress >= IMPACT)
