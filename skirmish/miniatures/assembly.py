"""Puts a kit's parts together in a pose."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from skirmish.miniatures import data
from skirmish.miniatures.kit import Kit
from skirmish.miniatures.parts import SLOTS, Part, Pose
from skirmish.miniatures.person import Points, pose_person
from skirmish.miniatures.render.mesh import MIRROR, Mesh, Transform, moved, transform
from skirmish.miniatures.render.shapes import build

_ON_ITS_BACK = transform(turn=(90, 0, 0), scale=0.86)
_DETAILS = (20, 40, 80, 160, 320)


def assemble(kit: Kit, pose: Pose, pixels_per_inch: float) -> list[Mesh]:
    """The kit's meshes, at the size for `kit.base`, smooth enough for so many pixels an inch."""
    parts = kit.parts
    if "stand" in parts:
        return _stand(kit, parts["stand"], pose, pixels_per_inch)
    if not parts["body"].build:
        return _jointed(parts["body"], pose, pixels_per_inch)
    if "mount" in parts:
        return _rider(parts, pose, pixels_per_inch)
    return _person(parts, pose, pixels_per_inch)


def detail_for(pixels_per_inch: float) -> float:
    """The nearest of a few levels of detail, so that near sizes share their meshes."""
    return next((level for level in _DETAILS if pixels_per_inch < 1.4 * level), _DETAILS[-1])


@lru_cache(maxsize=160)
def meshes_of(part: Part, point: str, detail: float, conditions: tuple[str, ...]) -> list[Mesh]:
    """The solids that a part has on one point."""
    return build(part.on[point], detail, data.read("shapes"), conditions)


def _person(parts: Mapping[str, Part], pose: Pose, detail: float) -> list[Mesh]:
    meshes = _dressed(parts, pose_person(parts, pose), detail, (pose, "on foot"))
    if pose == "fallen":
        return _on_the_ground(moved(meshes, transform(turn=(0, 0, 55)) @ _ON_ITS_BACK))
    return meshes


def _rider(parts: Mapping[str, Part], pose: Pose, detail: float) -> list[Mesh]:
    mount, body = parts["mount"], parts["body"]
    assert mount.saddle
    scale = mount.saddle.get("scale", 1) / body.base
    steed = _jointed(mount, pose, detail, "ridden")
    if pose == "fallen":
        beside = transform((0.36 * mount.base, 0, 0), (0, 0, -65), scale * 0.9)
        aside = transform((-0.12 * mount.base, 0, 0))
        return moved(steed, aside) + moved(_person(parts, pose, detail), beside)
    rider = _dressed(parts, pose_person(parts, pose, mount.saddle), detail, (pose, "mounted"))
    seat = _joint(mount, "body", pose) @ transform(mount.saddle["at"], scale=scale)
    return steed + moved(rider, seat)


def _stand(kit: Kit, stand: Part, pose: Pose, detail: float) -> list[Mesh]:
    meshes = _jointed(stand, pose, detail) if stand.on else []
    members: dict[Kit, list[Mesh]] = {}
    # A whole stand that lay down would be one heap, so only every other figure is left.
    for number, place in enumerate(stand.places[:: 2 if pose == "fallen" else 1]):
        member = replace(kit, stand="").changed({s: place[s] for s in SLOTS if s in place})
        scale = place["base"] / member.base
        if member not in members:
            members[member] = assemble(member, pose, detail * scale)
        turn = place.get("turn", 0) + (pose == "fallen") * 50 * number
        meshes += moved(members[member], transform((*place["at"], 0), (0, 0, turn), scale))
    return meshes


def _dressed(
    parts: Mapping[str, Part], points: Points, detail: float, conditions: tuple[str, ...]
) -> list[Mesh]:
    """The solids of a person's parts on its points, without those that a later part covers."""
    meshes: list[Mesh] = []
    covered: set[str] = set()
    detail = detail_for(detail * float(np.linalg.norm(points["head"][0][:3, 0])))
    for slot, part in reversed(list(parts.items())):
        if slot == "mount":
            continue
        for point in part.on:
            if point not in covered:
                for place in points[slot if point == "grip" else point]:
                    meshes += moved(meshes_of(part, point, detail, conditions), place)
        covered.update(part.covers)
    return meshes


def _jointed(part: Part, pose: Pose, detail: float, *conditions: str) -> list[Mesh]:
    """A beast, vehicle or war machine, with each of its joints turned for the pose."""
    meshes: list[Mesh] = []
    body = _joint(part, "body", pose)
    for point in part.on:
        shape = meshes_of(part, point, detail_for(detail), (pose, *conditions))
        if point != "body":
            shape = moved(shape, _joint(part, point, pose))
            if part.joints[point].get("mirror"):
                shape += moved(shape, MIRROR)
        meshes += moved(shape, body)
    return _on_the_ground(meshes) if pose == "fallen" else meshes


def _joint(part: Part, name: str, pose: Pose) -> Transform:
    """How a joint's solids move from where they are modeled, within the body."""
    joint = part.joints.get(name, {})
    pivot = np.array(joint.get("at", (0, 0, 0)))
    own = transform(pivot, joint.get(pose, (0, 0, 0))) @ transform(-pivot)
    return _joint(part, joint["parent"], pose) @ own if "parent" in joint else own


def _on_the_ground(meshes: list[Mesh]) -> list[Mesh]:
    """The meshes centered on the base, and lowered until their bulk rests on the ground."""
    points = np.concatenate([mesh.points for mesh in meshes])
    low, high = np.percentile(points, (4, 96), axis=0)
    x, y, _ = (low + high) / 2
    return moved(meshes, transform((-x, -y, 0.02 - low[2])))
