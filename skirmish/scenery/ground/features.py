"""The ground of each kind of terrain. A style names one of these painters for each kind."""

from typing import NamedTuple

import numpy as np

from skirmish.scenery.ground import mats
from skirmish.scenery.ground.canvas import Canvas, ramp
from skirmish.scenery.ground.outline import Floats, Outline

REACH = 3.2  # inches from an edge, beyond which all ground looks the same
_HILL_STEPS = ((0, 1), (1.75, 0.75))  # how far in each begins, and how strongly it shows
_FURROW = 0.5  # inches from one to the next


class Neighbors(NamedTuple):
    """The terrain that changes the look of other terrain where they meet."""

    roads: Outline
    ruts: Outline
    fords: Outline
    marshes: Outline


class Patch(NamedTuple):
    """One connected piece of terrain."""

    outline: Outline
    depth: Floats  # how far inside it each point of the canvas's lattice is
    neighbors: Neighbors


def hill(canvas: Canvas, patch: Patch) -> None:
    smooth = canvas.blurred(patch.depth, 0.45)
    right, down = (canvas.spread(each) for each in canvas.rise(smooth))
    depth, bumps = canvas.spread(smooth), canvas.noise(0.9, 5, rough=True)
    light = canvas.spread(canvas.light(smooth))
    # From the front, a near slope looks long and a far one short.
    near, blocks = -down, canvas.noise(2.6, 8, tall=1.6, rough=True)
    strata = np.floor(blocks * 1.3).clip(-2, 1) + 0.5 + 0.5 * canvas.noise(4, 9, tall=0.2)
    off_road = ramp(canvas.depth(patch.neighbors.roads), 0, -0.5)
    strata += 0.4 * canvas.noise(26, 4)
    for step, (foot, strength) in enumerate(_HILL_STEPS[: 1 + (patch.outline.radius > 2.6)]):
        inside = depth - foot + (0.035 + 0.1 * step) * bumps - 0.35 * step * near
        climb = inside / (0.68 + 0.45 * near)
        slope = ramp(climb, -0.1, 0.35) * ramp(climb, 1.25, 0.7) * strength
        shadow = ramp(inside + 0.42 * (0.35 * down - right).clip(0, 1), -0.25, 0.1)
        canvas.shade(-0.24 * strength * shadow * ramp(climb, 0.9, 0.1))
        canvas.tint("hilltop", (0.15 + 0.4 * off_road) * strength * ramp(climb, 0.4, 1.1))
        # In places the turf breaks off at a face of bare rock.
        broken = ramp(canvas.noise(0.62, 6 + step) + 0.7 * near - 0.5 * step, -0.4, 0.9)
        face = (0.27 * broken * off_road - 0.04 - np.abs(climb - 0.62) + 0.03 * blocks) * (
            0.68 + 0.45 * near
        )
        rock = canvas.blank("cliff")
        rock.shade(0.11 * strata - 0.5 * ramp(climb - 0.62, 0, 0.24) * ramp(face, 0.1, 0))
        canvas.lay(rock, canvas.edge(face, 0.03) * ramp(down, 0.6, 0.2))
        canvas.shade(slope * (0.3 * light + 0.02) + 0.09 * strength * ramp(abs(climb - 1), 0.2, 0))


def dais(canvas: Canvas, patch: Patch) -> None:
    """High ground on a deck: a raised floor with a ribbed ramp all round."""
    near = canvas.spread(-canvas.rise(patch.depth)[1])
    depth, light = canvas.spread(patch.depth), canvas.spread(canvas.light(patch.depth))
    width = 0.45 + 0.3 * near
    side, top = canvas.blank("soil"), canvas.blank("hilltop")
    side.shade(0.25 + 0.3 * light + 0.14 * canvas.waves(depth / width, 0.25))
    mats.plates(top, patch.outline.bearing, 1)
    top.mix("stripe", 0.7 * canvas.edge(0.1 + width - depth))
    side.lay(top, canvas.edge(depth - width))
    canvas.shade(-0.3 * ramp(depth, -0.3, 0) * canvas.edge(-depth))
    road = canvas.edge(canvas.depth(patch.neighbors.roads))
    canvas.shade(road * canvas.edge(np.minimum(depth, width - depth)) * (0.3 * light - 0.1))
    canvas.lay(side, canvas.edge(depth) * (1 - road))


def wood(canvas: Canvas, patch: Patch) -> None:
    depth, clumps = canvas.spread(patch.depth), canvas.noise(1.3, 5, rough=True)
    floor = canvas.blank("undergrowth")
    floor.mix("leaf_mold", ramp(clumps + depth.clip(0, 1.2), 0.2, 2.2) * 0.85)
    leaves = canvas.noise(9, 6)
    floor.mix("fallen_leaves", 0.5 * ramp(leaves + 0.3 * clumps, 1.2, 1.9))
    floor.shade(0.05 * leaves + 0.04 * canvas.noise(19, 7))
    canvas.lay(floor, 0.92 * canvas.edge(depth + 0.05 * clumps + 0.025 * leaves, 0.2))


def marsh(canvas: Canvas, patch: Patch) -> None:
    depth, fine = canvas.spread(patch.depth), canvas.noise(2.2, 5, rough=True)
    bog = canvas.blank("bog")
    bog.mix("sedge", ramp(canvas.noise(1.1, 6, rough=True), -0.6, 1.4))
    bog.shade(0.035 * canvas.noise(10, 7, tall=2) + 0.04 * canvas.noise(21, 4, tall=3))
    pools = 0.17 * canvas.noise(0.85, 8, tall=0.7) + 0.03 * fine + 0.04
    wet = np.minimum(pools, 0.6 * (depth - 0.3) + 0.03 * fine)
    bog.mix("mud", 0.8 * ramp(wet, -0.15, -0.01))
    _water(bog, wet, _far_side(canvas, wet), "pool_edge", "pool", 0.25)
    bog.mix("weed", 0.8 * ramp(canvas.noise(9, 9) + 0.7 * fine, 1.9, 2.3) * ramp(wet, 0, 0.05))
    canvas.lay(bog, canvas.edge(depth + 0.045 * fine, 0.16))


def river(canvas: Canvas, patch: Patch) -> None:
    smooth = canvas.blurred(patch.depth, 0.3)
    depth, far = canvas.spread(smooth), canvas.spread(canvas.rise(smooth)[1]).clip(0, 1)
    wobble, grit = canvas.noise(0.9, 5, rough=True), canvas.noise(11, 6)
    ford = ramp(canvas.depth(patch.neighbors.fords) + 0.08 * wobble, -0.35, 0.3)
    depth += 0.04 * wobble
    bank = canvas.blank("soil")
    bank.mix("shingle", np.maximum(ford, ramp(canvas.noise(0.4, 7) - 2 * far, -0.7, 0.5)))
    bank.shade(0.07 * grit - far * (1 - ford) * (0.3 - 0.05 * canvas.noise(3, 8, tall=0.2)))
    wet = depth - 0.13 - 0.17 * far
    bank.shade(-0.2 * ramp(wet, -0.09, 0))
    water = canvas.blank("shallows")
    _water(water, wet, far * (1 - ford), "shallows", "water", 1.15)
    water.mix("shallows", 0.8 * ford)
    bed = np.maximum(ramp(wet, 0.4, -0.1), ford * (0.8 + 0.1 * wobble))
    water.mix("shingle", bed * (0.36 + 0.22 * ramp(canvas.noise(6, 9), 0, 1.2)))
    ripples = canvas.noise(1.3, 10, tall=0.22) + 0.35 * wobble
    water.mix("glint", (0.13 + 0.2 * ford) * ramp(ripples, 1.1, 2))
    water.mix("glint", 0.4 * ramp(np.abs(wet - 0.03), 0.05, 0) * ramp(wobble + grit / 3, -0.8, 1))
    bank.lay(water, canvas.edge(wet, 0.03))
    # In a marsh it has no banks.
    firm = ramp(canvas.depth(patch.neighbors.marshes), 0.6, -0.1)
    canvas.shade(-0.1 * firm * ramp(depth, -0.5, 0))
    banked = canvas.edge(depth + 0.04 + 0.018 * grit, 0.06)
    canvas.lay(bank, firm * banked + (1 - firm) * 0.85 * ramp(wet + 0.08 * wobble, 0, 0.4))


def road(canvas: Canvas, patch: Patch) -> None:
    smooth = canvas.blurred(patch.depth, 0.3)
    depth, wobble, grit = (
        canvas.spread(smooth),
        canvas.noise(0.9, 5, rough=True),
        canvas.noise(12, 6),
    )
    ruts = -canvas.lattice_depth(patch.neighbors.ruts, 1)
    dirt = canvas.blank("road")
    dirt.mix("soil", 0.3 * ramp(wobble, -0.5, 2) + 0.35 * ramp(depth, 0.35, 0))
    rut = canvas.spread(ruts) + 0.03 * canvas.noise(0.5, 7)
    worn = 0.75 + 0.25 * canvas.noise(0.6, 8)
    dirt.mix("soil", 0.5 * ramp(rut, 0.16, 0.02) * worn)
    groove = -ramp(ruts, 0.22, 0) * 0.03
    dirt.shade(
        0.3 * canvas.spread(canvas.light(groove)) * worn + 0.02 * grit + 0.03 * canvas.noise(34, 4)
    )
    dirt.mix("shingle", 0.6 * ramp(canvas.noise(8, 9), 2, 2.5))
    middle = ramp(rut, 0.3, 0.55) * ramp(wobble + 0.6 * grit, 0, 1.6)
    canvas.mix("worn", 0.5 * ramp(depth, -0.45, 0.05))
    canvas.lay(
        dirt, canvas.edge(depth - 0.04 + 0.05 * wobble + 0.03 * grit, 0.14) * (1 - 0.6 * middle)
    )


def walkway(canvas: Canvas, patch: Patch) -> None:
    """A colony's road: a dark surface between painted lines."""
    depth, surface = canvas.spread(patch.depth), canvas.blank("road")
    wear = canvas.noise(1.2, 5, rough=True)
    surface.mix("stripe", (0.7 + 0.12 * wear) * canvas.edge(0.045 - np.abs(depth - 0.22)))
    surface.shade(0.03 * wear + 0.03 * canvas.noise(16, 6) - 0.3 * ramp(depth, 0.08, 0))
    canvas.lay(surface, canvas.edge(depth))


def field(canvas: Canvas, patch: Patch) -> None:
    depth, clods = canvas.spread(patch.depth), canvas.noise(9, 5)
    wobble = canvas.noise(0.6, 6, rough=True)
    across = canvas.axes(patch.outline.bearing)[1] + 0.012 * wobble + 0.008 * clods
    plowed = ramp(depth, 0.12, 0.4)
    soil = canvas.blank("tilth")
    soil.mix("stubble", round(sum(patch.outline.bounds) * 7) % 3 * 0.3)  # neighboring fields differ
    soil.shade(0.03 * wobble + 0.05 * clods + 0.13 * plowed * canvas.waves(across - 0.01, _FURROW))
    ridges = canvas.waves(across - 0.125, _FURROW) + 0.35 * canvas.noise(6, 7) + 0.15 * wobble
    soil.mix("seedlings", 0.6 * plowed * ramp(ridges, 0.2, 1.3))
    canvas.mix("worn", 0.5 * ramp(depth, -0.3, 0.05))
    canvas.lay(soil, canvas.edge(depth - 0.04 + 0.025 * (wobble + clods), 0.1))


def ruin(canvas: Canvas, patch: Patch) -> None:
    depth, wear = canvas.spread(patch.depth), canvas.noise(0.6, 5, rough=True)
    bare(canvas, patch)
    floor = canvas.blank("paving")
    slab = mats.flagstones(floor, patch.outline.bearing, 0.52)
    floor.shade(-0.2 * ramp(depth, 0.8, 0.2))
    canvas.lay(floor, canvas.edge(depth - 0.1) * canvas.edge(slab * 3 + wear - 0.1, 0.05))
    canvas.mix(
        "dusting", 0.5 * ramp(-wear + 0.6 * canvas.noise(11, 6), 0.9, 1.8) * ramp(depth, 0, 0.2)
    )


def platform(canvas: Canvas, patch: Patch) -> None:
    """A colony's ruin: plates inside a striped edge."""
    depth, floor = canvas.spread(patch.depth), canvas.blank("paving")
    mats.plates(floor, patch.outline.bearing, 1)
    border = canvas.edge(0.2 - depth)
    floor.shade(-0.55 * border)
    stripes = ramp(canvas.waves(canvas.axes(patch.outline.bearing + 0.8)[0], 0.4), -0.2, 0.2)
    floor.mix("stripe", 0.75 * border * stripes)
    canvas.shade(-0.3 * ramp(depth, -0.2, 0))
    canvas.lay(floor, canvas.edge(depth))


def bare(canvas: Canvas, patch: Patch) -> None:
    """Trodden earth, as in a village."""
    depth, wear, grit = (
        canvas.spread(patch.depth),
        canvas.noise(1.2, 7, rough=True),
        canvas.noise(12, 8),
    )
    earth = canvas.blank("road")
    earth.mix("soil", 0.2 + 0.5 * ramp(wear, -1, 1.5))
    earth.shade(0.04 * grit)
    canvas.lay(earth, 0.9 * canvas.edge(depth + 0.05 * wear + 0.03 * grit, 0.2))


def scree(canvas: Canvas, patch: Patch) -> None:
    depth, chips = canvas.spread(patch.depth), canvas.noise(7, 5)
    stones = canvas.blank("scree")
    stones.shade(0.1 * chips + 0.05 * canvas.noise(15, 6) - 0.35 * ramp(depth, 0, 0.4))
    canvas.shade(-0.16 * ramp(depth, -0.4, 0.1))
    canvas.lay(stones, canvas.edge(depth + 0.05 + 0.035 * chips, 0.08))


def earthwork(canvas: Canvas, patch: Patch) -> None:
    bare(canvas, patch)
    bank = canvas.blurred(ramp(np.abs(patch.depth - 0.5), 0.55, 0.05) * 0.36, 0.1)
    canvas.mix("soil", canvas.spread(bank) * 2.2)
    canvas.shade(0.4 * canvas.spread(canvas.light(bank)))


def foundation(canvas: Canvas, patch: Patch) -> None:
    """The ground under a house or wall, which shows when that is thinned out."""
    depth = canvas.spread(patch.depth)
    canvas.mix("soil", 0.45 * ramp(depth + 0.05 * canvas.noise(3, 5, rough=True), -0.28, 0))
    canvas.shade(-0.25 * ramp(depth, -0.2, 0))
    canvas.mix("scree", canvas.edge(depth - 0.03))


def undergrowth(canvas: Canvas, patch: Patch) -> None:
    depth = canvas.spread(patch.depth) + 0.04 * canvas.noise(5, 5)
    canvas.mix("undergrowth", 0.85 * ramp(depth, -0.2, 0.05))


def _water(canvas: Canvas, wet: Floats, far: Floats, shallow: str, deep: str, reach: float) -> None:
    """Paint water where `wet` is positive, in the shadow of the bank on the `far` side."""
    water = canvas.blank(shallow)
    water.mix(deep, ramp(wet, -0.1 * reach, reach))
    water.mix("glint", 0.1 * ramp(canvas.noise(0.35, 11, tall=0.5, rough=True), -0.5, 2))
    water.shade(0.022 * canvas.noise(2, 12, tall=0.25) - 0.35 * far * ramp(wet, 0.3 * reach, 0))
    canvas.lay(water, canvas.edge(wet, 0.015))


def _far_side(canvas: Canvas, wet: Floats) -> Floats:
    """1 where a pool deepens down the screen, and so has its bank facing the viewer."""
    if min(wet.shape) < 2:
        return np.zeros_like(wet)
    return (canvas.rise(wet)[1] * (canvas.step * canvas.scale * 2)).clip(0, 1)
