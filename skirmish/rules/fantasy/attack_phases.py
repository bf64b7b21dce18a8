"""The three attack phases: all declare, all roll, and only then do casualties fall (F16)."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Step, ask
from skirmish.rules.fantasy.attacks import PendingWounds, attack_of, roll_attack
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks, DeclareFirstStrikes, DeclareShots
from skirmish.rules.fantasy.targets import (
    first_strike_targets,
    may_attack,
    melee_targets,
    shot_targets,
)
from skirmish.rules.fantasy.wounds import apply_wounds, heal


class AttackPhase(NamedTuple):
    """A phase in which figures attack: its prompt, and the targets that a figure has in it."""

    declare: type[DeclareAttacks]
    targets_of: Callable[[FantasyBattle, FantasyFigure], list[FantasyFigure]]


# The phases by the names of their steps, in the order of play.
ATTACK_PHASES = {
    "shooting": AttackPhase(DeclareShots, shot_targets),
    "long-reach": AttackPhase(DeclareFirstStrikes, first_strike_targets),
    "melee": AttackPhase(DeclareAttacks, melee_targets),
}


def attack_phase(battle: FantasyBattle) -> Step[None]:
    """Play the attack phase that the battle is in."""
    declare, targets_of = ATTACK_PHASES[battle.phase]
    aims: tuple[Aim, ...] = ()
    for side in battle.notes.sides:
        targets = {
            figure.id: found
            for figure in battle.armies[side].values()
            if (found := targets_of(battle, figure)) and may_attack(figure)
        }
        if targets:
            battle.acting = side
            aims += yield from ask(declare(battle, side, targets, aims))
    pending, healings = PendingWounds(), []
    for aim in aims:
        attack = attack_of(battle, aim, declare.melee)
        if attack.target.side == attack.attacker.side:
            healings.append(aim)
        else:
            yield from roll_attack(battle, attack, pending)
    apply_wounds(battle, pending)
    for aim in healings:
        heal(battle, aim)
