"""The player that looks a turn ahead, over every move and roll that either side could make."""

from itertools import islice

from skirmish.bots.bot import Mind
from skirmish.bots.microbattle.forecast import Forecast
from skirmish.bots.microbattle.plan import Placement, Plan, PlannedUnit
from skirmish.bots.microbattle.square_score import SquareScorer
from skirmish.bots.microbattle.threats import Exact
from skirmish.bots.microbattle.veteran import Veteran, order_for, turn_units
from skirmish.engine.answers import Answer, Move
from skirmish.rules.microbattle.orders import Movement


class General(Veteran):
    threat_model = Exact
    rounds = 2  # of fitting the units' moves to one another
    max_forecasts = 5  # for one unit in one round
    max_units = 20  # a larger battle is planned as a veteran plans it

    def move(self, prompt: Movement, mind: Mind) -> Answer:
        """Fit the units' moves to one another and make one. Its die may change the rest."""
        plan = self.new_plan(prompt, mind)
        if len(plan.taken) > self.max_units:
            return super().move(prompt, mind)
        movers = self.place_all(prompt, plan, self.rounds)
        for planned in movers:
            if planned.at in prompt.routes(planned.unit):
                return Move((order_for(planned),))
        # Each may be waiting for another to make way, which cannot happen after a single round.
        plan = self.new_plan(prompt, mind)
        return self.move_all(prompt, plan) if movers else turn_units(prompt, plan)

    def place(self, plan: Plan, planned: PlannedUnit, max_steps: int) -> None:
        def forecast(placement: Placement) -> float:
            plan.place(planned, placement)
            return Forecast(plan).score()

        scorer = SquareScorer(plan, planned, max_steps)
        best = list(islice(scorer.best(), self.max_forecasts))
        looks_ahead = scorer.enemies and len(plan.taken) <= self.max_units
        plan.place(planned, max(best, key=forecast) if looks_ahead else best[0])
