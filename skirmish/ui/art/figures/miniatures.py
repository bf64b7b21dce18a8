"""The pictures of miniatures on the table. Each is drawn once and kept, within a memory limit."""

import math
from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

import pygame
from pygame import Rect, Surface

from skirmish.geometry.picture import Picture as Photo
from skirmish.miniatures import ArmyColors, Kit, Pose

_FACINGS = 16
SOLID = 128  # the least alpha of the miniature itself; its shadow has less

_SIZE_STEP = 1.04  # between the sizes in which miniatures are shown
_MAX_SIZE = 360  # pixels across the base; drawing takes time and memory, so larger is stretched
_SPARE_BYTES = 2_000_000  # for the pictures that are not on the screen


class Subject(NamedTuple):
    """What a picture shows."""

    model: Kit | Photo
    colors: ArmyColors


class Shot(NamedTuple):
    """How a picture shows its subject."""

    pose: Pose
    facing: int  # in steps of a turn divided by _FACINGS, clockwise from the top of the screen
    size: int  # pixels across its base


@dataclass(frozen=True, eq=False)
class Miniature:
    """A finished picture, and the pixel in it at which the miniature stands."""

    shot: Shot
    surface: Surface
    origin: tuple[int, int]
    body: Rect  # the part of the picture that is not just shadow


_by_subject: dict[Subject, WeakValueDictionary[Shot, Miniature]] = {}
_latest: deque[Miniature] = deque()  # a picture lasts while it is here or on the screen


@lru_cache(maxsize=64)
def shown_size(pixels: float) -> int:
    """The nearest of the sizes in which miniatures are shown, so that a zoom needs few."""
    return max(1, round(_SIZE_STEP ** round(math.log(max(1, pixels), _SIZE_STEP))))


def facing_step(angle: float) -> int:
    """The facing of a shot, for an angle in radians clockwise from the screen's right."""
    return round((angle / math.tau + 0.25) * _FACINGS) % _FACINGS


def shot_of(subject: Subject, pose: Pose, facing: int, pixels: float) -> Shot:
    """The shot that shows a subject on a base that is so many pixels across."""
    size = min(shown_size(pixels), _MAX_SIZE)
    if isinstance(subject.model, Photo):  # a cut-out always faces the player
        return Shot("fallen" if pose == "fallen" else "standing", 0, size)
    return Shot(pose, facing, size)


def nearest(subject: Subject, shot: Shot) -> Miniature | None:
    """The kept picture of a subject that is most like a shot, if it has any."""
    kept = _by_subject.get(subject)
    if not kept:
        return None
    return kept.get(shot) or min(kept.values(), key=lambda each: _difference(each.shot, shot))


def draw(subject: Subject, shot: Shot) -> Miniature:
    """Draw a picture. This is slow, and any thread may call it."""
    from skirmish.miniatures import drawing  # slow to import

    (model, colors), (pose, facing, size) = subject, shot
    if isinstance(model, Photo):
        from skirmish.ui.art.figures.cutout import cutout

        picture = cutout(model, size, fallen=pose == "fallen")
    else:
        degrees, scale = facing * 360 / _FACINGS, size / model.base
        picture = drawing.draw(model, colors, pixels_per_inch=scale, facing=degrees, pose=pose)
    pixels = pygame.image.frombuffer(picture.pixels.tobytes(), picture.size, "RGBA")
    surface = pixels.convert(Surface((1, 1), pygame.SRCALPHA))  # the screen's byte order is quicker
    return Miniature(shot, surface, picture.origin, surface.get_bounding_rect(SOLID))


def keep(subject: Subject, miniature: Miniature) -> None:
    """Keep a picture, and forget the oldest that are not on the screen."""
    _latest.append(miniature)
    spare = _SPARE_BYTES - sum(_bytes_of(each) for each in _latest)
    while spare < 0 and len(_latest) > 1:
        spare += _bytes_of(_latest.popleft())
    for unused in [each for each, kept in _by_subject.items() if not kept]:
        del _by_subject[unused]
    _by_subject.setdefault(subject, WeakValueDictionary())[miniature.shot] = miniature


def forget_all() -> None:
    _latest.clear()
    _by_subject.clear()


def _bytes_of(miniature: Miniature) -> int:
    return miniature.surface.get_pitch() * miniature.surface.height + 1000


def _difference(one: Shot, other: Shot) -> float:
    """How badly one shot stands in for another. A wrong size can be scaled, so it counts least."""
    turn = abs((one.facing - other.facing + _FACINGS // 2) % _FACINGS - _FACINGS // 2)
    pose = (one.pose != other.pose) + 10 * ((one.pose == "fallen") != (other.pose == "fallen"))
    return 2 * pose + turn + abs(math.log2(one.size / other.size))
