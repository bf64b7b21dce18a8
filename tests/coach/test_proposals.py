"""The targets that are proposed to a person."""

import pytest

from skirmish.bots.bot import Mind
from skirmish.engine.prompts import Targeting
from skirmish.games import bot_named, game_named, game_names
from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario
from skirmish.ui.battle.screen import BattleScreen
from tests.coach.helpers import CoachDriver


def choices_of_targets(name):
    """A battle between recruits, at each of its prompts for targets."""
    scenario = load_scenario(game_named(name).first_scenario)
    session = Session.begin(scenario, ("recruit", "recruit"), 1, autosave=False)
    while session.prompt:
        if isinstance(session.prompt, Targeting):
            yield session
        session.play_bot()


@pytest.mark.parametrize("name", game_names())
def test_the_proposal_is_legal_and_has_the_veterans_targets(name):
    veteran, compared = bot_named(game_named(name), "veteran"), 0
    for session in choices_of_targets(name):
        prompt, proposal = session.prompt, session.proposal()
        assert prompt.allows(proposal)
        if not getattr(prompt, "passed_over", None):
            compared += 1
            assert set(veteran.decide(prompt, Mind(session.match, 0)).aims) <= set(proposal.aims)
    assert compared


def test_the_big_button_gives_the_veterans_targets(window):
    session = next(
        each
        for each in choices_of_targets("fantasy")
        if set(each.proposal().aims) != set(each.prompt.proposal().aims)
    )
    session.set_players(("human", "human"))
    proposal, done = session.proposal(), session.record.done
    window.show(BattleScreen(session))
    CoachDriver(window).press()
    assert session.record.actions[done].answers[0] == proposal
