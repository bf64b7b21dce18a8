"""A driver for the coach's screens, and small battles to review."""

from dataclasses import replace

from skirmish.engine.answers import Done, Move, Order
from skirmish.engine.prompts import Moving
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.session.session import Session
from tests.ui.battle_table import TableDriver, skirmish

WIZARD = FantasyProfile(name="Wizard", move=6, range=15, morale=4)
OGRE = FantasyProfile(name="Ogre", hit_bonus=5, wounds=2, morale=6)


class CoachDriver(TableDriver):
    """Drives whichever battle screen is showing."""

    def __init__(self, window):
        self.window, self.gestures = window, 0
        window.app.settings = replace(window.app.settings, animation="instant", mute=True)
        self.screen, self.session = window.screen, window.screen.session
        window.step()
        self.settle()

    def hint(self):
        self.window.key("h")
        for worker in self.window.app.workers:
            worker.join(30)
        self.window.step()
        return self.screen.hints.tool.hint


def duel(skill=4):
    """A scenario in which the wizard wins by shooting, and loses by going near."""
    scenario = skirmish([(replace(WIZARD, hit_bonus=skill), (18, 24))], [(OGRE, (18, 17.5))])
    return replace(scenario, options=Options(alternate="side"), turn_limit=6)


def play(session, answer):
    while session.prompt:
        if session.bot_to_play:
            session.play_bot()
        else:
            session.answer(answer(session.prompt))
    return session


def reckless_duel(seed=2):
    """A finished duel in which the wizard charged at its first chance."""

    def answer(prompt):
        if not isinstance(prompt, Moving):
            return prompt.proposal()
        return Move((Order("a1", ("b1",)),)) if prompt.battle.turn == 1 else Done()

    return play(Session.begin(duel(), ("human", "recruit"), seed, autosave=False), answer)
