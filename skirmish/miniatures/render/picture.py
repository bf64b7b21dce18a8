"""Draws a model as a picture: lit, outlined, and with its shadow on the ground."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from skirmish.miniatures.render import shading
from skirmish.miniatures.render.mesh import Floats, transform, unit
from skirmish.miniatures.render.model import Model
from skirmish.miniatures.render.raster import interpolate, rasterize
from skirmish.miniatures.render.shadow import ShadowMap, on_ground

MOST_PIXELS = 2048  # along either side of a picture

_SMALL = 64  # pixels per inch, up to which a picture is oversampled three times, not twice
_OUTLINE_COLOR = (22, 16, 18)
_OUTLINE = [min(235, max(0, 5 * (blurred - 10))) for blurred in range(256)]  # its opacity
_BATCH = 16_000  # pixels that are shaded at once, which bounds the memory used
_SHADOW_COLOR = (10, 12, 22)
_SHADOW_OPACITY = 0.46
_SHADOW_BLUR = 0.04  # inches


@dataclass(frozen=True, slots=True)
class View:
    """How far up the picture an inch goes: an inch along the ground, and an inch of height."""

    ground: float
    height: float

    @classmethod
    def tilted(cls, degrees: float) -> Self:
        """The view from so many degrees above level."""
        return cls(math.sin(math.radians(degrees)), math.cos(math.radians(degrees)))

    @property
    def projection(self) -> Floats:
        """The matrix from x, y and z to inches right, down and toward the viewer."""
        eye = unit([0, -self.height, self.ground])
        return np.array([(1, 0, 0), (0, -self.ground, -self.height), eye], np.float32)


TABLE = View.tilted(36)
LEVEL = View.tilted(0)
TRUE_GROUND = View(1, TABLE.height)  # for scenery, which must cover its exact outline on the map


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """Rows of RGBA pixels, not premultiplied, and the pixel corner where the origin falls."""

    pixels: NDArray[np.uint8]
    origin: tuple[int, int]

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self.pixels.shape[1], self.pixels.shape[0]


class Layers(NamedTuple):
    """A model's picture and the picture of its shadow, both of one size."""

    body: Image.Image
    shadow: Image.Image | None
    origin: tuple[int, int]


def render(
    model: Model, pixels_per_inch: float, facing: float = 0, view: View = TABLE, shadow: bool = True
) -> Picture:
    """Draw a model. `facing` is in degrees clockwise: 0 is away from the viewer, 90 to the right.

    A level view has no ground, and so no shadow on it.
    """
    oversampling = 3 if pixels_per_inch <= _SMALL else 2
    image, ground, origin = layers(model, pixels_per_inch, facing, view, shadow, oversampling)
    if ground:
        image = Image.alpha_composite(ground, image)
    box = image.getbbox() or (0, 0, 1, 1)
    return Picture(np.asarray(image.crop(box)), (origin[0] - box[0], origin[1] - box[1]))


def layers(
    model: Model,
    pixels_per_inch: float,
    facing: float,
    view: View,
    shadow: bool,
    oversampling: int,
    outline_opacity: float = 1,
) -> Layers:
    """Draw a model as `render` does, but keep its shadow apart."""
    if not pixels_per_inch > 0:
        raise ValueError(f"Pixels per inch must be more than 0, not {pixels_per_inch}.")
    turn = _turn(facing)
    points = _times(turn, model.points)
    shadow = shadow and view.ground > 0
    outline = 0.62 + pixels_per_inch / 170  # pixels

    seen = _times(view.projection[:2], points)
    if shadow:
        seen = np.hstack([seen, _times(view.projection[:2, :2], on_ground(points))])
    margin = 2 * outline + 1 + shadow * 2 * _SHADOW_BLUR * pixels_per_inch
    left, top = (math.floor(each * pixels_per_inch - margin) for each in seen.min(1))
    right, bottom = (math.ceil(each * pixels_per_inch + margin) for each in seen.max(1))
    size, origin = (right - left, bottom - top), (-left, -top)
    if max(size) > MOST_PIXELS:
        raise ValueError(f"The picture would be over {MOST_PIXELS} pixels across.")

    shadows = ShadowMap.of(points, model.triangles, min(max(pixels_per_inch, 30), 200))
    body = _lit(model, turn, points, shadows, view, pixels_per_inch, oversampling, size, origin)
    edge = body.getchannel("A").filter(ImageFilter.GaussianBlur(outline))
    image = _tinted(_OUTLINE_COLOR, edge.point([round(n * outline_opacity) for n in _OUTLINE]))
    image.alpha_composite(body)
    ground = _ground_shadow(shadows, view, pixels_per_inch, size, origin) if shadow else None
    return Layers(image, ground, origin)


def bounds(model: Model, facing: float, view: View) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a model's picture, in inches from its origin."""
    x, y = _times(view.projection[:2] @ _turn(facing), model.points)
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def _lit(
    model: Model,
    turn: Floats,
    points: Floats,
    shadows: ShadowMap,
    view: View,
    pixels_per_inch: float,
    oversampling: int,
    size: tuple[int, int],
    origin: tuple[int, int],
) -> Image.Image:
    """The model alone, without outline or shadow."""
    density = pixels_per_inch * oversampling
    width, height = size[0] * oversampling, size[1] * oversampling
    scale = np.array([[density], [density], [1]], np.float32)
    shift = np.array([*([each * oversampling - 0.5] for each in origin), [0]], np.float32)
    projected = _times(view.projection, points) * scale + shift
    raster = rasterize(projected, model.triangles, width, height)

    covered = np.flatnonzero(raster.triangle >= 0)
    inverse = np.linalg.inv(view.projection)
    packed = np.zeros(width * height, "<u4")
    for pixels in np.array_split(covered, len(covered) // _BATCH + 1):
        triangle = raster.triangle.take(pixels)
        at = np.array([pixels % width, pixels // width, raster.nearness.take(pixels)], np.float32)
        blended = interpolate(model.normals, projected, model.triangles.take(triangle, 1), at)
        normals = _times(turn, unit(blended, axis=0))
        visible = _times(inverse, (at - shift) / scale)
        surface = shading.Surface(
            normals,
            model.triangle_paints.take(triangle),
            _times(turn.T, visible),
            shadows.lit(visible, normals),
            shading.lining(raster.nearness, pixels, density),
            shading.exposure(raster.nearness, pixels, _times(inverse.T, normals), density),
        )
        colors = shading.colors(surface, model.paints, view.projection[2], pixels_per_inch / 2)
        red, green, blue = (colors * 255).astype("<u4")
        packed[pixels] = red | green << 8 | blue << 16 | np.uint32(255 << 24)
    large = Image.frombytes("RGBa", (width, height), packed.data)
    return large.reduce(oversampling).convert("RGBA")


def _ground_shadow(
    shadows: ShadowMap,
    view: View,
    pixels_per_inch: float,
    size: tuple[int, int],
    origin: tuple[int, int],
) -> Image.Image:
    # What is high above the ground casts a fainter shadow.
    strength = np.where(shadows.heights < -1, 0, 1 / (1 + 0.35 * np.abs(shadows.heights)))
    mask = Image.fromarray((strength * 255 * _SHADOW_OPACITY).astype(np.uint8))
    column, row = (0.5 - shadows.corner * shadows.scale).ravel().tolist()
    across = float(shadows.scale[0, 0]) / pixels_per_inch
    down = across / view.ground
    mapping = (across, 0, column - origin[0] * across, 0, down, row - origin[1] * down)
    mask = mask.transform(size, Image.Transform.AFFINE, mapping)
    blur = ImageFilter.GaussianBlur(_SHADOW_BLUR * pixels_per_inch)
    return _tinted(_SHADOW_COLOR, mask.filter(blur))


def _tinted(color: tuple[int, int, int], opacity: Image.Image) -> Image.Image:
    image = Image.new("RGBA", opacity.size, color)
    image.putalpha(opacity)
    return image


def _turn(facing: float) -> Floats:
    return transform(turn=(0, 0, -facing))[:3, :3].astype(np.float32)


def _times(matrix: Floats, vectors: Floats) -> Floats:
    """The matrix product on one thread: `@` may spread a long one over every core."""
    product: Floats = np.einsum("ij,jn->in", matrix, vectors)
    return product
