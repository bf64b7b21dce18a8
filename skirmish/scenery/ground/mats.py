"""The bare table: each kind of mat, the grid, and the frame and boards round it."""

from collections.abc import Callable

import numpy as np

from skirmish.scenery.ground.canvas import Canvas, ramp
from skirmish.scenery.ground.outline import Floats

_FRAME_SHARE = 0.013  # of the table's longer side


def turf(canvas: Canvas) -> None:
    _patches(canvas)
    blades = 0.022 * canvas.noise(8, 3, tall=1.5) + 0.032 * canvas.noise(21, 4, tall=2.5)
    blades += 0.04 * canvas.noise(48, 5, tall=4)
    canvas.shade(0.018 * canvas.noise(0.9, 2, rough=True) + blades)


def sand(canvas: Canvas) -> None:
    patches = _patches(canvas)
    along, _ = canvas.axes(1.15)
    ripples = canvas.waves(along + 0.2 * canvas.noise(0.45, 2), 0.42)
    canvas.shade(0.022 * ripples * (1 - patches) + (0.012 + 0.02 * patches) * canvas.noise(19, 3))


def snow(canvas: Canvas) -> None:
    _patches(canvas)
    drifts = canvas.noise(0.8, 2, tall=0.4, rough=True)
    canvas.shade(0.011 * drifts + 0.009 * canvas.noise(20, 3))


def dust(canvas: Canvas) -> None:
    patches = _patches(canvas)
    cracks = canvas.edge(0.016 - 0.2 * np.abs(canvas.noise(0.7, 2, rough=True)), 0.03) * patches
    canvas.shade(0.018 * canvas.noise(1.5, 3, rough=True) + 0.025 * canvas.noise(17, 4))
    canvas.shade(-0.16 * cracks)


def flagstones(canvas: Canvas, bearing: float = 0, size: float = 1.15) -> Floats:
    """Paint paving, and return the number of each pixel's slab."""
    along, across, number = canvas.slabs(bearing, size * 1.35, size, 0.382)
    wear = canvas.noise(1.6, 2, rough=True)
    joint = np.minimum(np.abs(along), np.abs(across)) + 0.008 * wear
    canvas.shade((number - 0.5) * 0.11 + 0.018 * wear + 0.018 * canvas.noise(18, 3))
    canvas.shade(-0.07 * ramp(joint, 0.13, 0) - 0.2 * canvas.edge(0.018 - joint, 0.03))
    return number


def plates(canvas: Canvas, bearing: float = 0, size: float = 2) -> Floats:
    """Paint riveted plates, and return the number of each pixel's plate."""
    along, across, number = canvas.slabs(bearing, size, size, 0)
    joint = np.minimum(np.abs(along), np.abs(across))
    bevel = canvas.edge(0.025 - np.minimum(np.abs(along - 0.045), np.abs(across - 0.045)))
    rivets = canvas.edge(0.035 - np.hypot(np.abs(along) - 0.17, np.abs(across) - 0.17))
    tread = canvas.waves(along + across, 0.2) * canvas.waves(along - across, 0.2) * (number > 0.6)
    grating = canvas.waves(across, 0.125) * 0.1 - 0.1
    canvas.shade(grating * ((number < 0.07) & (joint > 0.3)) + 0.04 * tread * (joint > 0.24))
    canvas.shade((number - 0.5) * 0.07 + 0.016 * canvas.noise(1, 2, rough=True))
    canvas.shade(0.08 * bevel - 0.22 * rivets - 0.3 * canvas.edge(0.02 - joint))
    return number


def _paved(pattern: Callable[[Canvas], object]) -> Callable[[Canvas], None]:
    def paint(canvas: Canvas) -> None:
        _patches(canvas)
        pattern(canvas)

    return paint


MATS = {
    "turf": turf,
    "sand": sand,
    "snow": snow,
    "dust": dust,
    "flagstones": _paved(flagstones),
    "plates": _paved(plates),
}


def grid(canvas: Canvas, square: float) -> None:
    """Paint the lines between the squares: dark with light edges, to show on any ground."""
    x, y = (np.abs((each + square / 2) % square - square / 2) for each in (canvas.x, canvas.y))
    distance, width = np.minimum(x, y[:, None]), max(0.035, 0.7 / canvas.scale)
    canvas.shade(0.16 * canvas.edge(2.6 * width - distance) - 0.55 * canvas.edge(width - distance))


def surround(canvas: Canvas) -> None:
    """Paint the wooden frame round the table, and the dark boards that it lies on."""
    _, _, right, bottom = canvas.table
    size = max(right, bottom)
    frame = size * _FRAME_SHARE
    x, y = (
        np.maximum(-canvas.x, canvas.x - right),
        np.maximum(-canvas.y, canvas.y - bottom)[:, None],
    )
    out = np.maximum(x, y) / frame
    if out.max() < -1:
        return
    canvas.shade(-0.22 * ramp(out, -0.7, 0.2))
    boards = canvas.blank("boards")
    _, across, number = boards.slabs(np.pi / 2 * (canvas.turns % 2), size * 9, frame * 7, 0.38)
    grain = boards.noise(1.6 / frame / 24, 5, tall=1 / 24, rough=True)
    boards.shade(
        0.045 * grain + 0.14 * (number - 0.5) - 0.4 * boards.edge(frame / 16 - abs(across))
    )
    distance = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) / frame
    boards.shade(-0.6 * ramp(distance, 3.4, 0.4))
    boards.mix("surround", ramp(distance, 5, 34))
    rail = canvas.blank("frame")
    upright = (x > y) != bool(canvas.turns % 2)
    grain = np.where(upright, rail.noise(7 / frame, 6, 30), rail.noise(7 / frame / 30, 6, 1 / 30))
    molding = np.interp(out, (0, 0.1, 0.25, 0.5, 0.8, 1), (-0.5, 0.22, 0.06, 0, -0.1, -0.5))
    rail.shade(0.05 * grain + molding.astype(np.float32) - 0.3 * rail.edge(0.01 - np.abs(x - y)))
    boards.lay(rail, canvas.edge((1 - out) * frame))
    canvas.lay(boards, canvas.edge(out * frame))


def _patches(canvas: Canvas) -> Floats:
    """Paint the mat's broad patches of color, and return where it is worn."""
    canvas.mix("light", (0.5 + 0.2 * canvas.noise(0.13, rough=True)).clip(0, 1))
    worn = ramp(canvas.noise(0.21, 1, rough=True), 0.2, 2)
    canvas.mix("worn", 0.6 * worn)
    return worn
