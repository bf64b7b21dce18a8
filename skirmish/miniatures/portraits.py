"""Draws a kit to fill a square: as a portrait, or as it turns on its base."""

from functools import lru_cache, partial
from typing import Literal

import numpy as np
from PIL import Image

from skirmish.miniatures.assembly import assemble, detail_for
from skirmish.miniatures.colors import ArmyColors
from skirmish.miniatures.drawing import best_facing
from skirmish.miniatures.kit import Kit
from skirmish.miniatures.palette import paint_of
from skirmish.miniatures.parts import Pose
from skirmish.miniatures.person import pose_person
from skirmish.miniatures.render.mesh import moved, transform
from skirmish.miniatures.render.model import Model
from skirmish.miniatures.render.picture import View, bounds, render
from skirmish.miniatures.render.shapes import Shape, build

BaseShape = Literal["round", "square"]
Framing = Literal["whole", "body", "bust", "head"]

_VIEW = View.tilted(14)
_BASE_HEIGHT = 0.09  # inches
_HEAD_ROOM = {"bust": 0.33, "head": 0.44}  # inches above the middle of a human's head


def portrait(
    kit: Kit,
    colors: ArmyColors,
    size: int,
    *,
    framing: Framing = "whole",
    base: BaseShape | None = None,
    facing: float | None = None,
) -> Image.Image:
    """A figure as large as fits a square that is `size` pixels across, with any `base`.

    The `framing` "body" cuts off a long weapon. A bust or a head is of one figure of a stand, on
    foot, and shows all of a beast or vehicle.
    """
    if framing in ("bust", "head"):
        kit = kit.changed({"stand": "", "mount": ""})
        if kit.is_person_on_foot:
            return _close_up(kit, colors, size, framing)
    facing = best_facing(kit) if facing is None else facing
    model = _model(kit, colors, "standing", base, detail_for(size / (1.5 * kit.base)))
    framed = model
    if framing == "body":
        framed = _model(
            kit.changed({"right_hand": "", "left_hand": ""}), colors, "standing", base, 0
        )
    left, top, right, bottom = bounds(framed, facing, _VIEW)
    span = max(right - left, bottom - top) * 1.03 + 4 * (bottom - top) / size  # with its outline
    return _framed(model, facing, size, ((left + right) / 2, (top + bottom) / 2), span)


def turned(
    kit: Kit, colors: ArmyColors, size: int, *, facing: float, pose: Pose, base: BaseShape
) -> Image.Image:
    """A figure on its base, in a square that holds it at the same scale for every facing."""
    model = _model(kit, colors, pose, base, detail_for(size / (1.5 * kit.base)))
    x, y, z = model.points
    radii, heights = np.hypot(x, y), z * _VIEW.height
    top, bottom = -(heights + radii * _VIEW.ground).max(), (radii * _VIEW.ground - heights).max()
    span = max(2 * radii.max(), bottom - top, 1.6 * kit.base**0.5) * 1.04
    return _framed(model, facing, size, (0, bottom - span * 0.48), span)


def _close_up(kit: Kit, colors: ArmyColors, size: int, framing: Framing) -> Image.Image:
    head = pose_person(kit.parts, "standing")["head"][0]
    scale, (_, ahead, height) = float(np.linalg.norm(head[:3, 0])), head[:3, 3]
    top = ahead * _VIEW.ground - (height + _HEAD_ROOM[framing] * scale) * _VIEW.height
    span = scale * (0.74 if framing == "head" else 0.9)
    model = _model(kit, colors, "standing", None, detail_for(size / span))
    facing = best_facing(kit)
    return _framed(model, facing, size, (ahead * np.sin(np.radians(facing)), top + span / 2), span)


def _framed(
    model: Model, facing: float, size: int, center: tuple[float, float], span: float
) -> Image.Image:
    """The part of a model's picture that is `span` inches across, round a center in inches."""
    scale = size / float(span)
    picture = render(model, scale, facing, _VIEW, shadow=False)
    left, top = (round(picture.origin[n] + center[n] * scale - size / 2) for n in (0, 1))
    return Image.fromarray(picture.pixels).crop((left, top, left + size, top + size))


@lru_cache(maxsize=3)
def _model(
    kit: Kit, colors: ArmyColors, pose: Pose, base: BaseShape | None, detail: float
) -> Model:
    meshes = assemble(kit, pose, detail)
    if base:
        meshes = moved(meshes, transform((0, 0, _BASE_HEIGHT)))
        meshes += build(_base(base, kit.base), 2 * detail, {})
    return Model.of(meshes, partial(paint_of, kit, colors))


def _base(shape: BaseShape, width: float) -> Shape:
    """A base with a sloping rim, and turf on top."""
    # The width at the bottom and at the top, the height, and the paint.
    rim = (width, width - 0.07, _BASE_HEIGHT - 0.01, "rim")
    layers = (rim, (width - 0.09, width - 0.11, _BASE_HEIGHT, "turf"))
    if shape == "square":
        return [
            {
                "box": [low, low, tall],
                "top": [high / low] * 2,
                "at": [0, 0, tall / 2],
                "paint": paint,
            }
            for low, high, tall, paint in layers
        ]
    return [
        {"tube": [[0, 0, 0, low / 2], [0, 0, tall, high / 2]], "ends": "flat", "paint": paint}
        for low, high, tall, paint in layers
    ]
