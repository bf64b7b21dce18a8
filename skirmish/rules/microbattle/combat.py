"""Combat: the attack, its two tests, the retreat and the advance (M14 to M18)."""

from collections.abc import Mapping, Sequence, Set
from functools import partial

from skirmish.engine.answers import Aim, Answer, Pick, Targets
from skirmish.engine.display import Button, Offer, Tip
from skirmish.engine.prompts import Choice, Step, Targeting, ask
from skirmish.geometry.map import Square, middle, nearest_edge
from skirmish.geometry.points import bearing
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.objectives import finish_move
from skirmish.rules.microbattle.battle import MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.cards import attack_tip
from skirmish.rules.microbattle.die_tests import (
    JUDGE,
    JUDGING_SWITCHED,
    ask_with_judging_offer,
    judging_offer,
    passes,
)
from skirmish.rules.microbattle.events import DieTest, travel_along
from skirmish.rules.microbattle.morale import check_morale_after_loss
from skirmish.rules.microbattle.movement import leaves_square
from skirmish.rules.microbattle.odds import attack_on, best_target
from skirmish.tabletop.figures import ATTACKED, MOVED
from skirmish.text import counted

ADVANCE, STAY = Pick("advance"), Pick("stay")


def combat(battle: MicroBattle) -> Step[None]:
    """Attacks are made in the order given. Units that have yet to attack are then asked again."""
    passed_over: set[str] = set()
    while not battle.outcome:
        field = Battlefield(battle)
        units = battle.armies[battle.acting].values()
        targets = {unit.id: found for unit in units if (found := field.targets(unit))}
        if not targets:
            return
        aims = yield from _choose_targets(field, targets, passed_over, again=False)
        if not aims:
            return
        passed_over = set(targets) - {aim.figure for aim in aims}
        for aim in aims:
            unit, target = battle.figures[aim.figure], battle.figures.get(aim.target)
            if not battle.outcome and target and not Battlefield(battle).why_no_shot(unit, target):
                yield from _attack_and_follow_up(battle, unit, target)


def _choose_targets(
    field: Battlefield, targets: Mapping[str, list[Unit]], passed_over: Set[str], *, again: bool
) -> Step[tuple[Aim, ...]]:
    prompt = partial(DeclareAttacks, field, targets, passed_over, again=again)
    return ask_with_judging_offer(field.battle, prompt)


def _attack_and_follow_up(battle: MicroBattle, unit: Unit, target: Unit) -> Step[None]:
    """Make an attack, and the second one that cavalry or armor earns by advancing (M18)."""
    advanced = yield from _attack(battle, unit, target)
    if not advanced:
        return
    field = Battlefield(battle)
    may_attack = field.attacks_after_advancing(advanced, square_of(advanced))
    if may_attack and (targets := field.in_sight(advanced)):
        for aim in (yield from _choose_targets(field, {unit.id: targets}, set(), again=True)):
            yield from _attack(battle, advanced, battle.figures[aim.target])


def _attack(battle: MicroBattle, unit: Unit, target: Unit) -> Step[Unit | None]:
    """Roll one attack. Returns the attacker if it then advanced and is still on the field."""
    battle.last_attack = battle.turn
    second = ATTACKED in unit.marks
    unit = battle.put(unit.marked(ATTACKED))
    attack = attack_on(Battlefield(battle), unit, target)
    if not (yield from passes(battle, DieTest.of(unit, "hit", attack.hit, target))):
        return None
    if not (yield from passes(battle, DieTest.of(target, "defense", attack.defense))):
        target = _take_damage(battle, target)
    if not target.wounds:
        yield from check_morale_after_loss(battle, target.side)
    else:
        squares = Battlefield(battle).retreat_squares(square_of(target), square_of(unit))
        test = DieTest.of(target, "retreat", attack.defense)
        if not (yield from passes(battle, test, matters=bool(squares))):
            yield from _retreat(battle, target, squares)
    if battle.outcome:
        return None
    return (yield from _advance(battle, unit, square_of(target), second=second))


def _take_damage(battle: MicroBattle, unit: Unit) -> Unit:
    unit = unit.changed(wounds=unit.wounds - 1)
    if unit.wounds:
        detail = "more damage will rout it"
        battle.emit(FigureEvent(battle.put(unit), "took damage", "M16", detail))
    else:
        battle.remove(unit, "fled")
        battle.emit(FigureEvent(unit, "routed", "M16", "off the field after more damage"))
    return unit


def _retreat(battle: MicroBattle, unit: Unit, squares: Sequence[Square]) -> Step[None]:
    start = square_of(unit)
    if not squares:
        battle.emit(FigureEvent(unit, "could not retreat", "M17", "no free square behind"))
        return
    square = squares[0]
    if len(squares) > 1:
        prompt = ChooseRetreat(battle, unit, squares)
        square = prompt.squares[(yield from ask(prompt))]
    unit = battle.put(unit.changed(at=middle(square)))
    battle.emit(FigureEvent(unit, "retreated", "M17", moves=travel_along(unit, start, square)))


def _advance(battle: MicroBattle, unit: Unit, into: Square, *, second: bool) -> Step[Unit | None]:
    """Let an attacker take its target's square, if that is now free and adjacent (M18)."""
    field, start = Battlefield(battle), square_of(unit)
    if into in field.units or field.grid.steps(start, into) > 1:
        return None
    if (yield from ask(Advance(field, unit, into, second=second))) == STAY.key:
        return None
    if not (yield from leaves_square(battle, field, unit)):
        return None
    unit = battle.put(unit.changed(at=middle(into)).marked(MOVED))
    battle.emit(FigureEvent(unit, "advanced", "M18", moves=travel_along(unit, start, into)))
    finish_move(battle, unit)
    return battle.figures.get(unit.id)


class DeclareAttacks(Targeting):
    """Asks for a side's attacks. The units that it has `passed_over` are not proposed again."""

    def __init__(
        self,
        field: Battlefield,
        targets: Mapping[str, list[Unit]],
        passed_over: Set[str],
        *,
        again: bool,
    ) -> None:
        ids = {unit_id: [each.id for each in found] for unit_id, found in targets.items()}
        super().__init__(field.battle, field.battle.acting, ids)
        self.field, self.choices, self.passed_over = field, targets, passed_over
        self.restartable = not again
        self.title = "It has advanced, and may attack once more" if again else "Choose targets"

    def why_not(self, figure: str, target: str) -> str:
        unit = self.battle.figures[figure]
        if not self.restartable and figure not in self.targets:
            return "Only the unit that advanced may attack now"
        idle = "" if figure in self.targets else self.field.why_cannot_attack(unit)
        return idle or self.field.why_no_shot(unit, self.battle.figures[target])

    def tip(self, aim: Aim) -> Tip:
        figures = self.battle.figures
        return attack_tip(self.field, figures[aim.figure], figures[aim.target])

    def proposal(self) -> Targets:
        aims = [
            Aim(unit_id, best_target(self.field, self.battle.figures[unit_id], targets).id)
            for unit_id, targets in self.choices.items()
            if unit_id not in self.passed_over
        ]
        return Targets(tuple(aims))

    def button(self) -> Button:
        if attacks := len(self.proposal().aims):
            label = "Attack" if self.restartable else "Attack again"
            return Button(label, counted(attacks, "attack"))
        return Button("End combat", f"{counted(len(self.targets), 'unit')} could still attack")

    def offers(self) -> Sequence[Offer]:
        return [judging_offer(self.battle)]

    def check(self, answer: Answer) -> tuple[Aim, ...]:
        return JUDGING_SWITCHED if answer == JUDGE else super().check(answer)


class ChooseRetreat(Choice):
    """Asks which of two squares a unit retreats to, after an attack from a diagonal (M17)."""

    def __init__(self, battle: MicroBattle, unit: Unit, squares: Sequence[Square]) -> None:
        self.unit, self.about = unit, (unit.id,)
        self.squares = {str(nearest_edge(bearing(unit.at, middle(at)))): at for at in squares}
        offers = [Offer(f"Retreat {way}", Pick(way)) for way in self.squares]
        super().__init__(battle, unit.side, "retreat", f"{unit.label} must retreat", offers)


class Advance(Choice):
    """Asks whether an attacker advances. Staying is proposed for a shooter, or to keep cover."""

    def __init__(self, field: Battlefield, unit: Unit, into: Square, *, second: bool) -> None:
        self.field, self.unit, self.into = field, unit, into
        self.about = (unit.id,)
        self.attacks_again = not second and field.attacks_after_advancing(unit, into)
        note = "and attack once more" if self.attacks_again else "into the empty square"
        offers = [Offer("Advance", ADVANCE, note), Offer("Stay", STAY, "keep your place")]
        exposed = square_of(unit) in field.grid.cover and into not in field.grid.cover
        if not self.attacks_again and (exposed or unit.profile.range > 1):
            offers.reverse()
        super().__init__(field.battle, unit.side, "advance", f"{unit.label} may advance", offers)

    def passive_answer(self) -> Answer:
        return STAY
