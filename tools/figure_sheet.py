"""Draws the kits on sheets, to judge their looks: `python -m tools.figure_sheet --help`."""

import argparse
import math
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from skirmish.miniatures import ArmyColors, Pose, kit_names, read_kit
from skirmish.miniatures.drawing import draw

GRASS = (98, 134, 66)
EARTH = (84, 72, 48)
SIDES = (ArmyColors(), ArmyColors((230, 112, 24), (44, 36, 40)))
FOUR_SIDES: list[tuple[float, Pose]] = [(facing, "standing") for facing in (165, 100, 15, 240)]
POSED: list[tuple[float, Pose]] = [(165, "standing"), (115, "striking"), (165, "fallen")]


def put(
    sheet: Image.Image,
    name: str,
    side: int,
    at: tuple[int, int],
    scale: int,
    facing: float,
    pose: Pose,
) -> None:
    """Draw a figure on a plain base."""
    kit = read_kit(name)
    radius = kit.base * scale / 2
    if pose != "fallen":
        base = Image.new("RGBA", (round(8 * radius),) * 2)
        box = (0, 0, base.width - 1, base.height - 1)
        ImageDraw.Draw(base).ellipse(box, EARTH, SIDES[side].army, scale // 4)
        sheet.alpha_composite(base.reduce(4), (round(at[0] - radius), round(at[1] - radius)))
    picture = draw(kit, SIDES[side], pixels_per_inch=scale, facing=facing, pose=pose)
    corner = (at[0] - picture.origin[0], at[1] - picture.origin[1])
    sheet.alpha_composite(Image.fromarray(picture.pixels), corner)


def kit_sheet(
    names: list[str], scale: int, views: list[tuple[float, Pose]], width: int
) -> Image.Image:
    """Each kit in each view, in rows. Every other kit wears the second side's colors."""
    places, x, top, tallest = [], 0, 0, 0
    for name in names:
        base = read_kit(name).base
        cell = round((base * 1.15 + 0.2) * scale)
        if x and x + cell * len(views) > width:
            x, top, tallest = 0, top + tallest, 0
        tallest = max(tallest, round((base * 1.4 + 0.6) * scale) + 14)
        places.append((name, x, top, cell, round((base * 0.9 + 0.6) * scale), base))
        x += cell * len(views)
    sheet = Image.new("RGBA", (width, top + tallest), GRASS)
    for number, (name, x, top, cell, above, base) in enumerate(places):
        for column, (facing, pose) in enumerate(views):
            at = (x + column * cell + cell // 2, top + above)
            put(sheet, name, number % 2, at, scale, facing, pose)
        ImageDraw.Draw(sheet).text((x + 4, top + above + base * scale / 2), name)
    return sheet


def melee_sheet(names: list[str], scale: int) -> Image.Image:
    """Thirty figures in contact: the first half of the kits against the second."""
    random = Random(1)
    sheet = Image.new("RGBA", (13 * scale, 9 * scale), GRASS)
    armies = names[: len(names) // 2] or names, names[len(names) // 2 :]
    placed: list[tuple[float, float, float, str, int]] = []
    for number in range(30):
        side = number % 2
        name = armies[side][number // 2 % len(armies[side])]
        radius, x, y = read_kit(name).base / 2, 1.2 + number // 2 * 3.1 % 10.6, 4.8
        while any(math.dist((x, y), (u, v)) < radius + r for v, u, r, _, _ in placed):
            y += 0.02 - 0.04 * side
        placed.append((y, x, radius, name, side))
    for y, x, _, name, side in sorted(placed):
        at = (round(x * scale), round(y * scale))
        pose: Pose = "striking" if abs(y - 4.8) < 0.5 and random.random() < 0.5 else "standing"
        put(sheet, name, side, at, scale, 180 * side + random.uniform(-60, 60), pose)
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw kits from four sides, as a PNG file.")
    parser.add_argument("file", type=Path)
    parser.add_argument("kits", nargs="*", help="by default, all of them")
    parser.add_argument("--scale", type=int, default=120, help="pixels per inch")
    parser.add_argument("--width", type=int, default=1320, help="of the sheet, in pixels")
    parser.add_argument("--show", choices=["sides", "poses", "melee"], default="sides")
    given = parser.parse_intermixed_args()
    names = given.kits or list(kit_names())
    if given.show == "melee":
        sheet = melee_sheet(names, given.scale)
    else:
        views = FOUR_SIDES if given.show == "sides" else POSED
        sheet = kit_sheet(names, given.scale, views, given.width)
    sheet.save(given.file)


if __name__ == "__main__":
    main()
