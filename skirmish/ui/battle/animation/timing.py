"""The moments of an animation, from 0 at its start to 1 at its end."""

from pygame.math import clamp

DICE_DOWN = 0.42  # the last die has landed
IMPACT = 0.46  # blows and shots land, and results show
FALL = 0.56  # casualties begin to fall, and figures that must give way begin to move


def between_moments(progress: float, start: float, end: float) -> float:
    """How far an animation has got from one moment to another, from 0 to 1."""
    return clamp((progress - start) / (end - start), 0, 1)


def pulse(progress: float, start: float, peak: float, end: float) -> float:
    """A value that rises from 0 to 1 at the `peak`, and falls to 0 again."""
    return min(between_moments(progress, start, peak), 1 - between_moments(progress, peak, end))
