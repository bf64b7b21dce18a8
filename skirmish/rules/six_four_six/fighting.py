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
    FightRoll,
    chances_with,
    fight_chances,
    needs_dice,
)
from skirmish.rules.six_four_six.pairing import choose_leader, pair_off
from skirmish.rules.six_four_six.running import run
from skirmish.rules.six_four_six.tips import describe_chances, gang_name
from skirmish.rules.six_four_six.turn_order import end_if_decided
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
        if not end_if_decided(battle):
            yield from run(battle, battle.figures[runner.id])
    end_if_decided(battle)


def roll_fight(battle: SixFourSixBattle, fight: Fight) -> Step[Win | None]:
    """Roll one fight. Returns None for a tie."""
    ours = yield from choose_leader(battle, fight.ours, fight.theirs)
    theirs = yield from choose_leader(battle, fight.theirs, ours)
    gangs = (ours, theirs)
    dice: list[Dice] = [(), ()]
    if needs_dice(fight_roll(ours), fight_roll(theirs)):
        # An experienced fighter decides before the enemy's die is seen.
        for index in (1, 0) if _is_experienced(theirs) and not _is_experienced(ours) else (0, 1):
            dice[index] = yield from _roll(battle, gangs[index], gangs[1 - index])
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
    """Whether an experienced fighter rolls again. Nobody is asked about a best or worst die."""
    fighters = fight_roll(gang), fight_roll(enemy)
    chances = chances_with((die,), *fighters)
    if chances == chances_with((6,), *fighters):
        return False
    if chances == chances_with((1,), *fighters):
        return True
    return (yield from ask(RollAgain(battle, gang, enemy, die))) == "again"


class RollAgain(Choice):
    """Asks whether an experienced fighter rolls again. The window waits only on a 3 or a 4."""

    def __init__(self, battle: SixFourSixBattle, gang: Gang, enemy: Gang, die: int) -> None:
        self.gang, self.enemy, self.die = gang, enemy, die
        fighters = fight_roll(gang), fight_roll(enemy)
        kept = chances_with((die,), *fighters)
        keep = Offer(f"Keep the {die}", Pick("keep"), describe_chances(kept))
        again = Offer("Roll again", Pick("again"), describe_chances(chances_with(FACES, *fighters)))
        title = f"{gang[0].label} rolled a {die}, fighting {gang_name(enemy)}"
        offers = [again, keep] if die <= ROLLS_AGAIN_ON else [keep, again]
        super().__init__(battle, gang[0].side, "again", title, offers)
        self.about = tuple(figure.id for figure in (*gang, *enemy))
        self.rolls = (Rolled("fight", self.side, (die,), gang[0].id, enemy[0].id),)
        self.timed = die not in (ROLLS_AGAIN_ON, ROLLS_AGAIN_ON + 1)


class Fought(NamedTuple):
    """The event of one fight, with the dice of each gang."""

    gangs: tuple[Gang, Gang]
    dice: tuple[Dice, Dice]

    @property
    def winner(self) -> int | None:
        """The index of the gang that won, or None for a tie."""
        ours, theirs = (fight_roll(self.gangs[index]).total(self.dice[index]) for index in (0, 1))
        return None if ours == theirs else int(theirs > ours)

    def report(self) -> Report:
        gangs, winner = self.gangs, self.winner
        if winner is None:
            title = f"{gang_name(gangs[0])} and {gang_name(gangs[1])} tie"
        else:
            title = f"{gang_name(gangs[winner])} beats {gang_name(gangs[1 - winner])}"
        return Report(
            title,
            "\n".join(self._describe(index) for index in (0, 1)),
            gangs[winner or 0][0].side,
            "S9" if len(gangs[0]) + len(gangs[1]) > 2 else "S8",
            tuple(figure.id for gang in gangs for figure in gang),
            tuple(self._rolled(index) for index in (0, 1) if self.dice[index]),
        )

    def _describe(self, index: int) -> str:
        gang, dice = self.gangs[index], self.dice[index]
        fighter, label = fight_roll(gang), gang[0].label
        if not dice:
            return f"{label}: {'cannot fight' if fighter.trait == 'none' else 'needs no roll'}"
        text = str(fighter.kept(dice))
        if len(dice) > 1:
            strong = fighter.trait == "strong"
            text += f" (better of {dice[0]} and {dice[1]})" if strong else f" (was {dice[0]})"
        if fighter.modifiers:
            text += f", {', '.join(map(str, fighter.modifiers))} = {fighter.total(dice)}"
        return f"{label} rolls {text}"

    def _rolled(self, index: int) -> Rolled:
        gang, enemy = self.gangs[index], self.gangs[1 - index]
        chance = float(fight_chances(fight_roll(gang), fight_roll(enemy)).win)
        who, won = (gang[0].id, enemy[0].id), self.winner == index
        note = _score(fight_roll(gang), self.dice[index])
        return Rolled("fight", gang[0].side, self.dice[index], *who, None, won, chance, note=note)


def _score(fighter: FightRoll, dice: Dice) -> str:
    """How a fighter's dice make its score, or "" if it is just what its one die shows."""
    if fighter.modifiers:
        bonus = "".join(f"{each.amount:+}".replace("-", "−") for each in fighter.modifiers)
        return f"{fighter.kept(dice)}{bonus} = {fighter.total(dice)}"
    if len(dice) > 1:
        return f"{'best' if fighter.trait == 'strong' else 'again'}: {fighter.kept(dice)}"
    return ""
