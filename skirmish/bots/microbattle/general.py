"""A player that looks a turn ahead, over every move and roll that either side could make."""

from typing import Any

from skirmish.bots.bot import Advice, Mind
from skirmish.bots.microbattle.eyes import Scrutiny
from skirmish.bots.microbattle.foresight import foresee
from skirmish.bots.microbattle.pieces import Piece, Stance
from skirmish.bots.microbattle.plan import Plan
from skirmish.bots.microbattle.reasons import reason_for
from skirmish.bots.microbattle.scales import Scales
from skirmish.bots.microbattle.temper import Temper
from skirmish.bots.microbattle.veteran import Veteran, foremost_first, order_for, turns
from skirmish.engine.answers import Answer, Move
from skirmish.engine.prompts import Decision
from skirmish.rules.microbattle.battlefield import square_of
from skirmish.rules.microbattle.orders import Movement

# The fixed amount of work: rounds of fitting moves together, and squares played out for each.
_ROUNDS = 2
_SHORTLIST = 5
_MOST_UNITS = 20  # on the field; a larger battle is planned once, and not played out


class General(Veteran):
    temper = Temper()
    eyes = Scrutiny

    def move(self, prompt: Movement, plan: Plan) -> Answer:
        """Fit the units' moves to one another, make one, and think again when its die is known."""
        if len(plan.taken) > _MOST_UNITS:
            return super().move(prompt, plan)
        pieces = foremost_first(prompt, plan)
        for piece in pieces * _ROUNDS:
            self.place(plan, piece, prompt.max_steps(piece.unit))
        movers = [piece for piece in pieces if piece.at != square_of(piece.unit)]
        for piece in movers:
            if piece.at in prompt.routes(piece.unit):
                return Move((order_for(piece),))
        plan = self.plan(prompt.field, prompt.side)
        # If each is waiting for another to make way, a plan made in one pass has an order.
        return self.send_off(prompt, plan) if movers else turns(prompt, plan)

    def place(self, plan: Plan, piece: Piece, most: int) -> None:
        def played_out(stance: Stance) -> float:
            plan.nearest_place(piece, stance)
            return foresee(plan)

        scales = Scales(plan, piece, most)
        stances = scales.best(_SHORTLIST)
        worth_a_look = scales.foes and len(plan.taken) <= _MOST_UNITS
        plan.nearest_place(piece, max(stances, key=played_out) if worth_a_look else stances[0])

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        answer = self.decide(prompt, mind)
        return Advice(answer, reason_for(prompt, answer, self.plan))
