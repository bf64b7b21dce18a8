"""A side that holds says so in the log."""

from skirmish.engine.answers import Done
from skirmish.engine.prompts import Moving
from skirmish.play.sitting import Sitting
from tests.play.battles import act, begin, entries_of, every_game, until, write_entries


def at_first_move(game="fantasy"):
    sitting = begin(game, ("human", "human"))
    return until(sitting, lambda s: s.battle.turn and isinstance(s.prompt, Moving))


@every_game
def test_holding_is_logged(game):
    sitting = at_first_move(game)
    side, lines = sitting.prompt.side, len(sitting.battle.journal)
    sitting.answer(Done())
    report = sitting.battle.journal[lines].event.report()
    assert (report.title, report.side) == (f"{sitting.battle.army_name(side)}: all hold", side)


def test_a_save_whose_log_lacks_a_hold_resumes_where_it_was():
    sitting = at_first_move()
    sitting.answer(Done())
    entries = entries_of(act(sitting).path)
    entries[-2]["action"]["lines"] = []
    resumed = Sitting.open(write_entries(sitting.path, entries))
    assert (resumed.battle.state(), resumed.notices) == (sitting.battle.state(), [])
