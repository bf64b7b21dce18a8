"""Rolling one attack: to hit, to save, blasts and spreading (F17 to F19, F25, F26)."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.engine.answers import Aim, Pick
from skirmish.engine.display import Offer
from skirmish.engine.prompts import Choice, Roll, Step, ask
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.rolls import Needed
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import hit_chance, needed_to_hit, total
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Report, Rolled, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted, percent

# The wounds that each figure is about to lose, once every attack is rolled.
Harm = Counter[str]


class Attack(NamedTuple):
    attacker: FantasyFigure
    target: FantasyFigure
    melee: bool
    center: Point | None = None  # of its blast


@dataclass(frozen=True, slots=True)
class Blow:
    """What an attack did to one figure."""

    victim: FantasyFigure
    needed: Needed
    dice: tuple[int, ...]  # none, if it was spread from another's roll
    hit: bool
    save: int | None = None  # the die, if it rolled one
    wounds: int = 0


def attack_of(battle: FantasyBattle, aim: Aim, melee: bool) -> Attack:
    attacker, target = battle.figures[aim.figure], battle.figures[aim.target]
    blasts = attacker.profile.area and target.side != attacker.side and (aim.blast or not melee)
    return Attack(attacker, target, melee, (aim.center or target.at) if blasts else None)


def victims(battle: FantasyBattle, attack: Attack) -> list[FantasyFigure]:
    """The target, then the others under the blast."""
    if attack.center is None:
        return [attack.target]
    center, terrain = attack.center, battle.terrain
    under = bystanders(battle, attack, center, 0)
    return [attack.target, *(each for each in under if not is_sheltered(terrain, center, each))]


def is_sheltered(terrain: Terrain, center: Point, figure: FantasyFigure) -> bool:
    """Whether solid ground lies between the center of a blast and a figure's own (F25)."""
    return crosses(terrain.solid, center, figure.at)


def bystanders(
    battle: FantasyBattle, attack: Attack, center: Point, leeway: float
) -> list[FantasyFigure]:
    """The figures besides the target that are under a blast centered within `leeway` of a spot."""
    attacker, but = attack.attacker, (attack.attacker.id, attack.target.id)
    open_to = (
        battle.figures if battle.options.blasts_harm_friends else battle.armies[1 - attacker.side]
    )
    under = battle.bases.under(center, attacker.profile.area / 2 + leeway, but)
    return [open_to[disc.figure_id] for disc in under if disc.figure_id in open_to]


def strike(battle: FantasyBattle, attack: Attack, harm: Harm) -> Step[None]:
    """Roll an attack, and add what it does to the harm that is still to be suffered."""
    attacker, blows = attack.attacker, []
    for victim in victims(battle, attack):
        needed = needed_to_hit(battle, attacker, victim, attack.melee)
        dice = yield from roll_to_hit(attacker, victim, needed.number)
        if total(dice) < needed.number:
            blows.append(Blow(victim, needed, dice, hit=False))
            continue
        others: list[tuple[FantasyFigure, Needed]] = []
        if _may_spread(attack):
            dice, others = yield from _spread(battle, attack, dice, harm)
        damage = attacker.profile.damage - len(others)
        blows.append((yield from _roll_to_save(victim, needed, dice, damage)))
        for other, its_needed in others:
            blows.append((yield from _roll_to_save(other, its_needed, (), 1)))
    for blow in blows:
        if blow.wounds:
            harm[blow.victim.id] += blow.wounds
    battle.put(attacker.marked(ATTACKED))
    battle.last_attack = battle.turn
    battle.emit(Attacked(attack, blows))


def roll_to_hit(
    attacker: FantasyFigure, target: FantasyFigure, number: int, dice: tuple[int, ...] = ()
) -> Step[tuple[int, ...]]:
    """A six is rolled on for as long as more is needed (F18)."""
    while not dice or (dice[-1] == 6 and total(dice) < number):
        needs = number - 5 * len(dice)
        dice += ((yield Roll(attacker.side, "hit", attacker.id, needs, target=target.id)),)
    return dice


def _roll_to_save(
    victim: FantasyFigure, needed: Needed, dice: tuple[int, ...], damage: int
) -> Step[Blow]:
    save = victim.profile.save
    if save is None:
        return Blow(victim, needed, dice, True, None, damage)
    die = yield Roll(victim.side, "save", victim.id, save)
    return Blow(victim, needed, dice, True, die, 0 if die >= save else damage)


def _may_spread(attack: Attack) -> bool:
    return (
        attack.melee
        and attack.center is None
        and attack.attacker.profile.damage > 1
        and attack.target.max_wounds == 1
    )


def _spread(
    battle: FantasyBattle, attack: Attack, dice: tuple[int, ...], harm: Harm
) -> Step[tuple[tuple[int, ...], list[tuple[FantasyFigure, Needed]]]]:
    """Share out the spare wounds. Returns the dice, which may have been rolled on, and to whom."""
    attacker, target = attack.attacker, attack.target
    near = {
        each.id: (each, needed_to_hit(battle, attacker, each, melee=True))
        for each in (*battle.touching(target), *battle.touching(attacker))
        if each.side == target.side and each.id != target.id and each.max_wounds == 1
    }
    hardest = max((needed.number for _, needed in near.values()), default=0)
    dice = yield from roll_to_hit(attacker, target, hardest, dice)
    open_to = {name: pair for name, pair in near.items() if pair[1].number <= total(dice)}
    spare = attacker.profile.damage - 1
    if len(open_to) <= spare:
        return dice, list(open_to.values())
    chosen = []
    for _ in range(spare):
        figures = [figure for figure, _ in open_to.values()]
        chosen.append(open_to.pop((yield from ask(_spare_wound(battle, attacker, figures, harm)))))
    return dice, chosen


def _spare_wound(
    battle: FantasyBattle, attacker: FantasyFigure, figures: list[FantasyFigure], harm: Harm
) -> Choice:
    def falls(figure: FantasyFigure) -> float:
        return 0 if harm[figure.id] else float(1 - die_chance(figure.profile.save or 7))

    offers = [
        Offer(f"Wound {each.label}", Pick(each.id), f"{percent(falls(each))} to fell it", each.id)
        for each in sorted(figures, key=lambda each: (-falls(each), -each.cost))
    ]
    choice = Choice(battle, attacker.side, "spread", f"{attacker.label} has a spare wound", offers)
    choice.about = (attacker.id,)
    return choice


@dataclass(frozen=True, slots=True)
class Attacked:
    attack: Attack
    blows: list[Blow]

    def report(self) -> Report:
        attacker, target, melee, center = self.attack
        several = len(self.blows) > 1
        lines = [(f"{blow.victim.label}: " if several else "") + _tell(blow) for blow in self.blows]
        wounds = sum(blow.wounds for blow in self.blows if blow.victim.side != attacker.side)
        diameter = attacker.profile.area if center else 0
        return Report(
            f"{attacker.label} {'strikes' if melee else 'shoots'} {target.label}",
            "\n".join(lines),
            attacker.side,
            "F25" if center else "F26" if several else "F17",
            (attacker.id, *(blow.victim.id for blow in self.blows)),
            tuple(roll for blow in self.blows for roll in _rolls(attacker, blow)),
            strikes=(
                Strike(
                    "blow" if melee else "shot", attacker.id, target.id, wounds, center, diameter
                ),
            ),
        )


def _tell(blow: Blow) -> str:
    dice, text = blow.dice, f"needs {blow.needed}: "
    if not dice:
        text += "the same roll"
    elif len(dice) > 1:
        text += f"rolled {'5 + ' * (len(dice) - 1)}{dice[-1]} = {total(dice)}"
    else:
        text += f"rolled {dice[0]}"
    text += ", a hit" if blow.hit else ", a miss"
    if blow.save is not None:
        text += f"; save {blow.victim.profile.save}+ {'fails' if blow.wounds else 'holds'}"
    return text + (f", {counted(blow.wounds, 'wound')}" if blow.wounds > 1 else "")


def _rolls(attacker: FantasyFigure, blow: Blow) -> list[Rolled]:
    victim, number, save = blow.victim, blow.needed.number, blow.victim.profile.save
    rolls = []
    if blow.dice:
        chance = float(hit_chance(number))
        rolls.append(
            Rolled(
                "hit", attacker.side, blow.dice, attacker.id, victim.id, number, blow.hit, chance
            )
        )
    if blow.save and save:
        chance = float(die_chance(save))
        rolls.append(
            Rolled(
                "save", victim.side, (blow.save,), victim.id, None, save, not blow.wounds, chance
            )
        )
    return rolls
