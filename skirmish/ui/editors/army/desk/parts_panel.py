"""The pictures from which a player picks a ready kit, or a part for one slot."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect, Surface

from skirmish.miniatures import SLOTS, ArmyColors, Facts, Kit, parts_for
from skirmish.miniatures.choices import ready_kits, with_each_part
from skirmish.miniatures.portraits import Framing, portrait
from skirmish.text import title_of_key
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, IVORY, MUTED, RAISED, mix
from skirmish.ui.common.portrait import surface_of
from skirmish.ui.toolkit.buttons import button, hover_color
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_READY = "ready"
_TABS = {_READY: "Ready kits", **SLOTS}
_TABS_PER_ROW = 5
_CELL_WIDTH, _LABEL_HEIGHT = 92, 20  # a cell is at least this wide
_CELL = mix(RAISED, MUTED, 0.2)
_FACINGS = {"back": 25, "right_hand": 200, "left_hand": 160}  # for a person, if not the front
# The slots whose parts would hide or dwarf those that a tab's pictures are to show.
_LEFT_OUT = {
    "body": ("stand", "mount"),
    "head": ("right_hand", "left_hand", "helmet"),
    "armor": ("stand", "mount", "right_hand", "left_hand"),
    "helmet": ("right_hand", "left_hand"),
    "right_hand": ("stand", "mount", "left_hand"),
    "left_hand": ("stand", "mount", "right_hand"),
    "back": ("stand", "mount", "right_hand", "left_hand"),
    "mount": ("stand",),
}
_REPAINT_DELAY = 0.25  # seconds, so that a drag over the colors repaints only the large figure


class _Cell(NamedTuple):
    """All that decides a cell's picture."""

    kit: Kit
    colors: ArmyColors
    tab: str
    size: int


class PartsPanel:
    def __init__(self, usual_kits: frozenset[Kit], pick: Callable[[Kit], object]) -> None:
        """The `usual_kits`, which are those of the game's own armies, are listed first."""
        self._usual_kits, self._pick = usual_kits, pick
        self._tab = _READY
        self._pane = ScrollPane("Parts")
        self._pictures: dict[str, tuple[_Cell, Surface]] = {}  # the latest of each cell's title

    def draw(self, ui: Ui, column: Column, kit: Kit, colors: ArmyColors, facts: Facts) -> None:
        if self._tab not in (_READY, *kit.slots):
            self._open(_READY)
        self._draw_tabs(ui, column, kit)
        start = kit if self._tab != _READY else None
        choices = _choices(self._tab, start, facts, self._usual_kits)
        count = int(column.width // (_CELL_WIDTH + 6))
        with self._pane.open(ui, column.rest.move(0, 4).clip(column.rest), 6) as rows:
            width = (rows.width + 6) / count - 6
            for rect, (title, choice) in rows.take_grid(
                choices, count, width + _LABEL_HEIGHT - 6, 6
            ):
                self._draw_choice(ui, rect, title, choice, colors, chosen=choice == kit)

    def _draw_tabs(self, ui: Ui, column: Column, kit: Kit) -> None:
        for cell, tab in column.take_grid(list(_TABS), _TABS_PER_ROW, 32, 6, 6):
            action = partial(self._open, tab) if tab in (_READY, *kit.slots) else None
            button(ui, cell, _TABS[tab], action, on=tab == self._tab)

    def _open(self, tab: str) -> None:
        self._tab, self._pane.offset, self._pictures = tab, 0, {}

    def _draw_choice(
        self, ui: Ui, rect: FRect, title: str, kit: Kit, colors: ArmyColors, *, chosen: bool
    ) -> None:
        column = Column(inset(rect, 4), 0)
        label = column.take_last(_LABEL_HEIGHT - 2)
        tip = title if ui.width_of(title, 11) > label.width else ""
        state = ui.add(Control(title, ui.px(rect), partial(self._pick, kit), tip=tip))
        if not ui.is_visible(rect):
            return
        face = hover_color(mix(_CELL, GOLD, 0.22) if chosen else _CELL, state)
        ui.panel(rect, face, GOLD if chosen else None, 8)
        cell = _Cell(kit, colors, self._tab, ui.px(column.rest).height)
        if picture := self._picture(ui, title, cell):
            shapes.centered(ui.surface, picture, ui.px(column.rest).center)
        ui.text(label, title, 11, GOLD if chosen else IVORY, align="center")

    def _picture(self, ui: Ui, title: str, cell: _Cell) -> Surface | None:
        """A cell's picture, or its earlier one until that has been made."""

        def keep(picture: Surface) -> None:
            pictures[title] = cell, picture

        pictures = self._pictures
        if title not in pictures or pictures[title][0] != cell:
            delay = _REPAINT_DELAY * (title in pictures)
            ui.request(Request(cell, partial(_picture_of, cell), keep, delay))
        return pictures[title][1] if title in pictures else None


@lru_cache(maxsize=4)
def _choices(
    tab: str, kit: Kit | None, facts: Facts, usual_kits: frozenset[Kit]
) -> list[tuple[str, Kit]]:
    """Each choice's title, and the kit that it gives."""
    if kit is None:
        return [(title_of_key(name), each) for name, each in ready_kits(facts, usual_kits).items()]
    kits = with_each_part(kit, tab, facts)
    return [(parts_for(tab)[name].title if name else "None", kits[name]) for name in kits]


def _picture_of(cell: _Cell) -> Surface:
    kit, colors, tab, size = cell
    framing: Framing = "head" if tab in ("head", "helmet") else "whole"
    shown = kit.changed(dict.fromkeys(_LEFT_OUT.get(tab, ()), ""))
    return surface_of(portrait(shown, colors, size, framing=framing, facing=_FACINGS.get(tab)))
