"""A player that weighs terrain, flanks, focus of fire, rallying, luck and objectives at once."""

from typing import Any, ClassVar

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.microbattle.deploying import deploy
from skirmish.bots.microbattle.eyes import Eyes, Glance
from skirmish.bots.microbattle.goals import FAR
from skirmish.bots.microbattle.pieces import Piece
from skirmish.bots.microbattle.plan import Plan
from skirmish.bots.microbattle.scales import Scales
from skirmish.bots.microbattle.tactics import choose_targets, spends_luck
from skirmish.bots.microbattle.temper import Temper
from skirmish.engine.answers import Answer, Done, Move, Order, Pick
from skirmish.engine.prompts import Decision
from skirmish.geometry.map import EDGES, OUTWARD, middle
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.combat import ADVANCE, STAY, Advance, ChooseRetreat, DeclareAttacks
from skirmish.rules.microbattle.die_tests import KEEP_LUCK, SPEND_LUCK, SpendLuck
from skirmish.rules.microbattle.orders import Movement, ShortRoll
from skirmish.rules.microbattle.rally import WhoRallies
from skirmish.tabletop.figures import ATTACKED, MOVED


class Veteran(Bot):
    temper = Temper()
    eyes: ClassVar[type[Eyes]] = Glance

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        match prompt:
            case Deploy():
                return deploy(prompt)
            case ShortRoll():
                plan = self.plan(prompt.field, prompt.side)
                piece = plan.ours[prompt.unit.id]
                self.place(plan, piece, prompt.squares)
                return Move((order_for(piece),))
            case Movement():
                return self.move(prompt, self.plan(prompt.field, prompt.side))
            case DeclareAttacks():
                return choose_targets(prompt, self.temper)
            case SpendLuck():
                return SPEND_LUCK if spends_luck(prompt, self.temper) else KEEP_LUCK
            case Advance():
                return self._advance(prompt)
            case ChooseRetreat():
                return self._way_back(prompt)
            case WhoRallies():
                return Pick(max(prompt.units, key=self.temper.stake).id)
        return prompt.proposal()

    def plan(self, field: Battlefield, side: int) -> Plan:
        return Plan(field, side, self.temper, self.eyes)

    def move(self, prompt: Movement, plan: Plan) -> Answer:
        """Send off all that have somewhere better to be. Then turn them."""
        if any(MOVED in piece.unit.marks for piece in plan.ours.values()):
            return turns(prompt, plan)
        return self.send_off(prompt, plan)

    def send_off(self, prompt: Movement, plan: Plan) -> Answer:
        pieces = foremost_first(prompt, plan)
        for piece in pieces:
            self.place(plan, piece, prompt.max_steps(piece.unit))
        movers = [piece for piece in pieces if piece.at != square_of(piece.unit)]
        return Move(tuple(map(order_for, movers))) if movers else turns(prompt, plan)

    def place(self, plan: Plan, piece: Piece, most: int) -> None:
        plan.nearest_place(piece, Scales(plan, piece, most).best()[0])

    def _advance(self, prompt: Advance) -> Answer:
        plan = self.plan(prompt.field, prompt.side)
        piece, into = plan.ours[prompt.unit.id], prompt.into
        scales = Scales(plan, piece, 1)
        stay, go = scales.weigh(piece.at, 0, may_turn=False), scales.weigh(into, 1, may_turn=False)
        again = scales.attack_from(into)[0] if prompt.attacks_again else 0
        return ADVANCE if go.score + again > stay.score else STAY

    def _way_back(self, prompt: ChooseRetreat) -> Answer:
        plan = self.plan(Battlefield(prompt.battle), prompt.side)
        piece = plan.ours[prompt.unit.id]
        piece.unit = piece.unit.marked(ATTACKED)  # it is the enemy's go
        scales, squares = Scales(plan, piece, 1), prompt.squares
        return Pick(
            max(squares, key=lambda way: scales.weigh(squares[way], 1, may_turn=False).score)
        )


def foremost_first(prompt: Movement, plan: Plan) -> list[Piece]:
    """The units that have yet to roll."""
    pieces = [plan.ours[unit.id] for unit in prompt.unmoved()]
    return sorted(pieces, key=lambda piece: plan.goals.to_enemy.get(piece.at, FAR))


def order_for(piece: Piece) -> Order:
    """Where nothing threatens it, the facing is left to the rules' own good sense."""
    threatened = piece.stance and piece.stance.risks
    return Order(
        piece.unit.id, (middle(piece.at),), facing=OUTWARD[EDGES[piece.way]] if threatened else None
    )


def turns(prompt: Movement, plan: Plan) -> Answer:
    """Face each threatened unit its safest way, or end the movement if they all do."""
    orders = []
    for name in prompt.movable():
        piece = plan.ours[name]
        facing = OUTWARD[EDGES[plan.safest_way(piece)]]
        if facing != piece.unit.facing:
            orders.append(Order(name, facing=facing))
    return Move(tuple(orders)) if orders else Done()
