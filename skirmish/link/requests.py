"""A guest's intent as a message, and back."""

from skirmish.engine.answers import Move
from skirmish.errors import Refusal
from skirmish.link.intents import Intent, Undo
from skirmish.link.messages import (
    AnswerRequest,
    AnyRequest,
    ArmyRequest,
    CommandRequest,
    UndoRequest,
)
from skirmish.session.session import Session
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.saves.commands import command_data, command_from
from skirmish.storage.saves.schema import MAX_INCHES, answer_from, saved_answer
from skirmish.storage.where import Where
from skirmish.tabletop.armies import MAX_FIGURES, Army
from skirmish.tabletop.commands import Command

_MAX_STOPS = 100  # in one figure's move


def request_for(intent: Intent, actor: int | None, session: Session, number: int) -> AnyRequest:
    match intent:
        case Command():
            return CommandRequest(number=number, command=command_data(intent), side=actor)
        case Undo():
            return UndoRequest(number=number, redo=intent.redo)
        case Army():
            return ArmyRequest(number=number, army=army_data(intent))
        case _:
            answer, after = saved_answer(intent), _last_time(session)
            return AnswerRequest(number=number, answer=answer, after=after)


def intent_of(request: AnyRequest, session: Session) -> tuple[Intent, int | None]:
    """A request's intent and its actor. Bad data raises a `Refusal` or a `ValueError`."""
    match request:
        case CommandRequest():
            return command_from(request.command, session.game), request.side
        case UndoRequest():
            return Undo(request.redo), None
        case ArmyRequest():
            return army_from(request.army, Where("The army"), session.game.name), None
        case AnswerRequest():
            if request.after != _last_time(session):
                raise Refusal("The battle has changed meanwhile")
            if isinstance(answer := answer_from(request.answer), Move):
                _check_size(answer)
            return answer, None


def _last_time(session: Session) -> int:
    return session.record.actions[session.record.done - 1].time


def _check_size(move: Move) -> None:
    """Refuse a move whose routes would take too long to find."""
    if len(move.orders) > MAX_FIGURES or any(len(each.stops) > _MAX_STOPS for each in move.orders):
        raise Refusal("That move has too many stops")
    spots = (stop for each in move.orders for stop in each.stops if not isinstance(stop, str))
    if any(abs(length) > MAX_INCHES for spot in spots for length in spot):
        raise Refusal("That is too far from the table")
