"""A side that holds says so in the log."""

from skirmish.engine.answers import Done
from skirmish.engine.prompts import Moving
from skirmish.session.session import Session
from tests.session.battles import act, begin, every_game, lines_of, until, write_lines


def at_first_move(game="fantasy"):
    session = begin(game, ("human", "human"))
    return until(session, lambda s: s.battle.turn and isinstance(s.prompt, Moving))


@every_game
def test_holding_is_logged(game):
    session = at_first_move(game)
    side, lines = session.prompt.side, len(session.battle.journal)
    session.answer(Done())
    report = session.battle.journal[lines].event.report()
    assert (report.title, report.side) == (f"{session.battle.side_name(side)}: all hold", side)


def test_a_save_whose_log_lacks_a_hold_resumes_where_it_was():
    session = at_first_move()
    session.answer(Done())
    entries = lines_of(act(session).path)
    entries[-2]["action"]["lines"] = []
    resumed = Session.open(write_lines(session.path, entries))
    assert (resumed.battle.state(), resumed.notices) == (session.battle.state(), [])
