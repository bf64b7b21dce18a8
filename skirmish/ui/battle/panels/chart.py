"""The panel that charts both sides' losses, turn by turn."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.miniatures import ArmyColors
from skirmish.reports.battle import BattleReport, losses_chart
from skirmish.ui.art.palette import BACKGROUND, MUTED, bright
from skirmish.ui.toolkit.chart import draw_chart
from skirmish.ui.toolkit.ui import Ui


def draw_losses(ui: Ui, box: FRect, report: BattleReport, colors: Sequence[ArmyColors]) -> None:
    chart = losses_chart(report, as_share=False)
    ui.panel(box, BACKGROUND, None)
    ui.text((box.left + 14, box.top + 6, box.width - 28, 20), chart.title, 12, MUTED, "bold")
    plot = FRect(box.left + 44, box.top + 36, box.width - 68, box.height - 62)
    draw_chart(ui, plot, chart, [bright(each) for each in colors])
