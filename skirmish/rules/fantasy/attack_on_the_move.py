"""An attack on the move, which is resolved at once (F14)."""

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Step, ask
from skirmish.rules.fantasy.attacks import PendingWounds, attack_of, roll_attack
from skirmish.rules.fantasy.battle import FantasyBattle
from skirmish.rules.fantasy.declare import DeclareAttacks, DeclareShots
from skirmish.rules.fantasy.targets import may_attack, strikes_first
from skirmish.rules.fantasy.wounds import apply_wounds


def resolve_attack_on_the_move(battle: FantasyBattle, aim: Aim) -> Step[None]:
    """Roll a moving figure's attack, and any blow with which its target strikes back."""
    mover, victim = battle.figures[aim.figure], battle.figures[aim.target]
    melee = mover.touches(victim)
    own: tuple[Aim, ...] = (aim,)
    if mover.profile.area and aim.blast and aim.center is None:
        declare = DeclareAttacks if melee else DeclareShots
        prompt = declare(battle, mover.side, {mover.id: [victim]})
        own = yield from _interrupt(prompt, "Place the blast")
    reply: tuple[Aim, ...] = ()
    if own and melee and may_attack(victim):
        prompt = DeclareAttacks(battle, victim.side, {victim.id: [mover]}, own)
        prompt.verb = "Strike back"
        reply = yield from _interrupt(prompt, "Strike back?")

    if strikes_first(battle, victim, mover):
        rounds = [reply, own]
    else:
        rounds = [own, reply] if strikes_first(battle, mover, victim) else [own + reply]
    for aims in rounds:
        if mover.id in battle.figures and victim.id in battle.figures:
            pending = PendingWounds()
            for each in aims:
                yield from roll_attack(battle, attack_of(battle, each, melee), pending)
            apply_wounds(battle, pending)


def _interrupt(prompt: DeclareAttacks, title: str) -> Step[tuple[Aim, ...]]:
    prompt.title, prompt.restartable = title, False
    return ask(prompt)
