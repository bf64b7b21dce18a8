"""What the players of a free table can do to pieces, besides all that a referee can."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.storage.lengths import typed_length
from skirmish.storage.where import Where
from skirmish.tabletop import commands, free_commands
from skirmish.tabletop.adding import Add, AddArmy
from skirmish.tabletop.aids.editing import RemoveAids
from skirmish.tabletop.aids.templates import ObjectiveMarker
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import ACTIVATED, FACE_DOWN
from skirmish.tabletop.free_profile import FreeProfile, unit_name
from skirmish.tabletop.items import items_of
from skirmish.tabletop.units import Figures, title_of, units_of, unused_unit_name
from skirmish.ui.battle.pieces.actions import PieceAction, PieceActions, all_have, ids_of
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.editors.army.cropper import crop_picture
from skirmish.ui.free.armies import choose_army
from skirmish.ui.free.measures import MeasuresDialog
from skirmish.ui.free.piece_dialogs import NewPieceDialog, PieceDialog
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Menu, TextDialog

_USUAL_MARKERS = ("Shaken", "Pinned", "Down", "Carrying")


class FreeActions(PieceActions):
    def on_figures(self, figures: Figures) -> dict[str, PieceAction]:
        def switch(label: str, mark: str, tip: str, key: int) -> PieceAction:
            return PieceAction(
                label, partial(self.toggle_mark, mark), tip, key, all_have(figures, mark)
            )

        usual = super().on_figures(figures)
        return {
            "activated": switch("Activate", ACTIVATED, "Until the next turn (A)", pygame.K_a),
            **{name: usual.pop(name) for name in ("wound", "heal", "marks")},
            "card": PieceAction(
                "Card", self._edit_card, "Its values, base and looks (C)", pygame.K_c
            ),
            "remove": usual.pop("remove"),
            **usual,
            "unit": PieceAction("Unit", self._ask_unit, "Join pieces into a unit, or split one"),
            "height": PieceAction("Height", self._ask_height, "On a roof, or in flight"),
            "hide": switch("Hide", FACE_DOWN, "Turn face down or face up (H)", pygame.K_h),
            "reserve": PieceAction(
                "Reserve", self._reserve, "Hold off the table, to bring on later"
            ),
        }

    def on_table(self) -> dict[str, MenuItem]:
        choose = partial(choose_army, self.app, self.add_army)
        return super().on_table() | {
            "unit": MenuItem("Add army", choose, "Or drop a list on the window"),
            "ruler": MenuItem("Lengths", self._ask_measures, "Inches or centimeters, and cohesion"),
        }

    def marks(self, figures: Figures) -> Mapping[str, str]:
        """The markers on some figures, then the latest that were used, then a few usual ones."""
        table = self.commander.table
        changed = (each for line in reversed(table.journal) for each in line.changes.values())
        known = (*figures, *filter(None, changed), *table.figures.values())
        used = [mark for each in known for mark in sorted(each.marks - {ACTIVATED, FACE_DOWN})]
        usual = [each for each in _USUAL_MARKERS if each.lower() not in used]
        return {each: each for each in (*used, *usual)}

    def other_marks(self, figures: Figures) -> Iterable[tuple[str, Callback]]:
        def put(name: str) -> None:
            self.commander.apply(commands.SetMark(ids_of(figures), name))

        def carry(id: str) -> None:
            self.commander.apply(commands.SetMark(ids_of(figures[:1]), "Carrying"))
            self.commander.apply(RemoveAids((id,)))

        table = self.commander.table
        near = [
            (f"Pick up {objective.name}", partial(carry, id))
            for id, objective in items_of(table.items, ObjectiveMarker).items()
            if any(each.figure.id == figures[0].id for each in objective.covered(table))
        ]
        new = partial(self.app.push, TextDialog("Marker", "", "Set", put))
        return [*near[:1], ("A new marker…", new)]

    def ask_new_figure(self, others: Iterable[tuple[str, Callback]] = ()) -> None:
        table, side = self.commander.table, self.commander.side or 0

        def bring(profile: FreeProfile, count: int) -> None:
            if count > 1 and not profile.unit:
                profile = replace(profile, unit=unused_unit_name(table, side, profile.name))
            self.tool.bring(lambda at: Add(side, profile, at, count))

        dialog = NewPieceDialog(bring, table.colors[side], table.measures)
        if table.figures or any(each.army.entries for each in table.scenario.sides):
            super().ask_new_figure([("A new piece…", partial(self.app.push, dialog))])
        else:
            self.app.push(dialog)

    def add_army(self, army: Army) -> None:
        """Ask which side an army joins, and set it out there."""

        def join(side: int) -> None:
            self.commander.act_for(side)
            self.commander.apply(AddArmy(side, army))

        names = enumerate(self.commander.table.scenario.army_names)
        items = [(name, partial(join, n)) for n, name in names if self.commander.may_act_for(n)]
        self.app.push(Menu("Which side?", items))

    def use_photo(self, path: Path) -> None:
        """Crop a photo for the piece that is pointed at or picked, and for those like it."""
        if not (alike := _like_the_first(self.tool.targets())):
            raise Refusal("Pick a piece first, and then drop its photo")

        def use(picture: Picture) -> None:
            profile = replace(alike[0].profile, picture=picture)
            self.commander.apply(free_commands.SetCard(ids_of(alike), profile))

        crop_picture(self.app, alike[0].profile, path, use)

    def _edit_card(self, figures: Figures) -> None:
        table, alike = self.commander.table, _like_the_first(figures)

        def change(profile: FreeProfile) -> None:
            if profile != alike[0].profile:
                self.commander.apply(free_commands.SetCard(ids_of(alike), profile))

        title, colors = f"The card of {title_of(table, alike)}", table.colors[alike[0].side]
        self.app.push(PieceDialog(alike[0].profile, change, colors, table.measures, title))

    def _ask_unit(self, figures: Figures) -> None:
        table, side = self.commander.table, figures[0].side

        def join(name: str) -> None:
            self.commander.apply(free_commands.SetUnit(ids_of(figures), name))

        first = unit_name(figures[0].profile) or figures[0].profile.name
        new = TextDialog("Name the unit", unused_unit_name(table, side, first), "Form it", join)
        items: list[tuple[str, Callback]] = [("Form a new unit…", partial(self.app.push, new))]
        names = list(dict.fromkeys(filter(None, (unit_name(each.profile) for each in figures))))
        if len(units_of(figures)) > 1:
            items += [(f"All join {name}", partial(join, name)) for name in names[:6]]
        if names:
            items.append(("Stand alone", partial(join, "")))
        self.app.push(Menu(title_of(table, figures), items))

    def _ask_height(self, figures: Figures) -> None:
        measures = self.commander.table.measures

        def lift(text: str) -> None:
            height = typed_length(text, Where("A height"), measures)
            self.commander.apply(free_commands.SetHeight(ids_of(figures), height))

        now = measures.text(figures[0].height)
        self.app.push(TextDialog("How high above the table?", now, "Set", lift))

    def _reserve(self, figures: Figures) -> None:
        self.commander.apply(free_commands.HoldInReserve(ids_of(figures)))

    def _ask_measures(self) -> None:
        measures = self.commander.table.measures
        self.app.push(
            MeasuresDialog(
                measures, lambda new: self.commander.apply(free_commands.SetMeasures(new))
            )
        )


def _like_the_first(figures: Figures) -> Figures:
    return [each for each in figures if each.profile == figures[0].profile]
