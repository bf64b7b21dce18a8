"""What the window shows of units, armies and ground."""

from skirmish.engine.display import ArmyStatus, Card, Threat, Tip, TipRow
from skirmish.geometry.grid import blocks_sight, outlines
from skirmish.geometry.map import Area, nearest_edge
from skirmish.rules.common.limits import limit_traits
from skirmish.rules.common.panels import applicable, army_status, chance_row
from skirmish.rules.microbattle.battle import HALTED, INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import (
    Battlefield,
    fire_obstacle,
    square_of,
    why_move_prevents_attack,
)
from skirmish.rules.microbattle.morale import breaking_point
from skirmish.rules.microbattle.odds import attack_on, to_defend, to_hit
from skirmish.rules.microbattle.profile import UnitProfile
from skirmish.tabletop.figures import ATTACKED, MOVED
from skirmish.text import counted, percent

MARKS = {
    MOVED: "Moved",
    HALTED: "Stayed put",
    ATTACKED: "Attacked",
    INACTIVE: "Failed to activate",
}


def attack_tip(field: Battlefield, unit: Unit, target: Unit) -> Tip:
    """The chances of a unit's attack on a target."""
    attack, routs = attack_on(field, unit, target), target.wounds == 1
    room = field.retreat_squares(square_of(target), square_of(unit))
    # A routed unit takes no retreat test.
    driven = attack.damage_chance * (attack.defense.chance if routs else 1) if room else 0
    rows = [
        TipRow(f"Hit on {attack.hit}", percent(attack.hit.chance)),
        TipRow(f"It defends on {attack.defense}"),
        chance_row("Routed" if routs else "Damaged", attack.damage_chance, "", good=True),
        TipRow("Driven back" if room else "No room to retreat", percent(driven)),
    ]
    if field.battle.notes.lucky is not None:
        rows.append(TipRow("Chances are before luck"))
    return Tip(f"Attack {target.label}", tuple(rows))


def card(battle: MicroBattle, figure: Unit) -> Card:
    profile = figure.profile
    health = {figure.max_wounds: "fresh", 0: "routed"}.get(figure.wounds, "damaged")
    marks = [title.lower() for mark, title in MARKS.items() if mark in figure.marks]
    stats = (
        (profile.move, "Move"),
        (str(profile.range), "Range"),
        (f"{to_hit(profile, 1).number}+", "Hit"),
        (f"{to_defend(profile).number}+", "Defend"),
    )
    status = " · ".join([profile.type.replace("-", " "), health, *marks])
    limits = limit_traits(battle, figure, profile.best_move, profile.range)
    return Card(status, stats, limits + _traits(battle, profile), _situation(battle, figure))


def _traits(battle: MicroBattle, profile: UnitProfile) -> tuple[str, ...]:
    stands = why_move_prevents_attack(profile, 1, False)
    restriction = stands or why_move_prevents_attack(profile, 2, False)
    quality = profile.quality.capitalize()
    if not battle.options.activation:
        quality += " (no effect: activation is off)"
    traits = {
        restriction.capitalize(): restriction,
        "Attacks after a full move": not restriction,
        "Attacks on entering rough ground": profile.attacks_entering_rough and not stands,
        "Attacks again after advancing": profile.attacks_after_advancing,
        "Fires over friends": profile.class_ == "artillery" and profile.range > 1,
        f"Long range at {profile.range}": profile.range > 1,
        "Tests to leave rough ground": battle.options.bogging and profile.bogs,
        quality: profile.quality != "average",
    }
    return applicable(traits)


def _situation(battle: MicroBattle, unit: Unit) -> str:
    if unit.id not in battle.figures:
        return "Has left the field"
    field, at = Battlefield(battle), square_of(unit)
    ground = field.grid.kinds.get(at, "open ground").capitalize()
    words = [ground + (", in cover" if at in field.grid.cover else "")]
    words.append(f"faces {nearest_edge(unit.facing)}")
    if attackers := sum(not field.why_no_shot(enemy, unit) for enemy in field.enemies(unit.side)):
        words.append(f"in range of {counted(attackers, 'enemy unit')}")
    return " · ".join(words)


def standing(battle: MicroBattle, side: int) -> ArmyStatus:
    badge = "Lucky" if battle.notes.lucky == side else ""
    if battle.notes.morale_turns[side]:
        again = battle.options.repeat_morale
        note = "tests again after a loss" if again else "has tested its morale"
        return army_status(battle, side, "unit", badge, None, note)
    point = breaking_point(battle, side)
    breaks_at = 1 - point / max(1, battle.fielded(side))
    return army_status(battle, side, "unit", badge, breaks_at, f"tests morale at {point} lost")


def threat(battle: MicroBattle, figure: Unit) -> Threat:
    """The squares that a unit could attack in its next half of a turn, on its best roll."""
    field, profile = Battlefield(battle), figure.profile
    grid, others = field.grid, set(field.units) - {square_of(figure)}
    enemies = field.enemy_squares(figure.side)
    ground = outlines(
        {
            there
            for at, route in field.routes(figure).items()
            if not why_move_prevents_attack(profile, len(route) - 1, at in grid.rough)
            for there in grid.around(at, field.range_of(figure))
            if not fire_obstacle(grid, profile, at, there, others, enemies)
        }
    )
    return Threat(shot=ground) if profile.range > 1 else Threat(charge=ground)


def effects(area: Area) -> list[str]:
    conditions = {
        "impassable": area.has("solid"),
        "rough": area.has("slow"),
        "cover": area.has("cover"),
        "high ground": area.has("high"),
        "blocks sight": blocks_sight(area),
    }
    return list(applicable(conditions))
