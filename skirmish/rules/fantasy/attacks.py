"""Rolling one attack: to hit, to save, blasts and spreading (F17 to F19, F25, F26)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Choice, Roll, Step, ask
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.panels import figure_offer
from skirmish.rules.common.rolls import DieRoll, Needed, roll_to_save, unsaved_chance
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import hit_chance, needed_to_hit, total
from skirmish.tabletop.events import Report, Rolled, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted, percent

# The wounds that each figure is about to lose, once every attack is rolled.
PendingWounds = Counter[str]


class Attack(NamedTuple):
    """One figure's attack on a target: a blow if `melee`, and otherwise a shot."""

    attacker: FantasyFigure
    target: FantasyFigure
    melee: bool
    center: Point | None = None  # the center of its blast, if it has one


class Effect(NamedTuple):
    """What an attack did to one figure."""

    victim: FantasyFigure
    needed: Needed
    dice: tuple[int, ...]  # empty for a spare wound, which shares the roll against the target
    hit: bool
    save: DieRoll | None = None
    wounds: int = 0

    def describe(self) -> str:
        roll = f"rolled {self.dice[-1]}" if self.dice else "the same roll"
        if len(self.dice) > 1:
            roll = f"rolled {'5 + ' * (len(self.dice) - 1)}{self.dice[-1]} = {total(self.dice)}"
        text = f"needs {self.needed}: {roll}, {'a hit' if self.hit else 'a miss'}"
        if self.save:
            text += f"; save {self.save.needed} {'holds' if self.save.passed else 'fails'}"
        return text + (f", {counted(self.wounds, 'wound')}" if self.wounds > 1 else "")

    def rolls(self, attacker: FantasyFigure) -> Iterator[Rolled]:
        if self.dice:
            ids, number = (attacker.id, self.victim.id), self.needed.number
            chance = float(hit_chance(number))
            note = _sum_of(self.dice)
            yield Rolled("hit", attacker.side, self.dice, *ids, number, self.hit, chance, note=note)
        if self.save:
            yield self.save.rolled()


def _sum_of(dice: tuple[int, ...]) -> str:
    """How several dice add up, such as "5+4", since a six that is rolled on counts as 5 (F18)."""
    return "5+" * (len(dice) - 1) + str(dice[-1]) if len(dice) > 1 else ""


def attack_of(battle: FantasyBattle, aim: Aim, melee: bool) -> Attack:
    """The attack that a legal aim makes."""
    attacker, target = battle.figures[aim.figure], battle.figures[aim.target]
    blasts = attacker.profile.area and target.side != attacker.side and (aim.blast or not melee)
    return Attack(attacker, target, melee, (aim.center or target.at) if blasts else None)


def victims(battle: FantasyBattle, attack: Attack) -> list[FantasyFigure]:
    """The figures that an attack is rolled against: its target, then those under its blast."""
    if attack.center is None:
        return [attack.target]
    center, terrain = attack.center, battle.terrain
    under = others_under_blast(battle, attack, center, 0)
    return [attack.target, *(each for each in under if not is_sheltered(terrain, center, each))]


def is_sheltered(terrain: Terrain, center: Point, figure: FantasyFigure) -> bool:
    """Whether solid ground lies between the center of a blast and a figure's own (F25)."""
    return crosses(terrain.solid, center, figure.at)


def others_under_blast(
    battle: FantasyBattle, attack: Attack, center: Point, margin: float
) -> list[FantasyFigure]:
    """The figures besides the target that a blast may harm from within `margin` of a spot."""
    attacker, ignoring = attack.attacker, (attack.attacker.id, attack.target.id)
    enemies = battle.armies[1 - attacker.side]
    allowed = battle.figures if battle.options.blasts_harm_friends else enemies
    under = battle.bases.under(center, attacker.profile.area / 2 + margin, ignoring)
    return [allowed[disc.figure_id] for disc in under if disc.figure_id in allowed]


def roll_attack(battle: FantasyBattle, attack: Attack, pending: PendingWounds) -> Step[None]:
    """Roll an attack, and add the wounds that it deals to those that are pending."""
    attacker, effects = attack.attacker, []
    for victim in victims(battle, attack):
        needed = needed_to_hit(battle, attacker, victim, attack.melee)
        dice = yield from roll_to_hit(attacker, victim, needed.number)
        if total(dice) < needed.number:
            effects.append(Effect(victim, needed, dice, hit=False))
            continue
        others: list[tuple[FantasyFigure, Needed]] = []
        if _may_spread(attack):
            dice, others = yield from _spread(battle, attack, dice, pending)
        damage = attacker.profile.damage - len(others)
        effects.append((yield from _roll_to_save(victim, needed, dice, damage)))
        for other, its_needed in others:
            effects.append((yield from _roll_to_save(other, its_needed, (), 1)))
    for effect in effects:
        if effect.wounds:
            pending[effect.victim.id] += effect.wounds
    battle.put(attacker.marked(ATTACKED))
    battle.last_attack = battle.turn
    battle.emit(Attacked(attack, effects))


def roll_to_hit(
    attacker: FantasyFigure, target: FantasyFigure, number: int, dice: tuple[int, ...] = ()
) -> Step[tuple[int, ...]]:
    """Roll a die, or go on from `dice`. A six is rolled on for as long as more is needed (F18)."""
    while not dice or (dice[-1] == 6 and total(dice) < number):
        needs = number - 5 * len(dice)
        dice += ((yield Roll(attacker.side, "hit", attacker.id, needs, target=target.id)),)
    return dice


def _roll_to_save(
    victim: FantasyFigure, needed: Needed, dice: tuple[int, ...], damage: int
) -> Step[Effect]:
    save = yield from roll_to_save(victim)
    return Effect(victim, needed, dice, True, save, 0 if save and save.passed else damage)


def _may_spread(attack: Attack) -> bool:
    """Whether an attack is a blow whose spare wounds may go to other enemies (F26)."""
    attacker, target, melee, center = attack
    return melee and center is None and attacker.profile.damage > 1 and target.max_wounds == 1


def _spread(
    battle: FantasyBattle, attack: Attack, dice: tuple[int, ...], pending: PendingWounds
) -> Step[tuple[tuple[int, ...], list[tuple[FantasyFigure, Needed]]]]:
    """Share out the spare wounds. Returns the dice, perhaps rolled on, and the further victims."""
    attacker, target = attack.attacker, attack.target
    near = {
        each.id: (each, needed_to_hit(battle, attacker, each, melee=True))
        for each in (*battle.touching(target), *battle.touching(attacker))
        if each.side == target.side and each.id != target.id and each.max_wounds == 1
    }
    hardest = max((needed.number for _, needed in near.values()), default=0)
    dice = yield from roll_to_hit(attacker, target, hardest, dice)
    allowed = {figure_id: pair for figure_id, pair in near.items() if pair[1].number <= total(dice)}
    spare = attacker.profile.damage - 1
    if len(allowed) <= spare:
        return dice, list(allowed.values())
    chosen, needed = [], needed_to_hit(battle, attacker, target, melee=True)
    for _ in range(spare):
        figures = [figure for figure, _ in allowed.values()]
        choice = _choose_spare_wound(battle, attacker, figures, pending)
        choice.rolls = tuple(Effect(target, needed, dice, hit=True).rolls(attacker))
        chosen.append(allowed.pop((yield from ask(choice))))
    return dice, chosen


def _choose_spare_wound(
    battle: FantasyBattle,
    attacker: FantasyFigure,
    figures: list[FantasyFigure],
    pending: PendingWounds,
) -> Choice:
    def kill_chance(figure: FantasyFigure) -> float:
        return 0 if pending[figure.id] else float(unsaved_chance(figure.profile.save))

    offers = [
        figure_offer(each, f"Wound {each.label}", f"{percent(kill_chance(each))} to fell it")
        for each in sorted(figures, key=lambda each: (-kill_chance(each), -each.cost))
    ]
    choice = Choice(battle, attacker.side, "spread", f"{attacker.label} has a spare wound", offers)
    choice.about = (attacker.id,)
    return choice


class Attacked(NamedTuple):
    """The event of one attack."""

    attack: Attack
    effects: list[Effect]

    def report(self) -> Report:
        (attacker, target, melee, center), effects = self
        several = len(effects) > 1
        lines = [f"{each.victim.label}: {each.describe()}" for each in effects]
        wounds = sum(each.wounds for each in effects if each.victim.side != attacker.side)
        blast = center, attacker.profile.area if center else 0
        return Report(
            f"{attacker.label} {'strikes' if melee else 'shoots'} {target.label}",
            "\n".join(lines) if several else effects[0].describe(),
            attacker.side,
            "F25" if center else "F26" if several else "F17",
            (attacker.id, *(each.victim.id for each in effects)),
            tuple(roll for each in effects for roll in each.rolls(attacker)),
            strikes=(Strike("blow" if melee else "shot", attacker.id, target.id, wounds, *blast),),
        )
