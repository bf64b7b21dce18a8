"""Turns lists of solids, as TOML files write them, into meshes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from skirmish.miniatures.render import rough_solids, solids
from skirmish.miniatures.render.mesh import MIRROR, Mesh, joined, moved, transform

Entry = Mapping[str, Any]
Shape = Sequence[Entry]

_CURVED: dict[str, Callable[..., Mesh]] = {
    "ball": solids.ball,
    "tube": solids.tube,
    "lathe": solids.lathe,
    "cloth": solids.cloth,
}
_FLAT: dict[str, Callable[..., Mesh]] = {
    "box": solids.box,
    "blade": solids.blade,
    "prism": solids.prism,
}
_ROUGH: dict[str, Callable[..., rough_solids.Shades]] = {
    "stone": rough_solids.stone,
    "foliage": rough_solids.foliage,
    "blocks": rough_solids.blocks,
}
_PLACING = ("at", "turn", "scale")
_COMMON = {*_PLACING, "paint", "mirror", "ring", "row", "when"}


def build(
    shape: Shape, detail: float, shared: Mapping[str, Shape], conditions: Collection[str] = ()
) -> list[Mesh]:
    """A shape's meshes, one for each paint.

    An entry may `use` one of the `shared` shapes. One with a `when` is left out unless it names
    one of the `conditions`.
    """
    by_paint = defaultdict(list)
    for entry in shape:
        if "when" in entry and not any(each in conditions for each in entry["when"]):
            continue
        own_detail = detail * np.max(entry.get("scale", 1))
        if "use" in entry:
            meshes = build(shared[entry["use"]], own_detail, shared, conditions)
        else:
            meshes = _solid(entry, own_detail)
        for mesh in _placed(meshes, entry):
            by_paint[mesh.paint or entry.get("paint", "")].append(mesh)
    return [replace(joined(meshes), paint=paint) for paint, meshes in by_paint.items()]


def _solid(entry: Entry, detail: float) -> list[Mesh]:
    options = {key: value for key, value in entry.items() if key not in _COMMON}
    for kind, make in _CURVED.items():
        if kind in options:
            return [make(options.pop(kind), detail, **options)]
    for kind, make in _FLAT.items():
        if kind in options:
            return [make(options.pop(kind), **options)]
    for kind, make_shades in _ROUGH.items():
        if kind in options:
            shades = make_shades(options.pop(kind), detail, **options).items()
            return [
                replace(mesh, paint=f"{entry['paint']} {name}".strip()) for name, mesh in shades
            ]
    raise ValueError(f"This entry names no kind of solid: {entry}")


def _placed(meshes: list[Mesh], entry: Entry) -> list[Mesh]:
    """The meshes where the entry puts them, with the copies that it asks for."""
    if placing := {key: entry[key] for key in _PLACING if key in entry}:
        meshes = moved(meshes, transform(**placing))
    if "row" in entry:
        count, *step = entry["row"]
        meshes = [m for n in range(count) for m in moved(meshes, transform(np.multiply(step, n)))]
    if "ring" in entry:
        turns = [transform(turn=(0, 0, 360 * n / entry["ring"])) for n in range(entry["ring"])]
        meshes = [mesh for turn in turns for mesh in moved(meshes, turn)]
    if entry.get("mirror"):
        meshes = meshes + moved(meshes, MIRROR)
    return meshes
