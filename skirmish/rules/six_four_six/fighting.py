"""The fighting phase: every fight is rolled, and then the winners hit or run (S8 to S11)."""

from typing import NamedTuple

from skirmish.engine.answers import Pick
from skirmish.engine.display import Offer
from skirmish.engine.prompts import Choice, Roll, Step, ask
from skirmish.rules.six_four_six.battle import SixFourSixBattle
from skirmish.rules.six_four_six.gangs import MAX_FIGHTERS, Fight, Gang, fight_roll
from skirmish.rules.six_four_six.odds import (
    FACES,
    ROLLS_AGAIN_ON,
    chances_with,
    fight_chances,
    needs_dice,
)
from skirmish.rules.six_four_six.pairing import choose_leader, pair_off
from skirmish.rules.six_four_six.running import run
from skirmish.rules.six_four_six.tips import named, win_or_lose
from skirmish.rules.six_four_six.turn_order import is_decided
from skirmish.rules.six_four_six.winners import Win, choose_runners, strike
from skirmish.tabletop.events import Report, Rolled

Dice = tuple[int, ...]


def fighting(battle: SixFourSixBattle) -> Step[None]:
    wins = []
    for fight in (yield from pair_off(battle)):
        if win := (yield from roll_fight(battle, fight)):
            wins.append(win)
    runs: list[Win] = []
    for side in (battle.acting, 1 - battle.acting):
        own = [win for win in wins if win.winners[0].side == side]
        runs += yield from choose_runners(battle, own)
        for win in own:
            if win not in runs:
                yield from strike(battle, win)
    for runner in (figure for win in runs for figure in win.winners):
        if not is_decided(battle):
            yield from run(battle, battle.figures[runner.id])
    is_decided(battle)


def roll_fight(battle: SixFourSixBattle, fight: Fight) -> Step[Win | None]:
    ours = yield from choose_leader(battle, fight.ours, fight.theirs)
    theirs = yield from choose_leader(battle, fight.theirs, ours)
    gangs = (ours, theirs)
    dice: list[Dice] = [(), ()]
    if needs_dice(fight_roll(ours), fight_roll(theirs)):
        # An experienced fighter decides before the enemy's die is seen.
        for each in (1, 0) if _is_experienced(theirs) and not _is_experienced(ours) else (0, 1):
            dice[each] = yield from _roll(battle, gangs[each], gangs[1 - each])
    fought = Fought(gangs, (dice[0], dice[1]))
    winner = fought.winner
    if dice[0] or winner is not None:
        battle.last_attack = battle.turn
    battle.emit(fought)
    return None if winner is None else Win(gangs[winner], gangs[1 - winner][:MAX_FIGHTERS])


def _is_experienced(gang: Gang) -> bool:
    return gang[0].profile.fight == "experienced"


def _roll(battle: SixFourSixBattle, gang: Gang, enemy: Gang) -> Step[Dice]:
    leader = gang[0]
    roll = Roll(leader.side, "fight", leader.id, target=enemy[0].id)
    die = yield roll
    again = leader.profile.fight == "strong"
    if _is_experienced(gang):
        again = yield from _rolls_again(battle, gang, enemy, die)
    return (die, (yield roll)) if again else (die,)


def _rolls_again(battle: SixFourSixBattle, gang: Gang, enemy: Gang, die: int) -> Step[bool]:
    """Nobody is asked if no other face could do worse, or none could do better."""
    hands = fight_roll(gang), fight_roll(enemy)
    chances = chances_with((die,), *hands)
    if chances == chances_with((6,), *hands):
        return False
    if chances == chances_with((1,), *hands):
        return True
    return (yield from ask(RollAgain(battle, gang, enemy, die))) == "again"


class RollAgain(Choice):
    """It knows only its own die. The window waits for an answer only on a close call."""

    def __init__(self, battle: SixFourSixBattle, gang: Gang, enemy: Gang, die: int) -> None:
        self.gang, self.enemy, self.die = gang, enemy, die
        hands = fight_roll(gang), fight_roll(enemy)
        keep = Offer(f"Keep the {die}", Pick("keep"), win_or_lose(chances_with((die,), *hands)))
        again = Offer("Roll again", Pick("again"), win_or_lose(chances_with(FACES, *hands)))
        title = f"{gang[0].label} rolled a {die}, fighting {named(enemy)}"
        offers = [again, keep] if die <= ROLLS_AGAIN_ON else [keep, again]
        super().__init__(battle, gang[0].side, "again", title, offers)
        self.about = tuple(figure.id for figure in (*gang, *enemy))
        self.timed = die not in (ROLLS_AGAIN_ON, ROLLS_AGAIN_ON + 1)


class Fought(NamedTuple):
    gangs: tuple[Gang, Gang]
    dice: tuple[Dice, Dice]

    @property
    def winner(self) -> int | None:
        """Which of the two gangs."""
        ours, theirs = (fight_roll(self.gangs[each]).total(self.dice[each]) for each in (0, 1))
        return None if ours == theirs else int(theirs > ours)

    def report(self) -> Report:
        gangs, winner = self.gangs, self.winner
        if winner is None:
            title = f"{named(gangs[0])} and {named(gangs[1])} tie"
        else:
            title = f"{named(gangs[winner])} beats {named(gangs[1 - winner])}"
        return Report(
            title,
            "\n".join(self._tell(each) for each in (0, 1)),
            gangs[winner or 0][0].side,
            "S9" if len(gangs[0]) + len(gangs[1]) > 2 else "S8",
            tuple(figure.id for gang in gangs for figure in gang),
            tuple(self._rolled(each) for each in (0, 1) if self.dice[each]),
        )

    def _tell(self, each: int) -> str:
        gang, dice = self.gangs[each], self.dice[each]
        hand, label = fight_roll(gang), gang[0].label
        if not dice:
            return f"{label}: {'cannot fight' if hand.trait == 'none' else 'needs no roll'}"
        text = str(hand.kept(dice))
        if len(dice) > 1:
            strong = hand.trait == "strong"
            text += f" (better of {dice[0]} and {dice[1]})" if strong else f" (was {dice[0]})"
        if hand.modifiers:
            text += f", {', '.join(map(str, hand.modifiers))} = {hand.total(dice)}"
        return f"{label} rolls {text}"

    def _rolled(self, each: int) -> Rolled:
        gang, enemy = self.gangs[each], self.gangs[1 - each]
        chance = float(fight_chances(fight_roll(gang), fight_roll(enemy)).win)
        who, won = (gang[0].id, enemy[0].id), self.winner == each
        return Rolled("fight", gang[0].side, self.dice[each], *who, None, won, chance)
