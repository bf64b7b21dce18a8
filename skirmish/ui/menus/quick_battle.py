"""Quick battle: a new mission for one of the player's armies, at the difficulty that they ask."""

from functools import partial

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.games import game_named, game_names
from skirmish.miniatures import side_colors
from skirmish.missions import DIFFICULTIES, KINDS, Difficulty, Mission
from skirmish.storage import catalog
from skirmish.tabletop.armies import Army
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, GOLD, IVORY, MUTED, bright
from skirmish.ui.common import scenes
from skirmish.ui.common.army_summaries import army_summary, draw_figures, draw_levels, draw_lineup
from skirmish.ui.common.mission_worker import MissionWorker
from skirmish.ui.common.own_armies import own_armies
from skirmish.ui.common.page import Page, against, box, heading
from skirmish.ui.common.plan import Plan, level_or_weakest, remembered_game
from skirmish.ui.editors.scenarios.document_type import ScenarioDocumentType, keep_scenario
from skirmish.ui.setup.pickers import choose_own_army
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.buttons import button, chooser, segments
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ANY_KIND = "Any kind"
_DIFFICULTY_TIPS = {
    name: f"A veteran in your place would win about {chance:.0%} against another"
    for name, chance in DIFFICULTIES.items()
}


class QuickBattleScreen(Page):
    _game: Game
    _army: Army

    def __init__(self, effort: float = 1) -> None:
        self._effort = effort
        self._kind = ""
        self._worker: MissionWorker | None = None
        self._plan: Plan | None = None
        self._is_kept = False
        self._briefing = ScrollPane("Briefing")

    @property
    def mission(self) -> Mission | None:
        return self._worker.mission if self._worker else None

    def enter(self) -> None:
        if not self._worker:
            self._show_game(remembered_game(self.app.settings).name)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def draw(self, ui: Ui) -> None:
        assert self._worker
        if (mission := self.mission) and not self._plan:
            self._plan = Plan.of(mission.scenario, self.app.settings.opponent)
        body, tools = self.frame(ui, "Quick battle", 620)
        titles = {name: game_named(name).title for name in game_names()}
        segments(ui, tools, "Game", titles, self._game.name, self._set_game)
        left, center, right = across(body, 312, None, 380, gap=14)
        choices, briefing = Column(left, 10), Column(right, 10)
        tip = "A new table, enemy and twist"
        button(ui, choices.take_last(64), "Another mission", self._generate, tip=tip)
        self._draw_choices(ui, box(ui, choices.rest))
        self._draw_buttons(ui, briefing)
        if mission and self._plan:
            _draw_table(ui, Column(center, 0), mission, self._plan)
            self._draw_briefing(ui, box(ui, briefing.rest), mission, self._plan)
        else:
            ui.panel(briefing.rest)
            _draw_waiting(ui, center, self._worker)

    def _draw_choices(self, ui: Ui, column: Column) -> None:
        app, army = self.app, self._army
        heading(ui, column, "Your army")
        choose = partial(choose_own_army, app, self._game, army, self._set_army)
        chooser(ui, column.take(40), "Your army", army.name, choose)
        colors = self._plan.scenario.colors[0] if self._plan else None
        draw_lineup(ui, column.take(46), army, colors or side_colors((army.colors, None))[0])
        ui.text(column.take(18, 16), army_summary(self._game, army), 13, MUTED)
        heading(ui, column, "Difficulty")
        titles, chosen = {name: name.title() for name in DIFFICULTIES}, app.settings.difficulty
        row = column.take(36, 16)
        segments(ui, row, "Difficulty", titles, chosen, self._set_difficulty, _DIFFICULTY_TIPS)
        heading(ui, column, "Mission")
        shown = KINDS[self._kind].title if self._kind else _ANY_KIND
        chooser(ui, column.take(40, 16), "Kind of mission", shown, self._choose_kind)
        heading(ui, column, "Opponent")
        draw_levels(ui, column.take(36), self._game, self._opponent, self._set_opponent)

    def _draw_briefing(self, ui: Ui, column: Column, mission: Mission, plan: Plan) -> None:
        scenario, enemy = mission.scenario, plan.armies[1]
        heading(ui, column, "Briefing")
        assert self._worker
        foot = f"{mission.describe_chance()}. Seed {self._worker.seed}."
        ui.paragraph(column.take_last(ui.height_of(foot, column.width, 12)), foot, 12, MUTED)
        with self._briefing.open(ui, column.rest) as text:
            for paragraph in scenario.briefing.split("\n\n"):
                ui.paragraph_in(text, paragraph, 15, IVORY, gap=10)
            for weather in scenario.weather:
                ui.paragraph_in(text, f"{weather.summary(scenario.map.grid)}.", 13, MUTED, gap=10)
            name, size = across(text.take(28, 4), None, 150)
            ui.text(name, enemy.name, 15, bright(scenario.colors[1]), "bold")
            ui.text(size, army_summary(plan.game, enemy), 12, MUTED, align="right")
            draw_figures(ui, text, plan, 1)

    def _draw_buttons(self, ui: Ui, column: Column) -> None:
        app, plan = self.app, self._plan
        play = partial(navigation.play, app, plan) if plan else None
        note = against(self._opponent)
        button(ui, column.take_last(64), "Play", play, variant="primary", note=note, autofocus=True)
        left, middle, right = across(column.take_last(40), None, None, None, gap=10)
        keep = partial(self._keep, plan) if plan and not self._is_kept else None
        export = partial(ScenarioDocumentType(app).export, plan.scenario) if plan else None
        set_up = (lambda: app.push(SetupScreen(plan))) if plan else None
        button(ui, left, "Kept" if self._is_kept else "Keep", keep, tip="Add it to your scenarios")
        button(ui, middle, "Export…", export, tip="Write it as one file, to send to a friend")
        button(ui, right, "Set up…", set_up, tip="Choose players, real dice and options")

    @property
    def _opponent(self) -> str:
        return level_or_weakest(self._game, self.app.settings.opponent)

    def _generate(self) -> None:
        self.close()
        request = self._army, self.app.settings.difficulty, self._kind or None, self._effort
        self._worker = MissionWorker(self.app, *request)
        self._plan, self._is_kept, self._briefing.offset = None, False, 0

    def _show_game(self, name: str) -> None:
        """Make a mission for the army last picked, the player's latest, or the game's usual one."""
        game = self._game = game_named(name)
        own, usual = own_armies(game), catalog.load_scenario(game.first_scenario).sides[0].army
        known = [*own, *(each.value for each in catalog.armies(name))]
        last = (each for each in known if each.name == self.app.settings.army)
        self._army = next(last, own[0] if own else usual)
        self._generate()

    def _set_game(self, name: str) -> None:
        self.app.change_settings(game=name)
        self._show_game(name)

    def _set_army(self, army: Army) -> None:
        self._army = army
        self.app.change_settings(army=army.name, game=army.rules)
        self._generate()

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.app.change_settings(difficulty=difficulty)
        self._generate()

    def _set_opponent(self, name: str) -> None:
        self.app.change_settings(opponent=name)
        self._plan = None

    def _choose_kind(self) -> None:
        def choose(kind: str) -> None:
            self._kind = kind
            self._generate()

        kinds = (Option(kind.title, name, kind.summary) for name, kind in KINDS.items())
        options = [Option(_ANY_KIND, ""), *kinds]
        self.app.push(Picker("Which kind of mission?", options, choose, self._kind))

    def _keep(self, plan: Plan) -> None:
        keep_scenario(self.app, plan.scenario)
        self._is_kept = True


def _draw_table(ui: Ui, column: Column, mission: Mission, plan: Plan) -> None:
    name = mission.scenario.name
    size = next((s for s in (26, 22) if ui.width_of(name, s, "title") <= column.width), 18)
    ui.text(column.take(36), name, size, IVORY, "title", "center")
    kind = f"{KINDS[mission.kind].title} · {mission.twist}"
    ui.text(column.take(22, 8), kind, 15, GOLD, "bold", "center")
    scenes.draw_scene(ui, column.rest, scenes.scene_of(mission.scenario, plan.figures))


def _draw_waiting(ui: Ui, rect: FRect, worker: MissionWorker) -> None:
    ui.panel(rect)
    column = Column(centered(rect, min(360, rect.width - 40), 90), 10)
    if worker.refusal:
        ui.paragraph(column.rest, f"{worker.refusal}.", color=BAD, align="center")
        return
    ui.text(column.take(30), "Making a mission", 20, IVORY, "title", "center")
    draw_progress(ui, column.take(12), worker.share)
    ui.text(column.take(20), "Test battles set the enemy's strength.", 13, MUTED, align="center")
