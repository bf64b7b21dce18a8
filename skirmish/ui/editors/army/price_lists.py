"""How the library lists, shows, reads and writes house price lists (F3)."""

from pathlib import Path

from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.storage.formats.prices import PriceList, price_list_data, price_list_from
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.text import counted, title_of_key
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.common.army_summaries import BANNER
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army.price_editor import PriceEditor
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui


class PriceListDocumentType(DocumentType[PriceList]):
    kind = "prices"
    title = "Price lists"

    def games(self) -> list[Ruleset]:
        return [game for game in super().games() if game.prices]

    def blank(self, game: Ruleset) -> PriceList:
        return PriceList("House prices", game.name, game.prices)

    def load(self, path: Path) -> PriceList:
        return catalog.load_price_list(path)

    def data(self, value: PriceList) -> TomlTable:
        return price_list_data(value)

    def read(self, data: TomlTable, where: Where) -> PriceList:
        return price_list_from(data, where)

    def editor(self, draft: Draft[PriceList]) -> Screen:
        return PriceEditor(draft)

    def summary(self, value: PriceList) -> str:
        return f"{counted(len(value.changed), 'price')} changed"

    def draw_thumbnail(self, ui: Ui, rect: FRect, value: PriceList) -> None:
        draw_portrait(ui, rect, BANNER, None)

    def draw_preview(self, ui: Ui, rect: FRect, value: PriceList) -> None:
        column, changed, usual = Column(rect, 0), value.changed, game_named(value.rules).prices
        for key, steps in value.whole.items():
            row = column.take(min(28, rect.height / len(usual)))
            name, prices, was = across(row, 180, None, None)
            ui.text(name, title_of_key(key), 14, GOLD if key in changed else MUTED)
            ui.text(prices, ", ".join(map(str, steps)), 14, GOLD if key in changed else IVORY)
            ui.text(was, f"was {', '.join(map(str, usual[key]))}" * (key in changed), 13, MUTED)
