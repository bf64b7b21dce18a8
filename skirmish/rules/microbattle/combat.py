"""Combat: the attack, its two tests, the retreat and the advance (M14 to M18)."""

from collections.abc import Collection, Mapping, Sequence

from skirmish.engine.answers import Aim, Answer, Pick, Targets
from skirmish.engine.display import Button, Offer, Tip
from skirmish.engine.prompts import Choice, Step, Targeting, ask
from skirmish.geometry.map import Square, middle, nearest_edge
from skirmish.geometry.points import bearing
from skirmish.rules.common.objectives import leave_if_out
from skirmish.rules.microbattle.battle import MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.cards import attack_tip
from skirmish.rules.microbattle.die_tests import JUDGE, SWITCH, ask_or_switch, judging_offer, passes
from skirmish.rules.microbattle.events import Befell, DieTest
from skirmish.rules.microbattle.morale import count_losses
from skirmish.rules.microbattle.movement import gets_going
from skirmish.rules.microbattle.odds import attack_on, best_target
from skirmish.tabletop.figures import ATTACKED, MOVED
from skirmish.text import counted

ADVANCE, STAY = Pick("advance"), Pick("stay")


def combat(battle: MicroBattle) -> Step[None]:
    """Attacks are made in the order given. Units that have yet to attack are then asked again."""
    held: set[str] = set()
    while not battle.outcome:
        field = Battlefield(battle)
        units = battle.armies[battle.acting].values()
        targets = {unit.id: found for unit in units if (found := field.targets(unit))}
        aims = (yield from _choose_targets(field, targets, held)) if targets else ()
        if not aims:
            return
        held = set(targets) - {aim.figure for aim in aims}
        for aim in aims:
            unit, target = battle.figures[aim.figure], battle.figures.get(aim.target)
            if not battle.outcome and target and not Battlefield(battle).why_no_shot(unit, target):
                yield from _attack_and_follow_up(battle, unit, target)


def _choose_targets(
    field: Battlefield,
    targets: Mapping[str, list[Unit]],
    held: Collection[str] = (),
    again: bool = False,
) -> Step[tuple[Aim, ...]]:
    return ask_or_switch(field.battle, lambda: DeclareAttacks(field, targets, held, again=again))


def _attack_and_follow_up(battle: MicroBattle, unit: Unit, target: Unit) -> Step[None]:
    advanced = yield from _attack(battle, unit, target)
    if not advanced:
        return
    field = Battlefield(battle)
    if field.attacks_after_advancing(advanced, square_of(advanced)) and (
        targets := field.in_sight(advanced)
    ):
        for aim in (yield from _choose_targets(field, {unit.id: targets}, again=True)):
            yield from _attack(battle, advanced, battle.figures[aim.target])


def _attack(battle: MicroBattle, unit: Unit, target: Unit) -> Step[Unit | None]:
    """Returns the attacker if it advanced and is still on the field."""
    battle.last_attack = battle.turn
    second = ATTACKED in unit.marks
    unit = battle.put(unit.marked(ATTACKED))
    attack = attack_on(Battlefield(battle), unit, target)
    if not (yield from passes(battle, DieTest.of(unit, "hit", attack.hit, target))):
        return None
    if not (yield from passes(battle, DieTest.of(target, "defense", attack.defense))):
        target = _take_damage(battle, target)
    if not target.wounds:
        yield from count_losses(battle, target.side)
    else:
        backs = Battlefield(battle).retreat_squares(square_of(target), square_of(unit))
        test = DieTest.of(target, "retreat", attack.defense)
        if not (yield from passes(battle, test, matters=bool(backs))):
            yield from _retreat(battle, target, backs)
    return (
        None
        if battle.outcome
        else (yield from _advance(battle, unit, square_of(target), second=second))
    )


def _take_damage(battle: MicroBattle, unit: Unit) -> Unit:
    unit = unit.changed(wounds=unit.wounds - 1)
    if unit.wounds:
        battle.emit(Befell(battle.put(unit), "took a damage", "M16", "a second will mean a rout"))
    else:
        battle.remove(unit, "fled")
        battle.emit(Befell(unit, "routed", "M16", "off the field with a second damage"))
    return unit


def _retreat(battle: MicroBattle, unit: Unit, backs: Sequence[Square]) -> Step[None]:
    start = square_of(unit)
    if not backs:
        battle.emit(Befell(unit, "could not retreat", "M17", "no free square behind"))
        return
    back = backs[0]
    if len(backs) > 1:
        prompt = ChooseRetreat(battle, unit, backs)
        back = prompt.squares[(yield from ask(prompt))]
    unit = battle.put(unit.changed(at=middle(back)))
    battle.emit(Befell(unit, "retreated", "M17", route=(start, back)))


def _advance(battle: MicroBattle, unit: Unit, into: Square, *, second: bool) -> Step[Unit | None]:
    field, start = Battlefield(battle), square_of(unit)
    if into in field.units or field.grid.steps(start, into) > 1:
        return None
    if (yield from ask(Advance(field, unit, into, second=second))) == STAY.key:
        return None
    if not (yield from gets_going(battle, field, unit)):
        return None
    unit = battle.put(unit.changed(at=middle(into)).marked(MOVED))
    battle.emit(Befell(unit, "advanced", "M18", route=(start, into)))
    leave_if_out(battle, unit)
    return battle.figures.get(unit.id)


class DeclareAttacks(Targeting):
    """`held` are those that the player has passed over, and they are not proposed again."""

    def __init__(
        self,
        field: Battlefield,
        targets: Mapping[str, list[Unit]],
        held: Collection[str],
        *,
        again: bool,
    ) -> None:
        names = {name: [each.id for each in found] for name, found in targets.items()}
        super().__init__(field.battle, field.battle.acting, names)
        self.field, self.choices, self.held = field, targets, held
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
            Aim(name, best_target(self.field, self.battle.figures[name], targets).id)
            for name, targets in self.choices.items()
            if name not in self.held
        ]
        return Targets(tuple(aims))

    def button(self) -> Button:
        if attacks := len(self.proposal().aims):
            return Button(
                "Attack" if self.restartable else "Attack again", counted(attacks, "attack")
            )
        return Button("End combat", f"{counted(len(self.targets), 'unit')} could still attack")

    def offers(self) -> Sequence[Offer]:
        return [judging_offer(self.battle)]

    def check(self, answer: Answer) -> tuple[Aim, ...]:
        return SWITCH if answer == JUDGE else super().check(answer)


class ChooseRetreat(Choice):
    def __init__(self, battle: MicroBattle, unit: Unit, backs: Sequence[Square]) -> None:
        self.unit, self.about = unit, (unit.id,)
        self.squares = {str(nearest_edge(bearing(unit.at, middle(back)))): back for back in backs}
        offers = [Offer(f"Retreat {way}", Pick(way)) for way in self.squares]
        super().__init__(battle, unit.side, "retreat", f"{unit.label} must retreat", offers)


class Advance(Choice):
    """It is proposed for a unit that fights hand to hand, unless it would give up its cover."""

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
