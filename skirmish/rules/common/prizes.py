"""Prizes in a game's movement: the offer to drop one, and the tip of a move (H2)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from skirmish.engine.answers import Answer, Pick
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Offer, Preview, Tip, TipRow
from skirmish.engine.house_rules.carrying import is_delivery, loose_prizes_near, why_cannot_pick_up
from skirmish.engine.prizes import carried_by, drop, prizes_among
from skirmish.engine.prompts import Moving, Step
from skirmish.tabletop.figures import Figure

T = TypeVar("T")


class _Drop(NamedTuple):
    """A movement prompt's checked answer, in place of moves, when a prize is to be dropped."""

    prize_id: str


def drop_offers(prompt: Moving[Any]) -> list[Offer]:
    """An offer to put down each prize that the moving side carries, unless a move is half done."""
    battle, note = prompt.battle, "so that a friend can pick it up"
    army = battle.armies[prompt.side] if prompt.restartable else {}
    return [
        Offer(f"Drop {prize.name}", Pick(key), f"{army[prize.carrier].label} puts it down, {note}")
        for key, prize in prizes_among(battle.items).items()
        if prize.carrier and prize.carrier in army
    ]


def checked_drop(prompt: Moving[Any], answer: Answer) -> object:
    """What a movement prompt makes of one of its `drop_offers`, or None for any other answer."""
    if isinstance(answer, Pick) and answer in (each.answer for each in drop_offers(prompt)):
        return _Drop(answer.key)
    return None


def ask_for_moves(battle: AnyBattle, ask_once: Callable[[], Step[T]]) -> Step[T]:
    """Ask a side to move, and ask anew each time that it only drops a prize."""
    while isinstance(checked := (yield from ask_once()), _Drop):
        prize = prizes_among(battle.items)[checked.prize_id]
        drop(battle, checked.prize_id, prize, battle.figure(prize.carrier or ""))
    return checked


def with_prize_tip(battle: AnyBattle, moved: Figure[Any], preview: Preview) -> Preview:
    """The preview of a move that ends as `moved`, with a tip on any prize that it concerns."""
    if not (battle.scenario.prizes and (row := _prize_row(battle, moved))):
        return preview
    if tip := preview.tip:
        if row in tip.rows or row.text == tip.title:  # another figure of the group has said so
            return preview
        return replace(preview, tip=replace(tip, rows=(*tip.rows, row)))
    return replace(preview, tip=Tip(row.text))


def _prize_row(battle: AnyBattle, moved: Figure[Any]) -> TipRow | None:
    carried = carried_by(battle, moved.id)
    if carried and is_delivery(battle, moved, carried[1]):
        return TipRow(f"Delivers {carried[1].name}", tone="good")
    for prize in loose_prizes_near(battle, moved).values():
        if problem := why_cannot_pick_up(battle, moved, prize):
            return TipRow(problem, tone="bad")
        return TipRow(f"Picks up {prize.name}", tone="good")
    return None
