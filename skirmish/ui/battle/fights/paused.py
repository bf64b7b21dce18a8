"""The fight that stays on screen while a player answers a prompt, or a replay is paused."""

from collections.abc import Collection, Sequence

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Prompt, Roll
from skirmish.tabletop.events import JournalLine, Report, Rolled
from skirmish.ui.battle.fights.attempts import (
    Attempt,
    attempts_of,
    last_seen,
    phase_start,
    rounds_in,
)
from skirmish.ui.battle.fights.grouping import Fight, fits_panel


def fight_for(prompt: Prompt, battle: AnyBattle) -> Fight | None:
    """The attempts that a prompt interrupts. A real die that it asks for is a roll with no dice."""
    end = len(battle.journal)
    if isinstance(prompt, Roll):
        rolls = [
            Rolled(prompt.purpose, prompt.side, (), prompt.figure, prompt.target, prompt.needs)
        ]
    else:
        rolls = list(prompt.rolls)
    if rolls:
        attempts = list(attempts_of(Report("", rolls=tuple(rolls)), end, battle.figures))
        attempts[0].finished = False
    elif isinstance(prompt, Roll) or prompt.restartable or prompt.people_only:
        return None
    elif end and battle.journal[-1][:2] == (battle.turn, battle.phase):
        attempts = _latest(_attempts_of_phase(battle.journal, end), prompt.about)
    else:
        return None
    return Fight(attempts, first_new_line=end + 1) if attempts else None


def fight_at(journal: Sequence[JournalLine], index: int) -> Fight | None:
    """The attempts that a line of the journal belongs to, as they stand after it."""
    attempts = [each for each in _attempts_of_phase(journal, index + 1) if index in each.lines]
    return Fight(attempts, first_new_line=index + 1) if attempts else None


def _attempts_of_phase(journal: Sequence[JournalLine], end: int) -> list[Attempt]:
    """The attempts before line `end`, from the start of the phase."""
    lines = range(phase_start(journal, end - 1), end)
    rounds = rounds_in(journal, lines, last_seen(journal[:end]))
    return [attempt for each in rounds for attempt in each.attempts]


def _latest(attempts: Sequence[Attempt], figure_ids: Collection[str]) -> list[Attempt]:
    """The last attempt of each of some figures. With no figures, it is the last of an army."""
    if not figure_ids:
        return [each for each in attempts[-1:] if not each.figures]
    latest = {figure.id: each for each in attempts for figure in each.figures}
    wanted = {latest[figure_id] for figure_id in figure_ids if figure_id in latest}
    found = [each for each in attempts if each in wanted]
    while not fits_panel(found):
        found.pop()
    return found
