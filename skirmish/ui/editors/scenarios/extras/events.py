"""The list of events, and the form for one: what sets it off, and what it does."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import shapely

from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import TRIGGERS, ScenarioEvent, When
from skirmish.errors import Refusal
from skirmish.geometry.map import Area
from skirmish.geometry.points import Polyline
from skirmish.geometry.region import corners_of, shape_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.storage.formats.objectives import MAX_SCORE
from skirmish.storage.formats.scenario_events import MAX_EVENTS, MAX_MESSAGE
from skirmish.storage.formats.scenarios import MAX_TURNS
from skirmish.storage.formats.shapes import squares_within
from skirmish.tabletop.armies import MAX_FIGURES
from skirmish.text import unused_name
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.extras.section import Section
from skirmish.ui.editors.scenarios.fields import Fields, draw_list_row
from skirmish.ui.editors.scenarios.weather_rows import draw_weather_buttons
from skirmish.ui.toolkit.buttons import button, chooser
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.text_area import TextArea

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

# The fields of an event that list names, and what the event does to each thing that they name.
_VERBS = {"reserves": "Call", "open_doors": "Open", "remove_areas": "Remove"}


class EventSection(Section[ScenarioEvent]):
    noun, max_count = "event", MAX_EVENTS
    add_label = "Add an event"

    def __init__(self, editor: "ScenarioEditor") -> None:
        super().__init__(editor)
        self._area: int | None = None  # the new area that the tools reshape; None means the zone
        self._message = TextArea(
            "Message",
            hint="A message for the players",
            change=lambda text: self.change("message", message=text[:MAX_MESSAGE].strip()),
            commands=editor.handle_shortcut,
        )

    @property
    def parts(self) -> Sequence[ScenarioEvent]:
        return self.editor.scenario.events

    def with_parts(self, parts: tuple[ScenarioEvent, ...]) -> Scenario:
        return replace(self.editor.scenario, events=parts)

    def new(self) -> ScenarioEvent:
        name = unused_name("New event", {each.name for each in self.parts})
        return ScenarioEvent("turn", name, turn=min(2, self.editor.scenario.turn_limit or 2))

    def describe(self, part: ScenarioEvent) -> str:
        when = f"turn {part.turn}" if part.when == "turn" else TRIGGERS[part.when].title.lower()
        return f"{part.name or 'An event'}: {when}"

    def select(self, index: int) -> None:
        self.index, self._area = index, None

    def outline(self) -> Polyline:
        if area := self._selected_area:
            return area.points or _outline_of(area)
        return self.selected.zone if self.selected else ()

    def reshape(self, outline: Polyline, run: Hashable) -> None:
        if self.selected and (area := self._selected_area):
            areas = list(self.selected.areas)
            areas[self._area or 0] = self._shaped(area, outline)
            self.change(run, areas=tuple(areas))
        else:
            super().reshape(outline, run)

    def draw_form(self, fields: Fields, part: ScenarioEvent) -> None:
        ui, rows, editor = fields.ui, fields.rows, self.editor
        fields.name("Event's name", lambda name: self.change("event's name", name=name))
        chooser(ui, rows.take(34), "When", TRIGGERS[part.when].title, partial(self._ask_when, part))
        self._draw_trigger(fields, part)
        if self._message.text[:MAX_MESSAGE].strip() != part.message:
            self._message.set(part.message)
        self._message.draw(ui, rows.take(82))
        self._draw_effects(fields, part)
        button(ui, rows.take(32), "Add an effect", partial(self._ask_effect, part))
        if part.weather is not None:
            fields.note(
                "The weather becomes:" if part.weather else "The weather clears, or becomes:"
            )
            draw_weather_buttons(
                ui, rows, editor.game, part.weather, lambda new: self.change(weather=new)
            )

    def _draw_trigger(self, fields: Fields, event: ScenarioEvent) -> None:
        scenario, keys = self.editor.scenario, TRIGGERS[event.when].keys
        if "turn" in keys:
            fields.number("Turn", "turn", range(1, (scenario.turn_limit or MAX_TURNS) + 1))
        if "side" in keys:
            fields.side("Side", lambda side: self.change(side=side, figure=None))
        if "figure" in keys:
            sides = (0, 1) if event.side is None else (event.side,)
            figures = (name for side in sides for name in edits.sure_figures(scenario, side))
            fields.choice("Figure", "figure", _any_or(figures))
        if "prize" in keys:
            fields.choice("Prize", "prize", _any_or(each.name for each in scenario.prizes))
        if "count" in keys:
            fields.number("How many", "count", range(1, MAX_FIGURES + 1))
        if "score" in keys:
            fields.number("Points", "score", range(1, MAX_SCORE + 1))
        if "zone" in keys and event.areas:
            select = partial(self._select_area, None)
            draw_list_row(fields.ui, fields.rows, "Reshape the zone", select, on=self._area is None)

    def _draw_effects(self, fields: Fields, event: ScenarioEvent) -> None:
        for key, verb in _VERBS.items():
            for name in getattr(event, key):
                others = tuple(each for each in getattr(event, key) if each != name)
                self._draw_effect(fields, f"{verb} {name}", {key: others})
        for number, area in enumerate(event.areas):
            areas = (*event.areas[:number], *event.areas[number + 1 :])
            text, select = f"Add {area.name or area.kind}", partial(self._select_area, number)
            self._draw_effect(fields, text, {"areas": areas}, select, on=number == self._area)
        if event.weather is not None:
            self._draw_effect(fields, "Change the weather", {"weather": None})

    def _draw_effect(
        self,
        fields: Fields,
        text: str,
        without: dict[str, Any],
        select: Callback | None = None,
        *,
        on: bool = False,
    ) -> None:
        """Draw an effect's row, with a button that gives the event the values `without` it."""
        words, cross = across(fields.rows.take(30), None, 30, gap=4)
        if select:
            button(fields.ui, words, text, select, on=on, tip="Reshape it on the table")
        else:
            fields.ui.text(words, text)
        button(fields.ui, cross, "×", partial(self.change, **without), tip="Take this effect out")

    def _ask_when(self, event: ScenarioEvent) -> None:
        options = [Option(trigger.title, when) for when, trigger in TRIGGERS.items()]
        self.editor.app.push(Picker("When?", options, partial(self._set_when, event), event.when))

    def _set_when(self, event: ScenarioEvent, when: When) -> None:
        scenario = self.editor.scenario
        if when == "pick-up" and not scenario.prizes:
            raise Refusal("Add a prize first")
        if when == "score" and not scenario.is_scored:
            raise Refusal("Give an objective some victory points first")
        if when != event.when:
            unset = ScenarioEvent(when)
            values = {key: getattr(unset, key) for key in TRIGGERS[event.when].keys}
            usual = {"turn": self.new().turn, "zone": edits.middle_ground(scenario.map), "score": 3}
            if needs := TRIGGERS[when].needs:
                values[needs] = usual[needs]
            self.change(when=when, **values)

    def _ask_effect(self, event: ScenarioEvent) -> None:
        scenario, kinds = self.editor.scenario, self.editor.game.kinds
        named = [area for area in scenario.map.areas if area.name]
        names = {
            "reserves": [each.name for side in scenario.sides for each in side.reserves],
            "open_doors": [area.name for area in named if area.kind == "door" and not area.open],
            "remove_areas": [area.name for area in named],
        }
        options: list[Option[Callback]] = []
        if event.weather is None:
            options.append(Option("Change the weather", partial(self.change, weather=())))
        for key, verb in _VERBS.items():
            had = getattr(event, key)
            options += [
                Option(f"{verb} {name}", partial(self.change, **{key: (*had, name)}))
                for name in dict.fromkeys(names[key])
                if name not in had
            ]
        options += [
            Option(f"Add terrain: {kind}", partial(self._add_area, event, kind))
            for kind in kinds
            if not KINDS[kind].is_barrier
        ]
        self.editor.app.push(Picker("What happens?", options, lambda action: action()))

    def _add_area(self, event: ScenarioEvent, kind: str) -> None:
        area = self._shaped(Area(kind), edits.middle_ground(self.editor.map))
        self.change(areas=(*event.areas, area))
        self._area = len(event.areas)

    def _shaped(self, area: Area, outline: Polyline) -> Area:
        if self.editor.map.grid:
            return replace(area, squares=tuple(squares_within(outline, self.editor.map)))
        return replace(area, points=outline)

    def _select_area(self, number: int | None) -> None:
        self._area = number

    @property
    def _selected_area(self) -> Area | None:
        areas = self.selected.areas if self.selected else ()
        return areas[self._area] if self._area is not None and self._area < len(areas) else None


def _outline_of(area: Area) -> Polyline:
    """The outline of an area's squares if they are joined. A line has none."""
    shape = shape_of(area)
    if area.squares and isinstance(shape, shapely.Polygon):
        return tuple(corners_of(shape.exterior))
    return ()


def _any_or(names: Iterable[str]) -> dict[str | None, str]:
    return {None: "Any", **{name: name for name in names}}
