"""An attack on the move, which is resolved at once (F14)."""

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Step, ask
from skirmish.rules.fantasy.attacks import Harm, attack_of, strike
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks, DeclareShots
from skirmish.rules.fantasy.targets import may_attack, strikes_first
from skirmish.rules.fantasy.wounds import suffer


def attack_in_passing(battle: FantasyBattle, aim: Aim) -> Step[None]:
    mover, victim = battle.figures[aim.figure], battle.figures[aim.target]
    melee = mover.touches(victim)
    own: tuple[Aim, ...] = (aim,)
    if mover.profile.area and aim.blast and aim.center is None:
        prompt = (DeclareAttacks if melee else DeclareShots)(
            battle, mover.side, {mover.id: [victim]}
        )
        own = yield from _interrupt(prompt, "Place the blast")
    reply: tuple[Aim, ...] = ()
    if own and melee and may_attack(victim):
        reply = yield from _interrupt(_strike_back(battle, victim, mover, own), "Strike back?")

    if strikes_first(battle, victim, mover):
        rounds = [reply, own]
    else:
        rounds = [own, reply] if strikes_first(battle, mover, victim) else [own + reply]
    for aims in rounds:
        if mover.id in battle.figures and victim.id in battle.figures:
            harm = Harm()
            for each in aims:
                yield from strike(battle, attack_of(battle, each, melee), harm)
            suffer(battle, harm)


def _strike_back(
    battle: FantasyBattle, victim: FantasyFigure, mover: FantasyFigure, blow: tuple[Aim, ...]
) -> DeclareAttacks:
    prompt = DeclareAttacks(battle, victim.side, {victim.id: [mover]}, blow)
    prompt.verb = "Strike back"
    return prompt


def _interrupt(prompt: DeclareAttacks, title: str) -> Step[tuple[Aim, ...]]:
    prompt.title, prompt.restartable = title, False
    return ask(prompt)
