"""What a player may do during play on two laptops, and what needs the other's consent."""

from collections.abc import Collection

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.free_table import EndGame
from skirmish.errors import Refusal
from skirmish.link.guest_army import describe_army
from skirmish.link.intents import Intent, Undo
from skirmish.link.linked_session import LinkedSession
from skirmish.session.own_sides import check_sides
from skirmish.tabletop.aids.cards import Hand
from skirmish.tabletop.aids.chance import ChanceCommand
from skirmish.tabletop.armies import Army
from skirmish.tabletop.commands import Command


def check_intent(
    session: LinkedSession, intent: Intent, actor: int | None, own_sides: Collection[int]
) -> str:
    """What the other player must agree to, or "" if nothing. Raises a `Refusal` if it is barred."""
    if session.outcome:
        raise Refusal("The battle is over")
    if isinstance(intent, Command):
        return _check_command(session.battle, intent, actor, own_sides)
    if isinstance(intent, Undo):
        return session.describe(intent)
    if isinstance(intent, Army):
        return describe_army(session, intent)
    if session.prompt and session.prompt.side not in own_sides:
        raise Refusal(f"It is the turn of {session.battle.side_name(session.prompt.side)}")
    return ""


def _check_command(
    battle: AnyBattle, command: Command, actor: int | None, own_sides: Collection[int]
) -> str:
    """As `check_intent`. The referee may change any figure, and a side only its own."""
    is_refereeing = command.changes_table and not battle.is_free
    if actor not in (own_sides if battle.is_free else [None]):
        raise Refusal("You can act only for your own side")
    if not is_refereeing:
        check_sides(battle, command, own_sides)
    if isinstance(command, ChanceCommand):
        return ""
    if not (is_refereeing or isinstance(command, EndGame)) and command.changes_table:
        return ""
    trial = _tried(battle, command, actor)
    lost_cards = any(
        isinstance(item, Hand) and item.side not in own_sides and trial.items.get(key) != item
        for key, item in battle.items.items()
    )
    if not (command.changes_table or lost_cards):
        return ""
    report = trial.journal[len(battle.journal)].event.report()
    return ": ".join(filter(None, (report.title, report.detail)))


def _tried(battle: AnyBattle, command: Command, actor: int | None) -> AnyBattle:
    """A copy of the battle after a command."""
    trial: AnyBattle = Battle(battle.game, battle.scenario, battle.state())
    trial.journal += battle.journal
    command.apply(trial, "The referee" if actor is None else battle.side_name(actor))
    return trial
