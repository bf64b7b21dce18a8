"""The color of each visible point of a model."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skirmish.miniatures.render.mesh import Floats, Indices, unit
from skirmish.miniatures.render.model import Paint
from skirmish.miniatures.render.shadow import LIGHT

_CREASE_REACH = 0.085  # inches within which one surface darkens another

_SUN = np.array([[1.0], [0.94], [0.82]], np.float32)
_SKY = np.array([[0.50], [0.51], [0.60]], np.float32)
_RIM = np.array([[0.75], [0.85], [1.0]], np.float32)
_RIM_LIGHT = unit([0.75, 0.45, 0.5])
# What metal mirrors, from straight down to straight up: ground, a dark horizon, then sky.
_MIRRORED = np.interp(
    np.linspace(-1, 1, 64), [-1, -0.6, -0.25, 0.05, 0.4, 0.75, 1], [0.5, 1, 0.6, 0.16, 0.42, 1, 0.5]
).astype(np.float32)
_CREASE_SAMPLES = 6


@dataclass(frozen=True, slots=True, eq=False)
class Surface:
    """What is known of each visible point. Each array has a column for each point."""

    normals: Floats
    paint: Indices
    model_points: Floats  # before the model was turned, so that grain turns with it
    lit: Floats  # the share of the light that reaches it
    lining: Floats  # 1, or less just behind a nearer edge
    exposure: Floats  # 1 in the open, less in a crease


def colors(surface: Surface, paints: tuple[Paint, ...], eye: Floats, sharpness: float) -> Floats:
    """Rows of red, green and blue from 0 to 1. Grain finer than `sharpness` an inch fades."""
    table = np.array([(*p.color, p.gloss, p.metal, p.glow) for p in paints], np.float32).T.take(
        surface.paint, 1
    )
    color, (gloss, metal, glow) = np.square(table[:3] / 255), table[3:]
    if any(paint.mottle or paint.dusted for paint in paints):
        color = _weathered(color, surface, paints)
    normals, exposure = surface.normals, surface.exposure
    facing = np.clip(_dot(eye, normals), 0, 1)
    grain = _grain(surface, paints, sharpness)

    sun = np.clip(_dot(LIGHT, normals) * 0.9 + 0.14, 0, 1) * (0.18 + 0.82 * surface.lit)
    sky = (0.5 + 0.16 * normals[2] + 0.5 * facing) * exposure
    matte = _SUN * (sun * (0.45 + 0.55 * exposure)) + _SKY * sky
    upward = 2 * facing * normals[2] - eye[2] - 0.45 * normals[0]
    mirrored = _MIRRORED.take((upward * 31.5 + 32).astype(np.intp), mode="clip")
    shiny = mirrored * (0.68 + 0.36 * sun) * exposure + 0.14 * sun
    light = (matte + (shiny - matte) * metal) * grain

    highlight = np.clip(_dot(unit(LIGHT + eye), normals), 0, 1)
    for _ in range(5):
        highlight *= highlight
    rim = np.square(1 - facing) * np.clip(_dot(_RIM_LIGHT, normals), 0, 1) * exposure
    result: Floats = color * light + (0.25 + 0.75 * color) * (
        highlight * gloss * surface.lit * grain * 1.4
    )
    result += (0.12 + 0.6 * color) * _RIM * rim
    result *= np.square(surface.lining)
    result += (color * (0.8 + 0.5 * facing) + 0.16 * facing**4 - result) * glow
    return np.sqrt(np.clip(result, 0, 1))


def exposure(
    nearness: Floats, pixels: NDArray[np.intp], normals: Floats, pixels_per_inch: float
) -> Floats:
    """How open to the sky each pixel is, judged by the pixels round it.

    The normals are rows of right, down and toward the viewer.
    """
    width = nearness.shape[1]
    own = nearness.take(pixels)
    # Neighbors look in different directions, and are averaged when the picture is reduced.
    phase = (pixels % width & 1) + 2 * (pixels // width & 1)
    hidden = np.zeros_like(own)
    for sample in range(_CREASE_SAMPLES):
        number = 4 * sample + np.arange(4)
        reach = np.maximum(
            1, _CREASE_REACH * pixels_per_inch * (number + 2) / (4 * _CREASE_SAMPLES)
        )
        angle = number * math.pi * (3 - math.sqrt(5))
        steps = np.rint([reach * np.cos(angle), reach * np.sin(angle)])
        right, down = (steps / pixels_per_inch).astype(np.float32).take(phase, 1)
        offsets = (steps[1] * width + steps[0]).astype(np.intp)
        rise = nearness.take(pixels + offsets[phase], mode="clip") - own
        squared = right * right + down * down + rise * rise
        above = (normals[0] * right + normals[1] * down + normals[2] * rise) / np.sqrt(squared)
        hidden += np.maximum(above - 0.12, 0) / (1 + 22 * squared)
    return np.clip(1 - hidden * (2.3 / _CREASE_SAMPLES), 0.2, 1)


def lining(nearness: Floats, pixels: NDArray[np.intp], pixels_per_inch: float) -> Floats:
    """How much of its brightness each pixel keeps. One just behind a nearer edge is darkened."""
    own = nearness.take(pixels)
    step = max(1, round(pixels_per_inch * 0.009))
    gap = np.zeros_like(own)
    for offset in (step, step * nearness.shape[1]):
        before = nearness.take(pixels - offset, mode="clip") - own
        after = nearness.take(pixels + offset, mode="clip") - own
        # A steady slope rises on one side as it falls on the other, and is no edge.
        gap = np.maximum(gap, np.maximum(before, after) + np.minimum(before, after).clip(-0.04, 0))
    brightness: Floats = 1 - 0.55 * np.clip((gap - 0.025) * 14, 0, 1)
    return brightness


def _grain(surface: Surface, paints: tuple[Paint, ...], sharpness: float) -> Floats:
    """The brightness of fur, mail, bark and the like, about 1."""
    strength = [p.rough * min(1, max(0, sharpness / max(*p.grain, 1) - 0.6)) for p in paints]
    rough = np.array(strength, np.float32).take(surface.paint)
    where = np.flatnonzero(rough)
    waves = np.array([p.grain for p in paints], np.float32).T * np.float32(math.tau)
    across, upward = waves.take(surface.paint[where], 1)
    x, y, z = surface.model_points.take(where, 1)
    x, y, z = x * across, y * across, z * upward
    marks = np.sin(x + 1.6 * np.sin(z + 0.37 * y)) + np.sin(y + 1.6 * np.sin(z - 0.43 * x))
    result = np.ones_like(rough)
    result[where] += 0.5 * rough[where] * marks
    return result


def _weathered(color: Floats, surface: Surface, paints: tuple[Paint, ...]) -> Floats:
    """The colors with their paints' stains, and with moss or snow on what faces upward."""
    rows = np.array([(*p.dusting, p.dusted, p.mottle) for p in paints], np.float32)
    table = rows.T.take(surface.paint, 1)
    dusting, (dusted, mottle) = np.square(table[:3] / 255), table[3:]
    x, y, z = surface.model_points
    broad = np.sin(3.1 * x + 1.9 * np.sin(2.3 * y + 3 * z)) * np.sin(2.7 * y + 2 * np.sin(3.7 * x))
    fine = np.sin(13 * x + 2 * np.sin(9 * y + 4 * z) + 5 * broad) * np.sin(11 * y + 17 * z)
    specks = np.sin(97 * x + 9 * fine) * np.sin(83 * y + 71 * z + 7 * broad)
    damp = np.clip(1 - 2.2 * z, 0, 1)
    color = color * (1 + mottle * (0.4 * broad + 0.22 * fine + 0.3 * specks - 0.6 * damp))
    upward = surface.normals[2] + 0.26 * broad + 0.1 * fine + 0.05 * specks
    covered = np.clip((upward - 1.4 + dusted) * 7, 0, 1) * (dusted > 0)
    result: Floats = color + (dusting - color) * covered
    return result


def _dot(direction: Floats, vectors: Floats) -> Floats:
    products: Floats = np.einsum("i,in->n", direction, vectors)
    return products
