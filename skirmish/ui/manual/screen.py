"""The rules, read in the window. It can be opened at any numbered rule."""

from functools import partial

from pygame import Event, FRect

from skirmish.errors import Refusal
from skirmish.games import ruleset_named, ruleset_names
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, TEXT, mix
from skirmish.ui.common.page import Page
from skirmish.ui.manual.pages import FOLDER, Block, read_page
from skirmish.ui.manual.typesetting import PlacedBlock, Typesetter
from skirmish.ui.toolkit.buttons import segments
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_MAX_TEXT_WIDTH = 860


class RulesScreen(Page):
    page: str
    marked: int | None  # the block that a rule's number or a search has led to
    _wanted: int | None  # the block to scroll to, once the page is laid out
    _laid_out_for: tuple[float, float] | None  # the width and scale

    def __init__(self, game: str, rule: str = "") -> None:
        titles = {name: ruleset_named(name).title for name in ruleset_names()}
        titles["table"] = "The table"
        self._titles = {name: titles[name] for name in titles if (FOLDER / f"{name}.md").is_file()}
        if game not in self._titles:
            raise Refusal(f"The manual has no page for {titles[game]}")
        self._pages = {name: read_page(name) for name in self._titles}
        # Where two games use one number, the game that was asked for has it.
        self._rules = {
            number: (name, index)
            for name in sorted(self._pages, key=lambda name: name == game)
            for index, block in reversed(list(enumerate(self._pages[name])))
            for number in block.rules
        }
        self._pane = ScrollPane("Page")
        self._search = TextField("Find", hint="Find a word or a rule", done=self._find)
        self._contents: ListBox[tuple[int, Block]] = ListBox(
            "Contents",
            _title,
            paint=_draw_heading,
            row=32,
            pick=lambda each: self._scroll_to(each[0]),
        )
        self._placed: list[PlacedBlock] = []
        self._show_page(game)
        if rule in self._rules:
            self._follow(rule)

    def handle(self, event: Event) -> bool:
        """Scroll the page by key, unless the contents have the focus."""
        return self.app.ui.controls.focus != ("Contents", 0) and self._pane.keys(event)

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, "Rules", 760)
        segments(ui, tools, "Game", self._titles, self.page, self._show_page)
        side, sheet = across(body, 290, None, gap=14)
        ui.panel(side)
        column = Column(inset(side, 8))
        self._search.draw(ui, column.take(38))
        self._contents.draw(ui, column.rest)
        ui.panel(sheet)
        view = inset(sheet, 10, 12)
        width = min(_MAX_TEXT_WIDTH, view.width - 60)
        self._lay_out(ui, width)
        with self._pane.open(ui, view) as column:
            whole = column.take(self._placed[-1].rect.bottom + 24)
            corner = (view.centerx - width / 2, whole.top)
            for index, placed in enumerate(self._placed):
                if placed.rect.move(corner).inflate(0, 16).colliderect(view):
                    self._draw_block(ui, placed, corner, marked=index == self.marked)

    def _lay_out(self, ui: Ui, width: float) -> None:
        if self._laid_out_for != (width, ui.scale):
            if self._laid_out_for and self._wanted is None:  # keep the reader's place in a resize
                self._wanted = sum(each.rect.bottom < self._pane.offset for each in self._placed)
            self._laid_out_for = (width, ui.scale)
            self._placed = Typesetter(ui, width, self._has_target).lay_out(self._pages[self.page])
        if self._wanted is not None:
            above = 90 if self._wanted == self.marked else 8
            self._pane.offset = max(0, self._placed[self._wanted].rect.top - above)
            self._wanted = None

    def _draw_block(
        self, ui: Ui, placed: PlacedBlock, at: tuple[float, float], *, marked: bool
    ) -> None:
        if marked:
            ui.panel(placed.rect.move(at).inflate(24, 10), mix(PANEL, GOLD, 0.1), GOLD, 8)
        for rect, color in placed.fills:
            ui.panel(rect.move(at), color, None, 4)
        for run in placed.runs:
            rect = run.rect.move(at)
            ui.text(rect, run.text, run.size, run.color, run.style)
            follow = partial(self._follow, run.link)
            if run.link and ui.add(Control(run.text, ui.px(rect), follow, focusable=False)).pointed:
                ui.line(rect.move(0, -2).bottomleft, rect.move(0, -2).bottomright, color=run.color)

    def _show_page(self, page: str) -> None:
        self.page, self._pane.offset = page, 0
        self.marked = self._wanted = self._laid_out_for = None
        blocks = enumerate(self._pages[page])
        self._contents.fill([each for each in blocks if each[1].kind == "heading"])

    def _scroll_to(self, index: int) -> None:
        self._wanted = index

    def _mark(self, page: str, index: int) -> None:
        if page != self.page:
            self._show_page(page)
        self.marked = self._wanted = index
        earlier = sum(heading <= index for heading, _ in self._contents.items)
        self._contents.fill(self._contents.items, max(0, earlier - 1))

    def _has_target(self, link: str) -> bool:
        return link in self._rules or _page_of(link) in self._pages

    def _follow(self, link: str) -> None:
        if link in self._rules:
            self._mark(*self._rules[link])
        else:
            self._show_page(_page_of(link))

    def _find(self) -> None:
        """Mark the next block that has the typed words, wrapping to the top, or go to a rule."""
        words, blocks = self._search.text.strip(), self._pages[self.page]
        if words.upper() in self._rules:
            self._follow(words.upper())
            return
        found = [n for n, block in enumerate(blocks) if words.casefold() in block.text.casefold()]
        if not found:
            raise Refusal(f"“{words}” is not on this page")
        later = (index for index in found if self.marked is None or index > self.marked)
        self._mark(self.page, next(later, found[0]))


def _page_of(link: str) -> str:
    return link.partition("#")[0].removesuffix(".md")


def _title(heading: tuple[int, Block]) -> str:
    return heading[1].text


def _draw_heading(ui: Ui, row: FRect, heading: tuple[int, Block]) -> None:
    minor = heading[1].depth > 2
    words = inset(row, 12, 0).move(14 * minor, 0).clip(row)
    ui.text(words, _title(heading), 13 if minor else 14, MUTED if minor else TEXT)
