"""The briefing: what the battle is about, and how each side's objectives stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Progress
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, GOOD, MUTED, TEXT, Color, bright
from skirmish.ui.battle.house_rules.notes import Note, notes_on
from skirmish.ui.battle.panels.standing import Standing
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui


class _Paragraph(NamedTuple):
    text: str
    size: float
    color: Color
    space_above: float = 0


class Briefing:
    def __init__(self, game: Ruleset, scenario: Scenario) -> None:
        self._game, self._scenario = game, scenario
        self._pane = ScrollPane("Briefing text", stop=False)
        self._notes: dict[str, list[Note]] = {}
        self._scores: list[int] = []

    def refresh(self, battle: AnyBattle) -> None:
        self._notes, self._scores = notes_on(battle), self._scenario.scores(battle.items)

    def height(self, ui: Ui, width: float, sides: Sequence[Standing]) -> float:
        return 2 + sum(
            ui.height_of(each.text, width, each.size) + each.space_above
            for each in self._paragraphs(sides)
        )

    def draw(self, ui: Ui, box: FRect, sides: Sequence[Standing]) -> None:
        with self._pane.open(ui, box, 0) as rows:
            for text, size, color, space_above in self._paragraphs(sides):
                rows.take(space_above)
                ui.paragraph_in(rows, text, size, color)

    def _paragraphs(self, sides: Sequence[Standing]) -> Iterator[_Paragraph]:
        scenario = self._scenario
        limit = f" · ends after turn {scenario.turn_limit}" if scenario.turn_limit else ""
        yield _Paragraph(scenario.name, 16, TEXT)
        yield _Paragraph(self._game.title + limit, 12, MUTED)
        yield _Paragraph(scenario.briefing or self._game.summary, 13, TEXT, 6)
        if scenario.sides[0].edge != "south":
            # The view turns to the player's edge, so north is then not up.
            edges = (
                f"{it.name}: {each.edge} edge."
                for it, each in zip(sides, scenario.sides, strict=True)
            )
            yield _Paragraph(" ".join(edges), 12.5, MUTED, 6)
        if scenario.is_scored:
            target = scenario.score_to_win
            rule = f", or the first to have {target} as a turn ends" if target else ""
            rule = f"If nothing else decides it, the side with most victory points wins{rule}."
            yield _Paragraph(rule, 12.5, MUTED, 6)
        yield from self._objectives(sides)
        for heading, notes in self._notes.items():
            yield _Paragraph(heading, 13.5, GOLD, 10)
            for text, detail in notes:
                if text:
                    yield _Paragraph(text, 13, TEXT, 2)
                if detail:
                    yield _Paragraph(detail, 12.5, MUTED)

    def _objectives(self, sides: Sequence[Standing]) -> Iterator[_Paragraph]:
        """Each side's score and objectives. Objectives that all sides share are given once."""
        is_scored = self._scenario.is_scored
        are_shared = len({tuple(wanted for wanted, _ in it.objectives) for it in sides}) == 1
        for number, side in enumerate(sides):
            score = f" · {counted(self._scores[number], 'point')}" if is_scored else ""
            if side.objectives or score:
                name = f"{side.name} · {side.player}{score}"
                yield _Paragraph(name, 13.5, bright(side.colors), 6 if are_shared else 10)
            for wanted, progress in () if are_shared else side.objectives:
                yield _Paragraph(wanted, 13, TEXT, 2)
                yield _progress(progress, number)
        for index, (wanted, _) in enumerate(sides[0].objectives if are_shared else ()):
            yield _Paragraph(wanted, 13, TEXT, 6)
            for number, side in enumerate(sides):
                yield _progress(side.objectives[index][1], number, f"{side.name}: ")


def _progress(progress: Progress, side: int, prefix: str = "") -> _Paragraph:
    return _Paragraph(prefix + progress.text, 12.5, GOOD if progress.winner == side else MUTED)
