"""Which badges a figure shows, and where on its base each goes."""

import math
from functools import lru_cache
from typing import Any

from pygame import Surface
from pygame.math import clamp

from skirmish.geometry.points import Point
from skirmish.tabletop.figures import ACTIVATED, FACE_DOWN, Figure
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.ui.art.figures import badges
from skirmish.ui.art.figures.filters import Blit
from skirmish.ui.art.figures.rims import Rim
from skirmish.ui.board.figures.display import Display
from skirmish.ui.board.figures.neighbors import Surroundings

# All in interface units.
_SMALLEST, _LARGEST = 10, 24  # across a badge
_SMALLEST_ACTIVATED = 12
_MIN_FOR_WARNINGS, _MIN_FOR_ALL = 12, 21  # across a base
_BLOCK_PLACES = (135, 45, 225, -45)  # the corners, since any edge may be the front
_WARNINGS = ("routing", "inactive")
_IMPLIED = {"dismayed": "shaken", "attacked": "moved"}  # a mark, and one that it leaves unshown


def badge_blits(
    figure: Figure[Any], around: Surroundings, rim: Rim, display: Display
) -> list[Blit]:
    """A figure's contacts, number, wounds and marks. A small base shows only the most urgent."""
    across, inch = display.size(figure) / display.unit, display.view.scale / display.unit
    if across < _MIN_FOR_WARNINGS:
        return []
    size = _badge_size(across, inch, display.unit)
    hurt = figure.wounds < figure.max_wounds and not figure.is_face_down
    signs = [badges.wounds(figure.wounds, size)] if hurt else []
    marks = _shown_marks(figure) if figure.marks else []
    if figure.height:
        signs.append(badges.height(f"{round(figure.height * display.height_factor, 1):g}", size))
    if min(across, inch) < _MIN_FOR_ALL:
        marks = [each for each in marks if each in _WARNINGS or _is_free(figure)]
    elif (digits := figure.public_label.removeprefix(figure.profile.name).strip()).isdecimal():
        signs.insert(0, badges.number(digits, rim, size))
    signs += [badges.mark(each, _mark_size(each, size, display.unit)) for each in marks]
    blits = [_centered(badges.contact(size), display.view.pixel(at)) for at in around.contacts]
    places = _BLOCK_PLACES if display.grid else around.badge_places
    for sign, degrees in zip(signs, places, strict=False):
        blits.append(_centered(sign, _on_rim(figure, display, degrees, size * 0.45)))
    return blits


def front_blit(figure: Figure[Any], facing: float, display: Display) -> Blit | None:
    """The arrowhead on a base's front edge. A base that is too small has none."""
    is_round = display.base(figure).is_round
    across, inch = display.size(figure) / display.unit, display.view.scale / display.unit
    if across < (_MIN_FOR_ALL if is_round else _MIN_FOR_WARNINGS):
        return None
    degrees = math.degrees(display.view.angle(facing if is_round else figure.facing))
    size = round(_badge_size(across, inch, display.unit) * (0.85 if is_round else 1.2))
    at = _on_rim(figure, display, degrees, size * (0.3 if is_round else 0.05))
    return _centered(badges.front(round(degrees / 5) * 5 % 360, size), at)


@lru_cache(maxsize=16)
def _badge_size(across: float, inch: float, unit: float) -> int:
    """The pixels across a badge. Those of a large base are little larger than any other."""
    return round(unit * clamp(5 + min(across, 1.3 * inch) * 0.2, _SMALLEST, _LARGEST))


def _mark_size(mark: str, usual: int, unit: float) -> int:
    """The pixels across a mark's badge. Players look for activated pieces on the whole table."""
    return max(usual, round(_SMALLEST_ACTIVATED * unit)) if mark == ACTIVATED else usual


def _shown_marks(figure: Figure[Any]) -> list[str]:
    """The marks that get a badge, with the most important first."""
    marks = figure.marks
    hidden = {_IMPLIED.get(each) for each in marks}
    own = sorted(marks - {FACE_DOWN, *badges.MARKS}) if _is_free(figure) else []
    return own + [each for each in badges.MARKS if each in marks and each not in hidden]


def _is_free(figure: Figure[Any]) -> bool:
    """Whether a figure's marks were all put there by the players, who will want to see them."""
    return isinstance(figure.profile, FreeProfile)


def _on_rim(figure: Figure[Any], display: Display, degrees: float, inset: float) -> Point:
    """The pixel that lies `inset` pixels inside a base's edge, in a direction on the screen."""
    base, view, angle = display.base(figure), display.view, math.radians(degrees)
    reach = base.radius
    if not base.is_round:
        turn = angle - view.angle(figure.facing)
        along, across = abs(math.cos(turn)) / base.length, abs(math.sin(turn)) / base.width
        reach = 0.5 / (math.hypot(along, across) if base.shape == "oval" else max(along, across))
        inset *= 1 if base.shape == "oval" else abs(math.cos(turn)) + abs(math.sin(turn))
    (x, y), reach = display.center(figure), reach * view.scale - inset
    return x + reach * math.cos(angle), y + reach * math.sin(angle)


def _centered(sign: Surface, pixel: Point) -> Blit:
    return sign, (round(pixel[0] - sign.width / 2), round(pixel[1] - sign.height / 2))
