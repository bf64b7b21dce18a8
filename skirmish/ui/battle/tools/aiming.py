"""Changing the proposed targets before the dice are rolled."""

import math
from collections.abc import Callable, Sequence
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
from skirmish.ui.art.palette import GOLD, GOOD, MUTED, WHITE
from skirmish.ui.battle.panels.buttons import MenuItem
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools.sketch import FIRE, draw_blast, strung
from skirmish.ui.battle.tools.tool import DecisionTool, Spot
from skirmish.ui.board.pen import Pen


class AimTool(DecisionTool[Targeting]):
    fighting = True

    def __init__(self, prompt: Targeting, answer: Callable[[Answer], object]) -> None:
        super().__init__(prompt, answer)
        self._proposed = {aim.figure: aim for aim in prompt.proposal().aims}
        self.aims = dict(self._proposed)
        self.held: str | None = None
        # A lone attacker need not be picked up.
        self._alone = next(iter(prompt.targets)) if len(prompt.targets) == 1 else None
        self._blast, self._tip = cache(prompt.blast), cache(prompt.tip)

    # Gestures

    def start_drag(self, origin: Spot) -> None:
        if origin.figure and origin.figure.id in self.prompt.targets:
            self.held = origin.figure.id
        elif not self.held:
            self._explain(origin.figure)

    def drop(self, spot: Spot) -> None:
        held, aim = self.held, self._aim_at(spot)
        self.held = None
        if aim:
            self.aims[aim.figure] = aim
        elif held and spot.figure is None:
            self.aims.pop(held, None)
        elif held and spot.figure and spot.figure.id != held:
            raise Refusal(self.prompt.why_not(held, spot.figure.id))

    def click(self, spot: Spot) -> None:
        name = spot.figure.id if spot.figure else None
        if name in self.prompt.targets and name != self.held and not self._aim_at(spot):
            self.held = name
        elif self.held or self._aim_at(spot):
            self.drop(spot)
        elif not self.take_offer(spot.figure):
            self._explain(spot.figure)

    def right_click(self, spot: Spot) -> None:
        if spot.figure and spot.figure.id in self.prompt.targets:
            self._switch(spot.figure.id)

    def key(self, event: Event) -> bool:
        if event.key not in (pygame.K_BACKSPACE, pygame.K_DELETE) or not self.held:
            return False
        self._decline(self.held)
        return True

    def cancel(self) -> bool:
        held, self.held = self.held, None
        return held is not None

    def _explain(self, figure: Figure[Any] | None) -> None:
        """Say why a figure has no arrow, by its nearest enemy."""
        enemies = self.prompt.battle.armies[1 - self.prompt.side].values()
        if figure and figure.side == self.prompt.side and enemies:
            raise Refusal(self.prompt.why_not(figure.id, min(enemies, key=figure.gap).id))

    def _aim_at(self, spot: Spot | None) -> Aim | None:
        """The held figure's aim at the pointer. Its blast is centered on the very spot."""
        held, target = self.held or self._alone, spot and spot.figure
        if not (spot and target and held and target.id in self.prompt.targets[held]):
            return None
        aim = Aim(held, target.id)
        if not self._blast(aim):
            return aim
        out = min(math.dist(target.at, spot.at), target.radius)
        return replace(aim, center=ahead(target.at, bearing(target.at, spot.at), out))

    def _decline(self, name: str) -> None:
        self.aims.pop(name, None)
        self.held = None

    def _switch(self, name: str) -> None:
        if name in self.aims:
            self._decline(name)
        else:
            self.aims[name] = self._proposed.get(name) or Aim(name, self.prompt.targets[name][0])

    def _switch_blast(self, aim: Aim) -> None:
        self.aims[aim.figure], self.held = replace(aim, blast=not aim.blast), None

    def _reset(self) -> None:
        self.aims, self.held = dict(self._proposed), None

    # What shows

    def in_hand(self) -> Sequence[str]:
        return [self.held] if self.held else []

    def waiting(self) -> Sequence[str]:
        return list(self.prompt.targets)

    def hints(self) -> Hints:
        if self.held:
            return [
                ("A ringed figure", "attack it"),
                ("Open ground", "do not attack"),
                ("Esc", "leave as it was"),
            ]
        return [
            ("Space", "roll for both sides" if self.prompt.declared else "make these attacks"),
            ("Drag to an enemy", "change a target"),
            ("Right-click a base", "decline"),
            ("Point at a base", "see its odds"),
        ]

    def big_button(self) -> MenuItem:
        label, _, note, *_ = super().big_button()
        if len(self.aims) != len(self.prompt.targets):
            able = counted(len(self.prompt.targets), figure_noun(self.prompt.battle.map.grid))
            note = f"{len(self.aims)} of {able} will attack"
        elif self.prompt.declared:  # or the other player's press would seem to have done nothing
            note = "then both sides roll"
        aims = Targets(tuple(self.aims.values()))
        return MenuItem(label if self.aims else "No attack", partial(self.answer, aims), note)

    def menu_items(self) -> Sequence[MenuItem]:
        commands = list(super().menu_items())
        alone = self._alone
        aim = self.aims.get(self.held or alone or "")
        if aim and (blast := self._blast(aim)) and blast.optional:
            label = "Leave out the blast" if aim.blast else "Use the blast"
            commands.append(MenuItem(label, partial(self._switch_blast, aim)))
        if aim and not alone:
            commands.append(
                MenuItem("Decline", partial(self._decline, aim.figure), key_names("Backspace"))
            )
        elif self.aims and Targets(()) not in (each.answer for each in self.offers):
            label = "Decline" if alone else "Decline all"
            commands.append(MenuItem(label, partial(self.answer, Targets(())), "Make no attack"))
        if self.aims != self._proposed:
            commands.append(MenuItem("As proposed", self._reset, "Put the arrows back"))
        return commands

    def _shown_aim(self) -> Aim | None:
        """The aim that the pointer is making, or that of the figure that it is on."""
        figure = self.spot and self.spot.figure
        return self._aim_at(self.spot) or (self.aims.get(figure.id) if figure else None)

    def _only_offered(self, aim: Aim) -> bool:
        """Whether the pointer merely rests on another target, so the big button would ignore it."""
        chosen = self.aims.get(aim.figure)
        return not (self.held or (chosen and chosen.target == aim.target))

    def callout(self) -> Callout | None:
        if not (spot := self.spot):
            return None
        avoid = [each.at for each in self.figures.values()]
        if aim := self._shown_aim():
            avoid += strung(self.figures[aim.figure].at, self.figures[aim.target].at)
            footer = "Click to make this the target" if self._only_offered(aim) else ""
            return Callout(spot.at, self._tip(aim), footer=footer, avoid=avoid)
        if self.held and spot.figure is None:
            return Callout(spot.at, Tip("No attack"), avoid=avoid)
        if self.held and spot.figure and spot.figure.id not in self.prompt.targets:
            return Callout(spot.at, None, self.prompt.why_not(self.held, spot.figure.id), "", avoid)
        return None

    def draw_under(self, pen: Pen) -> None:
        for name in self.prompt.targets:
            pen.glow(self.figures[name])
        self._draw_aims(pen, close=False)

    def draw_over(self, pen: Pen) -> None:
        figures, shown = self.figures, self._shown_aim()
        self._draw_aims(pen, close=True)
        if self.held:
            pen.halo(figures[self.held])
            for name in self.prompt.targets[self.held]:
                pen.halo(figures[name], GOOD)
            if self.spot and not shown:
                pen.line((figures[self.held].at, self.spot.at), WHITE, 1.5, 5)
        if shown and self._only_offered(shown):
            pen.line((figures[shown.figure].at, figures[shown.target].at), WHITE, 1.5, 5)
        elif shown:
            self._draw_aim(pen, shown, chief=True)

    def _draw_aims(self, pen: Pen, *, close: bool) -> None:
        """Long arrows pass under the bases, and short ones would be lost there."""
        figures, shown = self.figures, self._shown_aim()
        for aim in (*self.prompt.declared, *self.aims.values()):
            figure, target = figures[aim.figure], figures[aim.target]
            if (figure.gap(target) <= 1) != close:
                continue
            if figure.side != self.prompt.side:
                pen.aim(figure, target, MUTED, 0.6)
            elif not shown or aim.figure != shown.figure or self._only_offered(shown):
                self._draw_aim(pen, aim, chief=False)

    def _draw_aim(self, pen: Pen, aim: Aim, *, chief: bool) -> None:
        figure, target = self.figures[aim.figure], self.figures[aim.target]
        if aim.blast and (blast := self._blast(aim)):
            if chief:
                draw_blast(pen, self.figures, blast)
            else:
                pen.disc(blast.center, blast.diameter / 2, FIRE, 50)
        pen.aim(figure, target, GOOD if figure.side == target.side else WHITE if chief else GOLD)
