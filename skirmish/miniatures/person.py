"""Poses a person-shaped body: finds where each of its named points is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skirmish.miniatures import data
from skirmish.miniatures.parts import Part, Pose
from skirmish.miniatures.render.mesh import MIRROR, Transform, transform

Vector = NDArray[np.float64]
Points = dict[str, list[Transform]]  # a point of the limbs is there twice, right then left

# A human's measures, to which all parts are modeled.
_LIMB = 0.2  # the length at which each half of an arm or leg is modeled
_HALF_LEG = 0.225
_HALF_ARM = 0.185
_ANKLE = 0.06
_HIP = (0.095, 0, 0)
_SHOULDER = (0.205, 0, 0.33)
_HEAD = (0, 0.015, 0.545)
_LOOK_UP = 9  # degrees, so that the face shows from above


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """A body's proportions, as multiples of a human's."""

    size: float = 1
    torso: Sequence[float] = (1, 1, 1)
    legs: float = 1
    arms: float = 1
    limbs: float = 1  # their thickness
    head: float = 1
    held: float = 1  # the size of what it holds
    stoop: float = 0  # degrees
    neck: Sequence[float] = (0, 0, 0)  # inches by which the head is moved


def pose_person(
    parts: Mapping[str, Part], pose: Pose, saddle: Mapping[str, Any] | None = None
) -> Points:
    """The points of a body that holds these parts. With a saddle, its hips are at the origin."""
    build = Build(**parts["body"].build or {})
    holds = _holds(parts, pose)
    stance = data.read("poses")["stances"][pose]
    twist = sum(side * hold.get("twist", 0) for side, hold in zip((1, -1), holds, strict=True))
    lean = build.stoop * (pose != "fallen") + stance["lean"]
    height = 0 if saddle else _ANKLE + 2 * _HALF_LEG * build.legs * stance["height"]
    hips = transform((0, 0, height), (-0.6 * lean, 0, twist * 0.4), build.torso)
    chest = transform((0, 0, height), (-lean, 0, 0)) @ transform(turn=(0, 0, twist))
    torso = chest @ transform(scale=build.torso)
    head_at = _at(torso, _HEAD) + build.neck + (0, 0, 0.12 * (build.head - 1))
    head = transform(head_at, (_LOOK_UP, 0, stance.get("look", 0)), build.head)
    points: Points = {"hips": [hips], "torso": [torso], "head": [head], "hair": [head]}

    for side, hand, hold, foot in zip(
        (np.eye(4), MIRROR), ("right_hand", "left_hand"), holds, stance["feet"], strict=True
    ):
        # Each limb is worked out as a right one, and the left is mirrored back.
        ankle = saddle["foot"] if saddle else _ankle(build, foot)
        limbs = _arm(build, side @ torso @ side, hold) | _leg(build, side @ hips @ side, ankle)
        limbs[hand] = limbs.pop("held")
        for name, place in limbs.items():
            points.setdefault(name, []).append(side @ place)
    size = transform(scale=build.size)
    return {name: [size @ place for place in places] for name, places in points.items()}


def _holds(parts: Mapping[str, Part], pose: Pose) -> list[dict[str, Any]]:
    """How the right and the left hand are held. Only one strikes, and a free one helps it."""
    grips = data.read("poses")["grips"]
    held = [parts.get("right_hand"), parts.get("left_hand")]
    own = [grips[part.grip if part else "empty"] for part in held]
    if pose == "fallen":
        return [grips["empty"]["fallen"] | grip.get("fallen", {}) for grip in own]
    armed = [part is not None and "striking" in grip for part, grip in zip(held, own, strict=True)]
    lead = int(armed[1] and not armed[0])
    holds = [grip["standing"] | {"twist": 0} for grip in own]
    holds[lead] = own[lead].get(pose, own[lead]["standing"])
    if held[1 - lead] is None and "other" in holds[lead]:
        x, y, z = holds[lead]["other"]
        holds[1 - lead] = {"hand": (-x, y, z)}
    return holds


def _arm(build: Build, torso: Transform, hold: Mapping[str, Any]) -> dict[str, Transform]:
    shoulder = _at(torso, _SHOULDER)
    reach = (build.torso[0], (build.arms + build.torso[1]) / 2, build.arms)
    hand = _at(torso, (0, 0, _SHOULDER[2])) + np.multiply(hold["hand"], reach)
    elbow = _bend(shoulder, hand, _HALF_ARM * build.arms, toward=(0.7, -0.6, -0.6))
    turned = transform(hand, hold.get("turn", (0, 0, 0)))
    return {
        "shoulder": torso @ transform(_SHOULDER, scale=np.divide(build.limbs, build.torso)),
        "upper_arm": _limb(shoulder, elbow, build.limbs),
        "forearm": _limb(elbow, hand, build.limbs),
        "hand": _limb(hand, hand + _unit(hand - elbow) * _LIMB * build.limbs, build.limbs),
        "held": turned @ transform(turn=(0, 0, hold.get("spin", 0)), scale=build.held),
    }


def _ankle(build: Build, foot: Sequence[float]) -> tuple[float, float, float]:
    return foot[0] * (1 + build.torso[0]) / 2, foot[1] * build.legs, _ANKLE * build.limbs


def _leg(build: Build, hips: Transform, ankle: Sequence[float]) -> dict[str, Transform]:
    hip, end = _at(hips, _HIP), np.array(ankle, float)
    knee = _bend(hip, end, _HALF_LEG * build.legs, toward=(0.45, 1, 0.1))
    return {
        "thigh": _limb(hip, knee, build.limbs),
        "shin": _limb(knee, end, build.limbs),
        "foot": transform(end, (0, 0, -18), build.limbs),
    }


def _bend(start: Vector, end: Vector, half: float, toward: ArrayLike) -> Vector:
    """The elbow or knee between two ends. A limb that cannot reach stretches."""
    along = _unit(end - start)
    outward = _unit(toward - along * np.dot(toward, along))
    slack = half**2 - math.dist(start, end) ** 2 / 4
    return (start + end) / 2 + outward * math.sqrt(max(slack, 0))


def _limb(start: Vector, end: Vector, thickness: float) -> Transform:
    """The transform that lays a limb, modeled as hanging straight down, between two joints."""
    up = _unit(start - end)
    right = _unit(np.array([1, 0.01, 0]) - up * (up[0] + 0.01 * up[1]))
    result = np.eye(4)
    result[:3] = np.column_stack(
        [right * thickness, np.cross(up, right) * thickness, (start - end) / _LIMB, start]
    )
    return result


def _at(place: Transform, point: Sequence[float]) -> Vector:
    return place[:3, :3] @ point + place[:3, 3]


def _unit(vector: Vector) -> Vector:
    return vector / math.hypot(*vector)
