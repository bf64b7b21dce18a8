"""Draws a kit: on the table, or as a paper standee."""

import math
from functools import lru_cache, partial

from PIL import Image

from skirmish.miniatures.assembly import assemble, detail_for
from skirmish.miniatures.colors import ARMY_PAINTS, ArmyColors
from skirmish.miniatures.kit import Kit
from skirmish.miniatures.palette import paint_of, paint_title
from skirmish.miniatures.parts import POSES, Pose
from skirmish.miniatures.render.mesh import moved, transform
from skirmish.miniatures.render.model import Model
from skirmish.miniatures.render.picture import LEVEL, TABLE, Picture, View, render

_DEFAULT_COLORS = ArmyColors()


def draw(
    kit: Kit,
    colors: ArmyColors = _DEFAULT_COLORS,
    *,
    pixels_per_inch: float,
    facing: float = 180,
    pose: Pose = "standing",
    base: float | None = None,
    view: View = TABLE,
    shadow: bool = True,
) -> Picture:
    """Draw a figure without its base. The picture's origin is the center of the base.

    `facing` is in degrees clockwise from the top of the picture, so 180 faces the viewer.
    `base` is the diameter in inches that the figure is scaled to, by default the kit's own.
    """
    if pose not in POSES:
        raise ValueError(f'A pose must be one of {", ".join(POSES)}, not "{pose}".')
    if base is not None and not 0 < base < math.inf:
        raise ValueError(f"A base must be more than 0 inches across, not {base}.")
    scale = (base or kit.base) / kit.base
    model = _model(kit, colors, pose, scale, detail_for(pixels_per_inch * scale))
    return render(model, pixels_per_inch, facing, view, shadow)


def standee(
    kit: Kit,
    colors: ArmyColors = _DEFAULT_COLORS,
    *,
    pixels_per_inch: float,
    base: float | None = None,
) -> tuple[Image.Image, Image.Image]:
    """A figure's level front and back, whose outlines are mirror images of each other.

    The center of the base is at the middle of each picture's bottom edge.
    """

    def side(facing: float) -> Image.Image:
        picture = draw(
            kit, colors, pixels_per_inch=pixels_per_inch, facing=facing, base=base, view=LEVEL
        )
        (x, y), width = picture.origin, picture.size[0]
        reach = max(x, width - x)
        return Image.fromarray(picture.pixels).crop((x - reach, 0, x + reach, y))

    return side(best_facing(kit)), side(best_facing(kit) - 180)


def paints_on(kit: Kit) -> dict[str, str]:
    """The titles of the paints on a kit that a player may change, by name. The army's are first."""
    used = {mesh.paint.partition(" ")[0] for mesh in assemble(kit, "standing", 0)}
    names = sorted(used, key=lambda name: (name not in ARMY_PAINTS, paint_title(name)))
    return {name: title for name in names if (title := paint_title(name))}


def best_facing(kit: Kit) -> float:
    """The facing that shows a kit best: a person's front, or the shield side of anything longer."""
    return 162 if kit.is_person_on_foot else 228


@lru_cache(maxsize=4)
def _model(kit: Kit, colors: ArmyColors, pose: Pose, scale: float, detail: float) -> Model:
    meshes = moved(assemble(kit, pose, detail), transform(scale=scale))
    return Model.of(meshes, partial(paint_of, kit, colors))
