"""The tool that changes the proposed targets before the dice are rolled."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import pygame
from pygame import Event

from skirmish.engine.answers import Aim, Answer, Targets
from skirmish.engine.display import Tip
from skirmish.engine.prompts import Targeting
from skirmish.errors import Refusal
from skirmish.geometry.points import ahead, bearing
from skirmish.system import key_names
from skirmish.tabletop.figures import Figure
from skirmish.text import counted, figure_noun
from skirmish.ui.art.palette import GOOD, WHITE, Color
from skirmish.ui.battle.aim_arrows import draw_arrow, is_close
from skirmish.ui.battle.tools.decision import DecisionTool
from skirmish.ui.battle.tools.drawing import FIRE, draw_blast, points_along
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, MenuItem

_RETARGET, _DECLINE, _POINT = "Drag to an enemy", "Right-click a base", "Point at a base"
_AT_TARGET, _AT_GROUND = "A ringed figure", "Open ground"
_CROWD_GAP = 0.6  # inches from a fighter, within which a bystander is faded
_OWN_ARROW, _ENEMY_ARROW = (255, 236, 110), (240, 60, 60)


class AimTool(DecisionTool[Targeting]):
    uncovers = False  # the miniature in front may be the target, so bystanders fade instead

    def __init__(
        self, prompt: Targeting, proposal: Targets, answer: Callable[[Answer], object]
    ) -> None:
        super().__init__(prompt, answer)
        self._proposed = {aim.figure: aim for aim in proposal.aims}
        self.aims = dict(self._proposed)
        self.attacker_id: str | None = None
        # A lone attacker need not be selected.
        self._lone_id = next(iter(prompt.targets)) if len(prompt.targets) == 1 else None
        self._blast, self._tip = cache(prompt.blast), cache(prompt.tip)

    # Gestures

    @property
    def holding(self) -> bool:
        return self.attacker_id is not None

    def hover(self, cursor: Cursor | None) -> None:
        if self.cursor and self.cursor.figure and self.cursor.figure.id in self.aims:
            self.used |= {_POINT}
        super().hover(cursor)

    def start_drag(self, origin: Cursor) -> None:
        if origin.figure and origin.figure.id in self.prompt.targets:
            self.attacker_id = origin.figure.id
        elif not self.attacker_id:
            self._refuse_with_reason(origin.figure)

    def drop(self, cursor: Cursor) -> None:
        attacker_id, aim = self.attacker_id, self._aim_at(cursor)
        self.attacker_id = None
        if aim:
            self.aims[aim.figure] = aim
            self.used |= {_RETARGET, _AT_TARGET}
        elif attacker_id and cursor.figure is None:
            self.aims.pop(attacker_id, None)
            self.used |= {_AT_GROUND}
        elif attacker_id and cursor.figure and cursor.figure.id != attacker_id:
            raise Refusal(self.prompt.why_not(attacker_id, cursor.figure.id))

    def click(self, cursor: Cursor) -> None:
        figure_id = cursor.figure.id if cursor.figure else None
        if (
            figure_id in self.prompt.targets
            and figure_id != self.attacker_id
            and not self._aim_at(cursor)
        ):
            self.attacker_id = figure_id
        elif self.attacker_id or self._aim_at(cursor):
            self.drop(cursor)
        elif offer := self.offer_for(cursor.figure):
            self.answer(offer.answer)
        else:
            self._refuse_with_reason(cursor.figure)

    def right_click(self, cursor: Cursor) -> None:
        if cursor.figure and cursor.figure.id in self.prompt.targets:
            self._toggle_attack(cursor.figure.id)
            self.used |= {_DECLINE}

    def key(self, event: Event) -> bool:
        if event.key not in (pygame.K_BACKSPACE, pygame.K_DELETE) or not self.attacker_id:
            return False
        self._decline(self.attacker_id)
        return True

    def cancel(self) -> bool:
        attacker_id, self.attacker_id = self.attacker_id, None
        return attacker_id is not None

    def _refuse_with_reason(self, figure: Figure[Any] | None) -> None:
        """Raise a `Refusal` that says why a friend cannot attack its nearest enemy."""
        enemies = [each for each in self.figures.values() if each.side != self.prompt.side]
        if figure and figure.side == self.prompt.side and enemies:
            raise Refusal(self.prompt.why_not(figure.id, min(enemies, key=figure.gap).id))

    def _aim_at(self, cursor: Cursor | None) -> Aim | None:
        """The attacker's aim at the figure under the cursor, with any blast centered there."""
        attacker_id, target = self.attacker_id or self._lone_id, cursor and cursor.figure
        if not (
            cursor and target and attacker_id and target.id in self.prompt.targets[attacker_id]
        ):
            return None
        aim = Aim(attacker_id, target.id)
        if not self._blast(aim):
            return aim
        distance = min(math.dist(target.at, cursor.at), target.radius)
        return replace(aim, center=ahead(target.at, bearing(target.at, cursor.at), distance))

    def _decline(self, figure_id: str) -> None:
        self.aims.pop(figure_id, None)
        self.attacker_id = None

    def _toggle_attack(self, figure_id: str) -> None:
        if figure_id in self.aims:
            self._decline(figure_id)
        else:
            self.aims[figure_id] = self._proposed.get(figure_id) or Aim(
                figure_id, self.prompt.targets[figure_id][0]
            )

    def _toggle_blast(self, aim: Aim) -> None:
        self.aims[aim.figure], self.attacker_id = replace(aim, blast=not aim.blast), None

    def _reset(self) -> None:
        self.aims, self.attacker_id = dict(self._proposed), None

    # Display

    def selected(self) -> Sequence[str]:
        return [self.attacker_id] if self.attacker_id else []

    def selectable(self) -> Sequence[str]:
        return list(self.prompt.targets)

    def gestures(self) -> Gestures:
        if self.attacker_id:
            return [(_AT_TARGET, "attack it"), (_AT_GROUND, "do not attack")]
        return [
            (_RETARGET, "change a target"),
            (_DECLINE, "do not attack"),
            (_POINT, "see its odds"),
        ]

    def big_button(self) -> MenuItem:
        label, _, note, *_ = super().big_button()
        if len(self.aims) != len(self.prompt.targets):
            able = counted(len(self.prompt.targets), figure_noun(self.prompt.battle.map.grid))
            note = f"{len(self.aims)} of {able} will attack"
        elif self.prompt.declared:  # the other player's press rolled no dice, so say that this does
            note = "then both sides roll"
        aims = Targets(tuple(self.aims.values()))
        return MenuItem(label if self.aims else "No attack", partial(self.answer, aims), note)

    def menu_items(self) -> Sequence[MenuItem]:
        items = list(super().menu_items())
        lone_id = self._lone_id
        aim = self.aims.get(self.attacker_id or lone_id or "")
        if aim and (blast := self._blast(aim)) and blast.optional:
            label = "Leave out the blast" if aim.blast else "Use the blast"
            items.append(MenuItem(label, partial(self._toggle_blast, aim)))
        if aim and not lone_id:
            decline = partial(self._decline, aim.figure)
            items.append(MenuItem("Do not attack", decline, key_names("Backspace")))
        elif self.aims and Targets(()) not in (each.answer for each in self.offers):
            label = "Do not attack" if lone_id else "Nobody attacks"
            items.append(MenuItem(label, partial(self.answer, Targets(())), "Make no attack"))
        if self.aims != self._proposed:
            items.append(MenuItem("As proposed", self._reset, "Put the arrows back"))
        return items

    def _shown_aim(self) -> Aim | None:
        """The aim that a click would set, or else the aim of the figure under the pointer."""
        figure = self.cursor and self.cursor.figure
        return self._aim_at(self.cursor) or (self.aims.get(figure.id) if figure else None)

    def _is_only_hovered(self, aim: Aim) -> bool:
        """Whether an aim is shown only because the pointer rests on its target."""
        chosen = self.aims.get(aim.figure)
        return not (self.attacker_id or (chosen and chosen.target == aim.target))

    def callout(self) -> Callout | None:
        if not (cursor := self.cursor):
            return None
        avoid = [each.at for each in self.figures.values()]
        if aim := self._shown_aim():
            avoid += points_along(self.figures[aim.figure].at, self.figures[aim.target].at)
            footer = "Click to make this the target" if self._is_only_hovered(aim) else ""
            return Callout(cursor.at, self._tip(aim), footer=footer, avoid=avoid)
        if self.attacker_id and cursor.figure is None:
            return Callout(cursor.at, Tip("No attack"), avoid=avoid)
        if self.attacker_id and cursor.figure and cursor.figure.id not in self.prompt.targets:
            return Callout(
                cursor.at, None, self.prompt.why_not(self.attacker_id, cursor.figure.id), "", avoid
            )
        return None

    def _pointed_id(self) -> str | None:
        """The figure whose attacks, and attackers, are shown alone."""
        figure = self.cursor.figure if self.cursor else None
        if self.attacker_id or not figure:
            return self.attacker_id
        aims = (*self.prompt.declared, *self.aims.values())
        return figure.id if any(figure.id in (a.figure, a.target) for a in aims) else None

    def _drawn_aims(self) -> list[Aim]:
        """The enemy's aims and then the player's, or only those that concern the pointed figure."""
        pointed = self._pointed_id()
        aims = (*self.prompt.declared, *self.aims.values())
        return [aim for aim in aims if pointed in (None, aim.figure, aim.target)]

    def faded(self) -> Collection[str]:
        """The bystanders that stand among the fighters, and so make them hard to see."""
        figures, aims = self.figures, self._drawn_aims()
        fighters = {name for aim in aims for name in (aim.figure, aim.target)}
        if self.attacker_id:
            fighters.update((self.attacker_id, *self.prompt.targets[self.attacker_id]))
        elif not self._pointed_id():
            fighters.update(self.prompt.targets)
        if shown := self._shown_aim():
            blast = self._blast(shown)
            fighters.update((shown.figure, shown.target, *(blast.under if blast else ())))
        blasts = (self._blast(aim) for aim in aims if aim.blast and self._is_plain(aim))
        fighters.update(name for each in blasts if each for name in each.under)
        pairs = ((figures[aim.figure], figures[aim.target]) for aim in aims)
        crowded = {each.id: each for pair in pairs if is_close(*pair) for each in pair}.values()
        bases = self.prompt.battle.bases
        near = (bases.near(each.at, each.radius + _CROWD_GAP) for each in crowded)
        return {base.figure_id for found in near for base in found} - fighters

    def draw_under(self, pen: Pen) -> None:
        for figure_id in self.prompt.targets.keys() - self.faded():
            pen.glow(self.figures[figure_id])
        for aim in self._drawn_aims():
            if aim.blast and self._is_plain(aim) and (blast := self._blast(aim)):
                pen.disc(blast.center, blast.diameter / 2, FIRE, 50)

    def draw_over(self, pen: Pen) -> None:
        figures, shown = self.figures, self._shown_aim()
        if self.attacker_id:
            pen.halo(figures[self.attacker_id])
            for figure_id in self.prompt.targets[self.attacker_id]:
                pen.halo(figures[figure_id], GOOD)
            if self.cursor and not shown:
                pen.line((figures[self.attacker_id].at, self.cursor.at), WHITE, 1.5, 5)
        self._draw_aims(pen)
        if shown and self._is_only_hovered(shown):
            pen.line((figures[shown.figure].at, figures[shown.target].at), WHITE, 1.5, 5)
        elif shown:
            if shown.blast and (blast := self._blast(shown)):
                draw_blast(pen, figures, blast)
            self._draw_arrow(pen, shown, WHITE)

    def _is_plain(self, aim: Aim) -> bool:
        """Whether an aim is the player's own, and not replaced by the one that is highlighted."""
        shown = self._shown_aim()
        replaced = shown and aim.figure == shown.figure and not self._is_only_hovered(shown)
        return self.figures[aim.figure].side == self.prompt.side and not replaced

    def _draw_aims(self, pen: Pen) -> None:
        """Draw the arrows. They go over the figures, or a packed line would hide them."""
        for aim in self._drawn_aims():
            figure, target = self.figures[aim.figure], self.figures[aim.target]
            if figure.side != self.prompt.side:
                draw_arrow(pen, figure, target, _ENEMY_ARROW, 0.65)
            elif self._is_plain(aim):
                self._draw_arrow(pen, aim, _OWN_ARROW)

    def _draw_arrow(self, pen: Pen, aim: Aim, color: Color) -> None:
        figure, target = self.figures[aim.figure], self.figures[aim.target]
        draw_arrow(pen, figure, target, GOOD if figure.side == target.side else color)
