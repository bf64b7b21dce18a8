"""The list of one side's reserves, and the form for one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.geometry.points import Polyline
from skirmish.storage.formats.reserves import MAX_RESERVES
from skirmish.storage.formats.scenarios import MAX_TURNS
from skirmish.text import capitalized, counted, figure_noun, unused_name
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.armies_tab import EDGE_NAMES
from skirmish.ui.editors.scenarios.extras.section import Section
from skirmish.ui.editors.scenarios.fields import Fields, side_names

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor


class ReserveSection(Section[Reserve]):
    noun, max_count = "reserve", MAX_RESERVES
    add_label = "Add a reserve"

    def __init__(self, editor: "ScenarioEditor", side: int) -> None:
        super().__init__(editor)
        self._side = side

    @property
    def title(self) -> str:
        return f"Reserves of {side_names(self.editor)[self._side]}"

    @property
    def parts(self) -> Sequence[Reserve]:
        return self.editor.scenario.sides[self._side].reserves

    def with_parts(self, parts: tuple[Reserve, ...]) -> Scenario:
        return self.editor.scenario.with_side(self._side, reserves=parts)

    def new(self) -> Reserve:
        scenario = self.editor.scenario
        if scenario.deck:
            raise Refusal("Armies that are dealt cannot have reserves")
        taken = {each.name for side in scenario.sides for each in side.reserves}
        return Reserve(unused_name("Reserves", taken), ())

    def describe(self, part: Reserve) -> str:
        count = sum(map(part.includes, edits.army_figures(self.editor.scenario, self._side)))
        figures = counted(count, figure_noun(self.editor.map.grid))
        return f"{capitalized(part.name)}: {figures}, {part.describe()}"

    def outline(self) -> Polyline:
        return self.selected.zone if self.selected else ()

    def draw_form(self, fields: Fields, part: Reserve) -> None:
        scenario = self.editor.scenario
        fields.name("Reserve's name", partial(self._rename, part.name))
        is_called = any(part.name in event.reserves for event in scenario.events)
        turns = range(1, (scenario.turn_limit or MAX_TURNS) + 1)
        fields.number("Turn", "turn", turns, "Any" if part.roll else "If called" * is_called)
        fields.number("Needs a roll of", "roll", range(2, 7), "No roll", "{}+")
        self._draw_figures(fields, part)
        fields.choice("From", "edge", {None: "Its side's edge", **EDGE_NAMES})
        zone = edits.middle_ground(scenario.map)
        fields.switch("In a zone", bool(part.zone), lambda on: self.change(zone=zone * on))

    def _draw_figures(self, fields: Fields, reserve: Reserve) -> None:
        """Draw a stepper for each kind of figure. One figure always stays on the table."""
        scenario = self.editor.scenario
        army = scenario.sides[self._side].army
        fields.note("How many of each are in it:")
        spare = army.size - 1 - len(scenario.held_in_reserve(self._side))
        for name, (own, free) in self._labels(reserve).items():
            counts = range(len(own) + min(spare, len(free)) + 1)
            fields.stepper(name, len(own), counts, partial(self._set_count, reserve, name))

    def _labels(self, reserve: Reserve) -> dict[str, tuple[list[str], list[str]]]:
        """For each kind of figure, the labels of those in a reserve, and of those in none."""
        found: dict[str, tuple[list[str], list[str]]] = {}
        for figure in edits.army_figures(self.editor.scenario, self._side):
            own, free = found.setdefault(figure.profile.name, ([], []))
            if reserve.includes(figure):
                own.append(figure.label)
            elif not any(each.includes(figure) for each in self.parts):
                free.append(figure.label)
        return found

    def _set_count(self, reserve: Reserve, name: str, count: int) -> None:
        labels = self._labels(reserve)
        own, free = labels[name]
        labels[name] = (own + free[::-1])[:count], []
        self.change(name, figures=tuple(label for own, _ in labels.values() for label in own))

    def _rename(self, old: str, name: str) -> None:
        """Rename the selected reserve, in the events that call it too."""
        scenario = self.changed(name=name)
        events = (
            replace(
                event,
                reserves=tuple(dict.fromkeys(name if it == old else it for it in event.reserves)),
            )
            for event in scenario.events
        )
        self.editor.change_and_prune(replace(scenario, events=tuple(events)), "reserve's name")
