"""Both sides' losses, turn by turn."""

import math

from pygame import FRect

from skirmish.reports.battle import BattleReport
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BACKGROUND, BORDER, MUTED, SIDES
from skirmish.ui.toolkit.ui import Ui


def draw_losses(ui: Ui, box: FRect, report: BattleReport) -> None:
    """The second side's line is dashed, so that color is not all that tells them apart."""
    ui.panel(box, BACKGROUND, None)
    heading = FRect(box.left + 14, box.top + 6, box.width - 28, 20)
    ui.text(heading, f"{report.unit.capitalize()} lost, by turn", 12, MUTED, "bold")
    plot = FRect(box.left + 44, box.top + 36, box.width - 68, box.height - 62)
    most = 2 * math.ceil(max(1, *(side.lost[-1] for side in report.sides)) / 2)
    turns = max(1, report.turns)
    for lost in (0, most // 2, most):
        y = plot.bottom - plot.height * lost / most
        ui.line((plot.left, y), (plot.right, y), color=BORDER)
        ui.text((box.left, y - 8, 36, 16), str(lost), 11, MUTED, align="right")
    for turn in range(0, turns + 1, math.ceil(turns / 20)):
        x = plot.left + plot.width * turn / turns
        ui.text((x - 15, plot.bottom + 4, 30, 16), str(turn), 11, MUTED, align="center")
    for number, (side, look) in enumerate(zip(report.sides, SIDES, strict=True)):
        points = [
            (
                (plot.left + plot.width * turn / turns) * ui.scale,
                (plot.bottom - plot.height * lost / most) * ui.scale,
            )
            for turn, lost in enumerate(side.lost)
        ]
        shapes.polyline(ui.surface, look.bright, points, 2 * ui.scale, 7 * ui.scale * number)
        shapes.disc(ui.surface, look.bright, points[-1], 4 * ui.scale)
