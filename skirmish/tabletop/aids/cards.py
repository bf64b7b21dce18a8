"""Decks of cards, their discards, and the sides' hands.

A deck has no stored order. Each card is picked at random from those left when it is drawn, so
the only secret in a table's items is a `Hand`.
"""

from dataclasses import dataclass

from skirmish.errors import Refusal
from skirmish.tabletop.aids.chance import RESULT, ChanceCommand, TextResult
from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.aids.editing import NamedAid, check_side
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.items import Item, ItemChanges, Items, items_of
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted

MAX_CARDS = 500
MAX_CARD_LENGTH = 500
UNKNOWN_CARD = -1  # in a hand that a player at another laptop holds
SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")


@dataclass(frozen=True)
class Pile(Item):
    """Cards that have left a deck and lie face up, by their places in `Deck.cards`."""

    kind, in_scenarios = "discards", False
    cards: tuple[int, ...] = ()


@dataclass(frozen=True)
class Hand(Pile):
    """Cards that only their side may see."""

    kind = "hand"
    side: int = 0


@dataclass(frozen=True)
class Deck(NamedAid):
    kind, noun = "deck", "deck"
    cards: tuple[str, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_entries(self.cards, "card")

    def detail(self, table: AnyTable) -> str:
        return counted(len(self.cards), "card")

    def dependents(self, table: AnyTable) -> list[str]:
        return [key for key in self._pile_ids(table) if key in table.items]

    def pile_id(self, side: int | None) -> str:
        """The id of a side's hand or, for None, of the discards."""
        return f"discards: {self.name}" if side is None else f"hand {side}: {self.name}"

    def pile(self, table: AnyTable, side: int | None) -> tuple[int, ...]:
        """The cards in a side's hand or, for None, the discards, with the latest last."""
        pile = table.items.get(self.pile_id(side))
        cards = pile.cards if isinstance(pile, Pile) else ()
        return tuple(each for each in cards if 0 <= each < len(self.cards))

    def left(self, table: AnyTable) -> list[int]:
        """The cards that are still in the deck."""
        out = {card for side in (None, *range(len(table.sides))) for card in self.pile(table, side)}
        return [card for card in range(len(self.cards)) if card not in out]

    def count_held(self, table: AnyTable, side: int) -> int:
        """How many cards a side holds. That includes any that are not known at this laptop."""
        hand = table.items.get(self.pile_id(side))
        unknown = hand.cards.count(UNKNOWN_CARD) if isinstance(hand, Hand) else 0
        return len(self.pile(table, side)) + unknown

    def count_left(self, table: AnyTable) -> int:
        """How many cards are still in the deck."""
        held = sum(self.count_held(table, side) for side in range(len(table.sides)))
        return len(self.cards) - len(self.pile(table, None)) - held

    def _pile_ids(self, table: AnyTable) -> list[str]:
        return [self.pile_id(side) for side in (None, *range(len(table.sides)))]


def check_entries(texts: tuple[str, ...], noun: str) -> None:
    if not 1 <= len(texts) <= MAX_CARDS:
        raise Refusal(f"A list needs 1 to {MAX_CARDS} {noun}s, not {len(texts)}")
    if not all(0 < len(each.strip()) <= MAX_CARD_LENGTH for each in texts):
        raise Refusal(f"Each {noun} needs 1 to {MAX_CARD_LENGTH} characters")


PLAYING_CARDS = Deck(
    "Playing cards", tuple(f"{rank} of {suit}" for suit in SUITS for rank in RANKS)
)
WITH_JOKERS = Deck("Cards with jokers", (*PLAYING_CARDS.cards, "Red joker", "Black joker"))


def decks_of(items: Items) -> dict[str, Deck]:
    """A table's decks by name. Every table has the playing cards."""
    return {each.name: each for each in (PLAYING_CARDS, *items_of(items, Deck).values())}


@dataclass(frozen=True)
class DrawCard(ChanceCommand):
    """Draw a card into a side's hand or, with no `side`, turn it up onto the discards."""

    kind = "draw"
    purpose = "cards"
    deck: str = PLAYING_CARDS.name
    side: int | None = None

    def sequence(self) -> str:
        return f"{self.purpose} of {self.deck}"

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        deck = _deck(table, self.deck, self.side)
        if not (left := deck.left(table)):
            raise Refusal(f"{deck.name} has run out. Shuffle to go on.")
        card = left[draws.index(len(left))]
        if self.side is None:
            report = Report(f"{actor} turns up a card", deck.cards[card])
            return report, _discarded(table, deck, card)
        report = Report(f"{table.side_name(self.side)} draws a card", deck.name, self.side)
        hand = Hand((*deck.pile(table, self.side), card), self.side)
        return report, {deck.pile_id(self.side): hand}


@dataclass(frozen=True)
class PlayCard(Command):
    """Show a card from a side's hand, and put it on the discards."""

    kind = "play-card"
    changes_table = False
    deck: str
    side: int
    card: int  # its place in `Deck.cards`

    def apply(self, table: AnyTable, actor: str) -> None:
        deck = _deck(table, self.deck, self.side)
        if self.card not in (held := deck.pile(table, self.side)):
            raise Refusal("That card is not in the hand")
        hand = Hand(tuple(each for each in held if each != self.card), self.side)
        changes = _discarded(table, deck, self.card) | {deck.pile_id(self.side): hand}
        title = f"{table.side_name(self.side)} plays a card"
        table.log(Report(title, deck.cards[self.card], self.side), changes)


@dataclass(frozen=True)
class Shuffle(Command):
    """Put the discards back into their deck, and with `hands` the sides' cards too."""

    kind = "shuffle"
    changes_table = False
    deck: str = PLAYING_CARDS.name
    hands: bool = False

    def apply(self, table: AnyTable, actor: str) -> None:
        deck = _deck(table, self.deck)
        piles = deck.dependents(table) if self.hands else [deck.pile_id(None)]
        detail = "with the discards" + " and the hands" * self.hands
        table.log(Report(f"{actor} shuffles {deck.name}", detail), dict.fromkeys(piles))


def _deck(table: AnyTable, name: str, side: int | None = None) -> Deck:
    check_side(table, side)
    if not (deck := decks_of(table.items).get(name)):
        raise Refusal(f"There is no deck called {name}")
    return deck


def _discarded(table: AnyTable, deck: Deck, card: int) -> dict[str, Item]:
    return {
        deck.pile_id(None): Pile((*deck.pile(table, None), card)),
        RESULT: TextResult(deck.name, deck.cards[card], is_card=True),
    }
