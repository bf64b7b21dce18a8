"""An army's roster: each figure's numbers, what it cost, and boxes to mark its wounds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from skirmish.engine.scenario import Prices
from skirmish.engine.setup import sample_card
from skirmish.games import ruleset_named
from skirmish.miniatures import ArmyColors
from skirmish.reports.printing.document import BLACK, CREAM, GRAY, LIGHT_GRAY, MARGIN, Document
from skirmish.storage.images.portraits import draw_each, portrait_of
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.free_profile import unit_name
from skirmish.text import counted, figure_noun

_PORTRAIT_PIXELS = 240
_MAX_STATS = 9  # in boxes; any more are written as a line
# All in inches.
_MAX_KEPT_TOGETHER = 4  # of an entry, on one page
_PORTRAIT_SIZE, _TEXT_LEFT = 0.8, MARGIN + 0.9
_STAT_WIDTH, _LINE_HEIGHT = 0.56, 0.165
_BOX_SIZE, _BOX_SPACING, _NUMBER_WIDTH = 0.13, 0.155, 0.3


class Roster:
    """Writes a roster down the pages of a document."""

    def __init__(
        self, pdf: Document, army: Army, prices: Prices | None, points: int, colors: ArmyColors
    ) -> None:
        self._pdf, self._army, self._prices = pdf, army, prices
        profiles = (entry.profile for entry in army.entries)
        self._portraits = draw_each(profiles, lambda it: portrait_of(it, colors, _PORTRAIT_PIXELS))
        self._game, self._points = ruleset_named(army.rules), points
        self._right = pdf.w - MARGIN
        self._y = 0.0
        self._numbers: Counter[str] = Counter()  # the last number given to each name

    def write(self) -> None:
        army, game, pdf = self._army, self._game, self._pdf
        notes = [game.title, counted(army.size, figure_noun(game.grid))]
        if game.prices:
            notes.append(f"{game.army_cost(army, self._prices)} of {self._points} points")
        elif game.is_free and (total := game.army_cost(army)):
            notes.append(counted(total, "point"))
        if self._prices:
            notes.append("house prices")
        self._y = pdf.start_page(army.name, " · ".join(notes))
        for entry in army.entries:
            self._write_entry(entry)
        for problem in game.problems(army, self._points, self._prices):
            self._make_room(_LINE_HEIGHT)
            pdf.use_font(9, "bold")
            pdf.write_line(MARGIN, self._y, self._right - MARGIN, f"Breaks a limit: {problem}.")
            self._y += _LINE_HEIGHT

    def _write_entry(self, entry: Entry) -> None:
        pdf, game, profile = self._pdf, self._game, entry.profile
        card, cost = sample_card(game, profile), game.cost(profile, self._prices)
        bought = game.itemize(profile, self._prices)
        items = [f"{price} for {key.replace('_', ' ')}" for key, price in bought.items()]
        if items:
            items[0] = f"Points: {items[0]}"
        pdf.use_font(8.5)
        traits, prices = list(self._wrapped(card.traits, " · ")), list(self._wrapped(items, " + "))
        if game.is_free:
            more = [f"{name} {value}" for value, name in card.stats[_MAX_STATS:]]
            traits = list(self._wrapped(more, " · "))
            traits += [
                w for text in card.situation.splitlines() for w in self._wrapped(text.split(), " ")
            ]
        self._make_room(min(_MAX_KEPT_TOGETHER, 0.8 + _LINE_HEIGHT * len(traits + prices)))
        pdf.image(self._portraits[profile], MARGIN, self._y - 0.07, _PORTRAIT_SIZE, _PORTRAIT_SIZE)
        width = self._right - _TEXT_LEFT - len(card.stats[:_MAX_STATS]) * _STAT_WIDTH - 0.1
        pdf.use_font(12, "bold")
        pdf.write_line(_TEXT_LEFT, self._y, width, profile.name)
        each = f"{entry.count} × {cost} = {counted(cost * entry.count, 'point')}"
        size = each if game.prices else counted(entry.count, figure_noun(game.grid))
        if unit := unit_name(profile):
            size += f" in {unit}"
        pdf.use_font(9, color=GRAY)
        pdf.write_line(_TEXT_LEFT, self._y + 0.22, width, size)
        self._write_stats(card.stats[:_MAX_STATS])
        self._y += 0.47
        for color, lines in ((BLACK, traits), (GRAY, prices)):
            for line in lines:
                self._make_room(_LINE_HEIGHT)
                pdf.use_font(8.5, color=color)
                pdf.write_line(_TEXT_LEFT, self._y, self._right - _TEXT_LEFT, line)
                self._y += _LINE_HEIGHT
        self._draw_wound_boxes(entry)
        pdf.use_stroke(LIGHT_GRAY)
        pdf.line(MARGIN, self._y, self._right, self._y)
        self._y += 0.12

    def _write_stats(self, stats: tuple[tuple[str, str], ...]) -> None:
        pdf, width = self._pdf, _STAT_WIDTH - 0.04
        for number, (value, name) in enumerate(stats):
            x = self._right - width - (len(stats) - 1 - number) * _STAT_WIDTH
            pdf.set_fill_color(CREAM)
            pdf.rect(x, self._y, width, 0.39, style="F")
            pdf.use_font(11 if len(value) < 5 else 8.5, "bold")
            pdf.write_line(x, self._y + 0.13 - pdf.font_size * 0.65, width, value, "C")
            pdf.use_font(6.5, color=GRAY)
            pdf.write_line(x, self._y + 0.24, width, name, "C")

    def _draw_wound_boxes(self, entry: Entry) -> None:
        """Draw a box for each wound of each figure, numbered as on the table."""
        pdf, x = self._pdf, _TEXT_LEFT
        wounds = self._game.wounds(entry.profile)
        self._y += 0.05
        for _ in range(entry.count):
            self._numbers[entry.profile.name] += 1
            if x > _TEXT_LEFT and x + _NUMBER_WIDTH + wounds * _BOX_SPACING > self._right:
                x = self._new_line()
            pdf.use_font(7, color=GRAY)
            pdf.write_line(
                x, self._y, _NUMBER_WIDTH - 0.04, str(self._numbers[entry.profile.name]), "R"
            )
            x += _NUMBER_WIDTH
            for _ in range(wounds):
                if x + _BOX_SIZE > self._right:
                    x = self._new_line() + _NUMBER_WIDTH
                pdf.use_stroke(BLACK, 0.6)
                pdf.rect(x, self._y, _BOX_SIZE, _BOX_SIZE)
                x += _BOX_SPACING
        self._y += _BOX_SIZE + 0.12

    def _wrapped(self, parts: Sequence[str], between: str) -> Iterator[str]:
        """Parts joined into lines that fit the page. No part is split."""
        line = ""
        for part in parts:
            longer = f"{line}{between}{part}" if line else part
            if line and self._pdf.get_string_width(longer) > self._right - _TEXT_LEFT:
                yield line
                longer = f"{between}{part}".strip()
            line = longer
        if line:
            yield line

    def _new_line(self) -> float:
        self._y += _BOX_SIZE + 0.07
        self._make_room(_BOX_SIZE)
        return _TEXT_LEFT

    def _make_room(self, height: float) -> None:
        if self._y + height > self._pdf.h - MARGIN:
            self._y = self._pdf.start_page(self._army.name, "Continued")
