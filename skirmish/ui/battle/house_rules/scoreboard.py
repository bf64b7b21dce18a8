"""The score and the weather, which stay on screen under the top bar."""

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.text import capitalized, counted
from skirmish.ui.art import shapes
from skirmish.ui.art.icons import icon
from skirmish.ui.art.palette import BACKGROUND, IVORY, MUTED, RAISED, bright
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui

_ICON = 24
_MAX_NAME = 90


class Scoreboard:
    """The score and the weather of a battle at one moment."""

    def __init__(self, battle: AnyBattle) -> None:
        scenario = battle.scenario
        self._weather = scenario.weather_with(battle.items)
        self._scores = scenario.scores(battle.items) if scenario.is_scored else []
        self._colors = [bright(each) for each in scenario.colors]
        lines = [
            f"{battle.side_name(side)}: {counted(score, 'victory point')}"
            for side, score in enumerate(self._scores)
        ]
        lines += [each.summary(battle.map.grid) for each in self._weather]
        self._tip = "\n".join([*lines, "Click for the briefing (B)"])

    def width(self, ui: Ui) -> float:
        """The width that the scoreboard needs, which is 0 if it has nothing to show."""
        return sum(self._widths(ui)) + 20 if self._weather or self._scores else 0

    def draw(self, ui: Ui, box: FRect, open_briefing: Callback) -> None:
        if not box.width:
            return
        state = ui.add(Control("Score and weather", ui.px(box), open_briefing, tip=self._tip))
        ui.panel(box, hover_color(BACKGROUND, state), RAISED, 12)
        icons, name, *score = across(inset(box, 10, 0), *self._widths(ui), gap=0)
        for number, each in enumerate(self._weather):
            center = ui.px(icons.move_to(width=_ICON - 4).move(number * _ICON, 0)).center
            shapes.centered(ui.surface, icon(each.kind, round(18 * ui.scale), IVORY), center)
        ui.text(name, self._name, 13)
        if score:
            ui.text(score[1], ":", 16, MUTED, "bold", "center")
            for cell, points, color in zip(score[::2], self._scores, self._colors, strict=True):
                ui.text(cell, str(points), 18, color, "bold", "center")

    @property
    def _name(self) -> str:
        """The weather's name. Several kinds at once have only their icons."""
        return capitalized(self._weather[0].title) if len(self._weather) == 1 else ""

    def _widths(self, ui: Ui) -> list[float]:
        name = min(_MAX_NAME, ui.width_of(self._name, 13)) + 2
        widths = [_ICON * len(self._weather), name + 8 * bool(self._weather and self._scores)]
        if self._scores:
            first, second = (ui.width_of(str(each), 18, "bold") + 8 for each in self._scores)
            widths += [first, 10, second]
        return widths
