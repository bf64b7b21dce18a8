"""The three attack phases: all declare, all roll, and only then do casualties fall (F16)."""

from collections.abc import Callable

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Step, ask
from skirmish.rules.fantasy.attacks import Harm, attack_of, strike
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks, DeclareFirstStrikes, DeclareShots
from skirmish.rules.fantasy.targets import (
    first_strike_targets,
    may_attack,
    melee_targets,
    shot_targets,
)
from skirmish.rules.fantasy.wounds import heal, suffer


def shooting(battle: FantasyBattle) -> Step[None]:
    return _attack_phase(battle, DeclareShots, shot_targets)


def long_reach(battle: FantasyBattle) -> Step[None]:
    return _attack_phase(battle, DeclareFirstStrikes, first_strike_targets)


def melee(battle: FantasyBattle) -> Step[None]:
    return _attack_phase(battle, DeclareAttacks, melee_targets)


def _attack_phase(
    battle: FantasyBattle,
    declare: type[DeclareAttacks],
    targets_of: Callable[[FantasyBattle, FantasyFigure], list[FantasyFigure]],
) -> Step[None]:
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
    harm, healings = Harm(), []
    for aim in aims:
        attack = attack_of(battle, aim, declare.melee)
        if attack.target.side == attack.attacker.side:
            healings.append(aim)
        else:
            yield from strike(battle, attack, harm)
    suffer(battle, harm)
    for aim in healings:
        heal(battle, aim)
