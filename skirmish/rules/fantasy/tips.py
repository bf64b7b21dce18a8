"""The chances of an attack, put into words before a player commits to it."""

from skirmish.engine.display import Blast, Tip, TipRow
from skirmish.rules.common.panels import chance_row
from skirmish.rules.common.rolls import to_save
from skirmish.rules.fantasy.attacks import Attack, victims
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import needed_to_hit, wound_chance
from skirmish.rules.fantasy.targets import (
    can_shoot,
    may_attack,
    may_shoot_chargers,
    strikes_first,
    why_no_shot,
)

_MAX_VICTIMS = 6


def attack_tip(battle: FantasyBattle, attack: Attack) -> Tip:
    """The chances of an attack on each of its victims, and of the target's reply."""
    attacker, target, melee, _ = attack
    if target.side == attacker.side:
        text = f"Restores a wound after the {'blows' if melee else 'shots'}"
        return Tip(f"Heal {target.label}", (TipRow(text, "", "good"),))
    _, *others = victims(battle, attack)
    # In a list of a blast's victims, "You" would read as one of them.
    rows = [_row(battle, target.label if others else "You", attacker, target, melee, attacker.side)]
    rows += [
        _row(battle, other.label, attacker, other, melee, attacker.side)
        for other in others[:_MAX_VICTIMS]
    ]
    if len(others) > _MAX_VICTIMS:
        rows.append(TipRow(f"and {len(others) - _MAX_VICTIMS} more under the blast"))
    if _can_reply(battle, attack):
        rows.append(_row(battle, "It", target, attacker, melee, attacker.side))
    return Tip(f"{'Strike' if melee else 'Shoot'} {target.label}", tuple(rows))


def _can_reply(battle: FantasyBattle, attack: Attack) -> bool:
    attacker, target, melee, _ = attack
    if melee:
        return may_attack(target) and target.touches(attacker)
    is_free_to_shoot = can_shoot(target) and not battle.foes(target)
    return is_free_to_shoot and not why_no_shot(battle, target, attacker)


def charge_tip(battle: FantasyBattle, charger: FantasyFigure, target: FantasyFigure) -> Tip:
    """The chances of the attacks that would follow a charge. The charger is already in contact."""
    side, rows = charger.side, []
    if may_attack(charger):
        rows.append(_row(battle, "You", charger, target, True, side))
    if may_attack(target):
        rows.append(_row(battle, "It", target, charger, True, side))
        if strikes_first(battle, target, charger):
            rows.append(TipRow("Its long reach strikes first", tone="bad"))
        elif strikes_first(battle, charger, target):
            rows.append(TipRow("Your long reach strikes first", tone="good"))
        if can_shoot(target) and may_shoot_chargers(battle, target):
            rows.append(_row(battle, "Or it shoots first", target, charger, False, side))
    return Tip(f"Charge {target.label}", tuple(rows))


def _row(
    battle: FantasyBattle,
    who: str,
    attacker: FantasyFigure,
    target: FantasyFigure,
    melee: bool,
    side: int,
) -> TipRow:
    """The row for one attack, called `who`, in a tip that the player of `side` reads."""
    needed, save = needed_to_hit(battle, attacker, target, melee), target.profile.save
    # A row that is not named after its victim must say whose save it is.
    whose = "" if who == target.label else "your " if target.side == side else "its "
    text = f"{who}: hit on {needed}" + (f", {whose}save {to_save(save)}" if save else "")
    result = "slain" if attacker.profile.damage >= target.wounds else "wound"
    return chance_row(text, wound_chance(needed.number, save), result, good=target.side != side)


def blast_of(battle: FantasyBattle, attack: Attack) -> Blast | None:
    """An attack's blast as the window draws it, if it has one."""
    if attack.center is None:
        return None
    under = tuple(victim.id for victim in victims(battle, attack))
    return Blast(attack.center, attack.attacker.profile.area, under, optional=attack.melee)
