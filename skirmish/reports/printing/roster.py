"""An army on paper: each figure's numbers, what it cost, and boxes to mark its wounds."""

from collections import Counter
from collections.abc import Iterator

from skirmish.engine.scenario import Prices
from skirmish.engine.setup import sample_card
from skirmish.games import game_named
from skirmish.reports.printing.paper import BLACK, GRAY, MARGIN, RULE, TINT, Sheet
from skirmish.tabletop.armies import Army, Entry
from skirmish.text import counted, figure_noun

_TOKEN, _LEFT = 0.56, MARGIN + 0.7
_STAT, _LINE = 0.56, 0.165
_BOX, _PITCH, _NUMBER = 0.13, 0.155, 0.3


class Roster:
    def __init__(
        self, sheet: Sheet, army: Army, prices: Prices | None, points: int, side: int
    ) -> None:
        self._sheet, self._army, self._prices, self._side = sheet, army, prices, side
        self._game, self._points = game_named(army.rules), points
        self._right = sheet.w - MARGIN
        self._y = 0.0
        self._seen: Counter[str] = Counter()

    def write(self) -> None:
        army, game, sheet = self._army, self._game, self._sheet
        notes = [game.title, counted(army.size, figure_noun(game.grid))]
        if game.prices:
            notes.append(f"{game.army_cost(army, self._prices)} of {self._points} points")
        if self._prices:
            notes.append("house prices")
        self._y = sheet.head(army.name, " · ".join(notes))
        for entry in army.entries:
            self._entry(entry)
        for problem in game.problems(army, self._points, self._prices):
            self._make_room(_LINE)
            sheet.pen(9, "bold")
            sheet.words(MARGIN, self._y, self._right - MARGIN, f"Breaks a limit: {problem}.")
            self._y += _LINE

    def _entry(self, entry: Entry) -> None:
        sheet, game, profile = self._sheet, self._game, entry.profile
        card, cost = sample_card(game, profile), game.cost(profile, self._prices)
        bought = game.itemize(profile, self._prices)
        items = [f"{price} for {key.replace('_', ' ')}" for key, price in bought.items()]
        if items:
            items[0] = f"Points: {items[0]}"
        sheet.pen(8.5)
        traits, prices = list(self._lines(card.traits, " · ")), list(self._lines(items, " + "))
        self._make_room(0.8 + _LINE * len(traits + prices))
        sheet.token(MARGIN, self._y, _TOKEN, profile, self._side, square=game.grid)
        width = self._right - _LEFT - len(card.stats) * _STAT - 0.1
        sheet.pen(12, "bold")
        sheet.words(_LEFT, self._y, width, profile.name)
        each = f"{entry.count} × {cost} = {counted(cost * entry.count, 'point')}"
        size = each if game.prices else counted(entry.count, figure_noun(game.grid))
        sheet.pen(9, ink=GRAY)
        sheet.words(_LEFT, self._y + 0.22, width, size)
        self._stats(card.stats)
        self._y += 0.45
        for ink, lines in ((BLACK, traits), (GRAY, prices)):
            sheet.pen(8.5, ink=ink)
            for line in lines:
                sheet.words(_LEFT, self._y, self._right - _LEFT, line)
                self._y += _LINE
        self._boxes(entry)
        sheet.stroke(RULE)
        sheet.line(MARGIN, self._y, self._right, self._y)
        self._y += 0.12

    def _stats(self, stats: tuple[tuple[str, str], ...]) -> None:
        sheet, width = self._sheet, _STAT - 0.04
        for number, (value, name) in enumerate(stats):
            x = self._right - width - (len(stats) - 1 - number) * _STAT
            sheet.set_fill_color(TINT)
            sheet.rect(x, self._y, width, 0.39, style="F")
            sheet.pen(11 if len(value) < 5 else 8.5, "bold")
            sheet.words(x, self._y + 0.13 - sheet.font_size * 0.65, width, value, "C")
            sheet.pen(6.5, ink=GRAY)
            sheet.words(x, self._y + 0.24, width, name, "C")

    def _boxes(self, entry: Entry) -> None:
        """A box for each wound of each figure, numbered as on the table."""
        sheet, x = self._sheet, _LEFT
        wounds = self._game.wounds(entry.profile)
        self._y += 0.05
        for _ in range(entry.count):
            self._seen[entry.profile.name] += 1
            if x > _LEFT and x + _NUMBER + wounds * _PITCH > self._right:
                x = self._new_line()
            sheet.pen(7, ink=GRAY)
            sheet.words(x, self._y, _NUMBER - 0.04, str(self._seen[entry.profile.name]), "R")
            x += _NUMBER
            for _ in range(wounds):
                if x + _BOX > self._right:
                    x = self._new_line() + _NUMBER
                sheet.stroke(BLACK, 0.6)
                sheet.rect(x, self._y, _BOX, _BOX)
                x += _PITCH
        self._y += _BOX + 0.12

    def _lines(self, parts: list[str] | tuple[str, ...], between: str) -> Iterator[str]:
        line = ""
        for part in parts:
            longer = f"{line}{between}{part}" if line else part
            if line and self._sheet.get_string_width(longer) > self._right - _LEFT:
                yield line
                longer = f"{between}{part}".strip()
            line = longer
        if line:
            yield line

    def _new_line(self) -> float:
        self._y += _BOX + 0.07
        self._make_room(_BOX)
        return _LEFT

    def _make_room(self, height: float) -> None:
        if self._y + height > self._sheet.h - MARGIN:
            self._y = self._sheet.head(self._army.name, "Continued")
