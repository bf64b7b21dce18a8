"""The tabs of the tools panel: counters, cards, random tables, and the aids for solo play."""

from functools import partial
from typing import Protocol

from pygame import FRect

from skirmish.storage.plain_lists import PlainList
from skirmish.tabletop.aids import cards
from skirmish.tabletop.aids.cards import PLAYING_CARDS, WITH_JOKERS, Deck, decks_of
from skirmish.tabletop.aids.counters import SCORE, Counter, SetCounter, counters_of
from skirmish.tabletop.aids.editing import PutAid, RemoveAids, id_named
from skirmish.tabletop.aids.random_tables import RandomTable, RollOnTable
from skirmish.tabletop.aids.solo import AskOracle, PickUnit
from skirmish.tabletop.aids.templates import ObjectiveMarker
from skirmish.tabletop.items import items_of
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted
from skirmish.ui.art import shapes
from skirmish.ui.art.cards import playing_card
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.list_dialog import ListDialog
from skirmish.ui.battle.aids.rows import GAP, ROW, draw_buttons, draw_cross, draw_removable
from skirmish.ui.battle.commander import Commander
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button, chooser, stepper
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import Option, Picker, TextDialog
from skirmish.ui.toolkit.layout import Column, across, spread
from skirmish.ui.toolkit.ui import Ui

_LABEL = 20
_CARDS_PER_ROW, _CARD_HEIGHT = 7, 50
_CHANCES = {10: "Hardly", 25: "Unlikely", 50: "Even", 75: "Likely", 90: "Surely"}
_DECK_HINT = "One card on each line, such as “Ambush” or “3x Fog”. Or drop a file here."
_TABLE_HINT = "One result on each line, such as “Gold” or “1-4 Gold”. Or drop a file here."


class Tab(Protocol):
    def draw(self, ui: Ui, column: Column, commander: Commander) -> None: ...


class CountersTab:
    def __init__(self, screen: AidScreen) -> None:
        self._screen = screen

    def draw(self, ui: Ui, column: Column, commander: Commander) -> None:
        for counter in counters_of(commander.table.items).values():
            self._draw_counter(ui, column, commander, counter)
        own, shared = (partial(self._ask_name, commander, shared=each) for each in (False, True))
        draw_buttons(
            ui,
            column.take(ROW),
            MenuItem("New counter", own, "With a number for each side"),
            MenuItem("Shared counter", shared, "With one number for all sides"),
        )

    def _draw_counter(self, ui: Ui, column: Column, commander: Commander, counter: Counter) -> None:
        table = commander.table
        row = column.take(ROW if counter.shared else _LABEL)
        if counter.name != SCORE.name:
            remove = RemoveAids((id_named(table.items, counter),))
            row = draw_cross(ui, row, counter.name, partial(commander.apply, remove))
        if counter.shared:
            self._draw_value(ui, row, commander, counter, 0)
        else:
            ui.text(row, counter.name, 13, style="bold")
            for side in range(len(table.sides)):
                self._draw_value(ui, column.take(ROW), commander, counter, side)

    def _draw_value(
        self, ui: Ui, row: FRect, commander: Commander, counter: Counter, side: int
    ) -> None:
        table, value = commander.table, counter.value(side)
        words, box = across(row, None, 116)
        name = counter.name if counter.shared else f"{counter.name} of {table.side_name(side)}"
        if counter.shared:
            ui.text(words, counter.name, 13, style="bold")
        else:
            held = sum(
                each.side == side for each in items_of(table.items, ObjectiveMarker).values()
            )
            note = f"holds {held}" * bool(held and counter.name == SCORE.name)
            words.width -= ui.text(words, note, 12, MUTED, align="right") + 4
            ui.text(words, table.side_name(side), 13, bright(table.colors[side]))

        def setting(number: int) -> Callback:
            return partial(commander.apply, SetCounter(counter.name, number, side))

        def add_typed(text: str) -> None:
            setting(counter.typed_value(side, text))()

        stepper(ui, box, name, str(value), lambda step: setting(value + step))
        ask = partial(self._screen.app.push, TextDialog(name, str(value), "Set", add_typed))
        tip = "Type a number, or one to add such as +25"
        ui.add(Control(f"Type: {name}", ui.px(box.inflate(-70, 0)), ask, tip=tip, focusable=False))

    def _ask_name(self, commander: Commander, *, shared: bool) -> None:
        def add(name: str) -> None:
            commander.apply(PutAid(Counter(name, shared=shared)))

        self._screen.app.push(TextDialog("The counter's name", "", "Add", add))


class CardsTab:
    """A hand is shown only once its side is chosen here, so that others can look away first."""

    def __init__(self, screen: AidScreen) -> None:
        self._screen, self._name = screen, PLAYING_CARDS.name
        self._side: int | None = None  # whose hand is shown

    def hide_hand(self) -> None:
        self._side = None

    def draw(self, ui: Ui, column: Column, commander: Commander) -> None:
        table = commander.table
        deck = decks_of(table.items).get(self._name, PLAYING_CARDS)
        row, left = column.take(ROW + 2), deck.count_left(table)
        if id := id_named(table.items, deck):
            row = draw_cross(ui, row, deck.name, partial(commander.apply, RemoveAids((id,))))
        chooser(ui, row, "Deck", deck.name, partial(self._ask_deck, commander), f"{left} left")
        turn_up = partial(commander.apply, cards.DrawCard(deck.name)) if left else None
        discards = bool(deck.pile(table, None))
        shuffle = partial(commander.apply, cards.Shuffle(deck.name, hands=not discards))
        tip = "Put the discards back" if discards else "Put the hands back"
        draw_buttons(
            ui,
            column.take(ROW),
            MenuItem("Turn up a card", turn_up, "For all to see"),
            MenuItem(
                "Shuffle" if discards or left == len(deck.cards) else "Shuffle hands in",
                shuffle if left < len(deck.cards) else None,
                tip,
            ),
        )
        for side in range(len(table.sides)):
            self._draw_hand(ui, column, commander, deck, side)

    def _draw_hand(
        self, ui: Ui, column: Column, commander: Commander, deck: Deck, side: int
    ) -> None:
        table, shown = commander.table, side == self._side
        is_own, name = commander.session.is_played_here(side), table.side_name(side)
        hand = deck.pile(table, side) if is_own else ()
        words, look, draw = across(column.take(ROW), None, 74, 56, gap=GAP)
        ui.text(words, name, 13, bright(table.colors[side]))
        toggle = partial(setattr, self, "_side", None if shown else side) if hand else None
        tip = "Hide the hand" if shown else "Look at the hand"
        button(ui, look, counted(deck.count_held(table, side), "card"), toggle, tip=tip, on=shown)
        take = partial(_apply_for, commander, side, cards.DrawCard(deck.name, side))
        can_draw = is_own and deck.count_left(table)
        button(ui, draw, "Draw", take if can_draw else None, tip=f"Into the hand of {name}")
        plays = [
            (
                deck.cards[card],
                partial(_apply_for, commander, side, cards.PlayCard(deck.name, side, card)),
            )
            for card in (hand if shown else ())
        ]
        if deck not in (PLAYING_CARDS, WITH_JOKERS):
            for text, play in plays:
                button(ui, column.take(ROW), text, play, tip=f"{text}\nClick to play it")
            return
        for cell, (text, play) in column.take_grid(plays, _CARDS_PER_ROW, _CARD_HEIGHT + 3, 2):
            state = ui.add(Control(text, ui.px(cell), play, tip=f"Play the {text}"))
            picture = playing_card(text, round(_CARD_HEIGHT * ui.scale))
            center = ui.px(cell.move(0, -1.5 if state.pointed else 1.5)).center
            shapes.centered(ui.surface, picture, center)

    def _ask_deck(self, commander: Commander) -> None:
        app, decks = self._screen.app, decks_of(commander.table.items)
        offered = [*decks.values(), *[WITH_JOKERS] * (WITH_JOKERS.name not in decks)]

        def choose(deck: Deck) -> None:
            if deck.name not in decks:
                commander.apply(PutAid(deck))
            self._name = deck.name

        def ask_list() -> None:
            show = partial(setattr, self, "_name")
            app.push(ListDialog(commander, Deck.noun, _DECK_HINT, PlainList.as_deck, show))

        options = [Option(each.name, each, counted(len(each.cards), "card")) for each in offered]
        others = [("New deck from a list", ask_list)]
        app.push(Picker("Deck", options, choose, decks.get(self._name), others=others))


class TablesTab:
    def __init__(self, screen: AidScreen) -> None:
        self._screen = screen

    def draw(self, ui: Ui, column: Column, commander: Commander) -> None:
        for id, each in items_of(commander.table.items, RandomTable).items():
            roll = partial(commander.apply, RollOnTable(each.name))
            remove = partial(commander.apply, RemoveAids((id,)))
            draw_removable(ui, column.take(ROW), each.name, roll, remove)
        ask = partial(self._ask_list, commander)
        button(ui, column.take(ROW), "New random table from a list", ask)

    def _ask_list(self, commander: Commander) -> None:
        dialog = ListDialog(commander, RandomTable.noun, _TABLE_HINT, PlainList.as_table)
        self._screen.app.push(dialog)


class SoloTab:
    def draw(self, ui: Ui, column: Column, commander: Commander) -> None:
        ui.text(column.take(_LABEL), "Ask the oracle: how likely is a yes?", 13, style="bold")
        cells = spread(column.take(ROW), [ui.width_of(each) for each in _CHANCES.values()], 2)
        for cell, (chance, words) in zip(cells, _CHANCES.items(), strict=True):
            ask = partial(commander.apply, AskOracle(chance))
            button(ui, cell, words, ask, tip=f"{chance}% for a yes" + " (Y)" * (chance == 50))
        ui.text(column.take(_LABEL), "Pick a unit that has not acted, of…", 13, style="bold")
        picks = [
            MenuItem(name, partial(commander.apply, PickUnit(side)))
            for side, name in _sides(commander.table)
        ]
        for start in range(0, len(picks), 2):
            draw_buttons(ui, column.take(ROW), *picks[start : start + 2])


def _sides(table: AnyTable) -> list[tuple[int | None, str]]:
    named = [(side, table.side_name(side)) for side in range(len(table.sides))]
    return [*named, (None, "Any side")] if len(named) > 1 else [*named]


def _apply_for(commander: Commander, side: int, command: cards.DrawCard | cards.PlayCard) -> None:
    commander.act_for(side)
    commander.apply(command)
