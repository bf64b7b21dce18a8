"""The list of scenarios, with each one's briefing and a Play button."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import game_named, game_names
from skirmish.storage import catalog
from skirmish.storage.files.finding import kind_of, named_files
from skirmish.storage.saves.reading import is_save
from skirmish.storage.saves.results import ResultCount, result_counts
from skirmish.tabletop.seats import HUMAN
from skirmish.text import counted
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED, bright
from skirmish.ui.common import scenes
from skirmish.ui.common.army_summaries import army_summary, draw_levels, draw_lineup, victory_text
from skirmish.ui.common.page import Page, against, box, heading, player_title
from skirmish.ui.common.plan import Plan, levels, remembered_game
from skirmish.ui.editors.files import count_drafts
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROWS_IN_VIEW = 12
_READ_AT_ONCE = 40  # scenarios, which take about a fifth of a second


class ScenariosScreen(Page):
    plan: Plan

    def __init__(self) -> None:
        self._reading = len(named_files("scenarios")) > _READ_AT_ONCE
        self._all = catalog.bundled_scenarios() if self._reading else catalog.scenarios()
        games = [game_named(name) for name in game_names()]
        self._games = {g.name: g for g in games if any(s.rules == g.name for s in self._all)}
        self._paths: list[Path] = []  # the file of each row of the list
        self._in_editor = False
        self._rows_pictured = -1
        self._tallies = result_counts()
        self._problems: list[str] | None = None
        self._briefing = ScrollPane("Briefing")
        self._list: ListBox[Scenario] = ListBox(
            "Scenarios",
            lambda scenario: scenario.name,
            paint=self._draw_row,
            row=68,
            pick=self._pick,
            open=lambda scenario: self._play(),
        )

    def enter(self) -> None:
        self._drafts = count_drafts("scenarios")
        if self._problems is None:
            self._problems, self._opponent = [], self.app.settings.opponent
            self._show_game(remembered_game(self.app.settings).name)
            self.app.run_in_background(self._read_all, self._on_read)
        elif self._in_editor:
            self._in_editor = False
            self._read_again()

    def update(self, seconds: float) -> float | None:
        """Add one row's picture in each frame, so that the screen opens at once."""
        self._rows_pictured += 1
        return 0 if self._rows_pictured < _ROWS_IN_VIEW else None

    def dropped(self, path: Path) -> bool:
        if taken := not is_save(path) and kind_of(path) == "scenarios":
            self._read_again(navigation.add_scenario(self.app, path))
        return taken

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, "Scenarios", 620)
        game = self.plan.game
        titles = {name: each.title for name, each in self._games.items()}
        segments(ui, tools, "Game", titles, game.name, self._show_game)
        left, center, right = across(body, 300, None, 380, gap=14)
        side_column = Column(left, 10)
        self._draw_editor_buttons(ui, side_column.take_last(40))
        if self._drafts:
            words = f"{counted(self._drafts, 'unsaved draft')}, under Manage"
            ui.text(side_column.take_last(18), words, 13, GOLD, align="center")
        self._draw_list(ui, side_column.rest)
        scenes.draw_scene(ui, center, scenes.scene_of(self.plan.scenario, self.plan.figures))
        column = Column(right, 10)
        buttons = column.take_last(64)
        self._draw_briefing(ui, box(ui, column.rest))
        setup, play = across(buttons, 120, None, gap=10)
        button(ui, setup, "Set up…", self._set_up, tip="Choose armies, ground, players and options")
        action = None if self.plan.refusal else self._play
        button(ui, play, "Play", action, variant="primary", note=against(self._shown_opponent))

    @property
    def _shown_opponent(self) -> str:
        return self.plan.players[1]

    def _draw_editor_buttons(self, ui: Ui, row: FRect) -> None:
        app, game, path = self.app, self.plan.game, self._paths[self._list.index or 0]
        new = partial(self._open_editor, navigation.new_scenario, app, game)
        edit = partial(self._open_editor, navigation.edit_scenario, app, path)
        manage = partial(self._open_editor, navigation.open_library, app, "scenarios", game)
        left, middle, right = across(row, None, None, None)
        button(ui, left, "New", new, tip="Make a scenario of your own")
        button(ui, middle, "Edit", edit, tip="A bundled one is saved as a copy")
        button(ui, right, "Manage", manage, tip="Drafts, export, import, delete")

    def _open_editor(self, navigate: Callable[..., object], *arguments: object) -> None:
        navigate(*arguments)
        self._in_editor = True

    def _read_all(self) -> list[str]:
        """Read every scenario into the catalog's cache, in the background. Returns the problems."""
        for path in named_files("scenarios").values():
            with suppress(Refusal):
                catalog.read_scenario(path)
            self.app.wait_for_frame()
        return catalog.problems()

    def _on_read(self, problems: list[str]) -> None:
        self._problems = problems
        if self._reading and not self._in_editor:
            self._read_again()

    def _read_again(self, wanted: Path | None = None) -> None:
        """List the scenarios again, and pick `wanted`, or else one that is new or has changed."""
        before, self._all = self._all, catalog.scenarios()
        fresh = (each.path for each in self._all if not (self._reading or each in before))
        wanted = wanted or next(fresh, self._paths[self._list.index or 0])
        self._reading = False
        rules = (each.rules for each in self._all if each.path == wanted)
        self._show_game(next(rules, self.plan.game.name), wanted)

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        column = Column(inset(rect, 8))
        summary = self.plan.game.summary
        words = inset(column.take(ui.height_of(summary, column.width - 16, 13) + 10), 8, 4)
        ui.paragraph(words, summary, 13, MUTED)
        broken = column.take_last(34) if self._problems else None
        if self._reading:
            ui.text(column.take_last(20), "Reading your scenarios…", 13, MUTED, align="center")
        self._list.draw(ui, column.rest, autofocus=True)
        if broken and self._problems:
            text = "\n".join(self._problems)
            note = ConfirmDialog("Files that are left out", text, "Close", lambda: None, cancel="")
            label = f"{counted(len(self._problems), 'file')} cannot be read"
            button(ui, broken, label, partial(self.app.push, note), variant="danger")

    def _draw_row(self, ui: Ui, row: FRect, scenario: Scenario) -> None:
        picture, words = across(inset(row, 6), row.height - 12, None, gap=12)
        if (
            self._rows_pictured >= _ROWS_IN_VIEW
            or scenario in self._list.items[: self._rows_pictured]
        ):
            scenes.draw_scene(ui, picture, scenes.scene_of(scenario))
        lines = Column(inset(words, 0, 5), 0)
        ui.text(lines.take(24), scenario.name, 15)
        beaten = [name for name in levels(self.plan.game) if self._tally(scenario, name).won]
        if beaten:
            ui.text(lines.rest, f"Won against {player_title(beaten[-1])}", 12, GOOD)
        elif scenario is self._list.items[0]:
            ui.text(lines.rest, "Start here", 12, GOLD)
        else:
            ui.text(lines.rest, scenario.map.name, 12, MUTED)

    def _draw_briefing(self, ui: Ui, column: Column) -> None:
        plan, scenario = self.plan, self.plan.scenario
        foot = Column(column.take_last(122), 6)
        ui.text(column.take(32), scenario.name, 22, IVORY, "title")
        with self._briefing.open(ui, column.rest) as text:
            for words, color in ((plan.refusal, BAD), (scenario.briefing, IVORY)):
                if words:
                    ui.paragraph_in(text, words, color=color, gap=14)
            for side, army in enumerate(plan.armies):
                name, size = across(text.take(22, 2), None, 150)
                title = "An army dealt at random" if plan.deck else army.name
                ui.text(name, title, 15, bright(scenario.colors[side]), "bold")
                summary = "" if plan.deck else army_summary(plan.game, army, plan.prices)
                ui.text(size, summary, 12, MUTED, align="right")
                if not plan.deck:
                    draw_lineup(ui, text.take(48, 6), army, scenario.colors[side])
                aims = victory_text(scenario, side)
                ui.paragraph_in(text, aims, 13, MUTED, gap=12)
        self._draw_opponents(ui, foot)

    def _draw_opponents(self, ui: Ui, column: Column) -> None:
        names = levels(self.plan.game)
        heading(ui, column, "Opponent")
        draw_levels(ui, column.take(36), self.plan.game, self._shown_opponent, self._set_opponent)
        for cell, name in zip(across(column.rest, *[None] * len(names)), names[:-1], strict=False):
            tally, lines = self._tally(self.plan.scenario, name), Column(cell, 0)
            counts = {"won": tally.won, "lost": tally.lost, "drawn": tally.drawn}
            said = [f"{word} {count}" for word, count in counts.items() if count] or ["not played"]
            for words in said:
                color = GOOD if words.startswith("won") else MUTED
                ui.text(lines.take(17), words, 12, color, align="center")

    def _tally(self, scenario: Scenario, level: str) -> ResultCount:
        key = (scenario.rules, scenario.name, level)
        found = (t for t in self._tallies if (t.rules, t.scenario, t.opponent) == key)
        return next(found, ResultCount(*key, 0, 0, 0))

    def _show_game(self, name: str, wanted: Path | None = None) -> None:
        game = self._games.get(name) or next(iter(self._games.values()))
        items = [each for each in self._all if each.rules == game.name]
        items.sort(key=lambda each: (each.name != game.first_scenario, each.own))
        self._paths = [each.path for each in items]
        index = self._paths.index(wanted) if wanted in self._paths else 0
        self._list.fill([each.value for each in items], index)
        self._pick(items[index].value)

    def _pick(self, scenario: Scenario) -> None:
        self.plan, self._briefing.offset = Plan.of(scenario, self._opponent), 0

    def _set_opponent(self, name: str) -> None:
        self._opponent, self.plan = name, replace(self.plan, players=(HUMAN, name))

    def _set_up(self) -> None:
        self.app.push(SetupScreen(self.plan))

    def _play(self) -> None:
        navigation.play(self.app, self.plan)
