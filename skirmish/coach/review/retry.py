"""Playing a battle again from one of its decisions."""

from skirmish.coach.history import PastDecision
from skirmish.session.seats import reseat
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import HUMAN


def retry(record: Record, decision: PastDecision) -> Session:
    """A new battle from just before a decision, with new dice and a person to make it."""
    branch = branch_for_person(record, decision.action, decision.side)
    return Session.from_record(Session(branch).try_again().record)


def branch_for_person(record: Record, done: int, side: int) -> Record:
    """A battle that shares a record's first actions, and in which a person plays that side."""
    branch = record.branch(done)
    reseat(branch, None)
    if side not in branch.settings.people:
        bot = branch.settings.players[1 - side]
        bot = branch.settings.players[side] if bot == HUMAN else bot
        reseat(branch, (bot, HUMAN) if side else (HUMAN, bot))
    return branch
