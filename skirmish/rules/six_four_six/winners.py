"""What the winners of a fight do: hit the beaten (S10), or run instead (S11)."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish.engine.answers import Pick
from skirmish.engine.display import Offer
from skirmish.engine.objectives import Kill, Survive
from skirmish.engine.prompts import Choice, Step, ask
from skirmish.geometry.points import inches
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import Gang
from skirmish.rules.six_four_six.hits import Hit, roll_to_save, suffer
from skirmish.rules.six_four_six.pairing import are_alike
from skirmish.rules.six_four_six.running import can_run
from skirmish.rules.six_four_six.tips import named
from skirmish.tabletop.events import Report, Strike
from skirmish.text import counted, percent


class Win(NamedTuple):
    winners: Gang
    beaten: Gang  # the leader and the counted helpers


def choose_runners(battle: SixFourSixBattle, wins: Sequence[Win]) -> Step[list[Win]]:
    """Which of one side's won fights end in a run. One click hits in all the rest."""
    undecided = {
        win.winners[0].id: win
        for win in wins
        if any(can_run(battle, figure) for figure in win.winners)
    }
    runs = []
    while (
        undecided and (key := (yield from ask(HitOrRun(battle, list(undecided.values()))))) != "hit"
    ):
        runs.append(undecided.pop(key))
    return runs


class HitOrRun(Choice):
    """The key of a run is the id of the winners' leader."""

    def __init__(self, battle: SixFourSixBattle, wins: Sequence[Win]) -> None:
        self.wins = wins
        side, options = wins[0].winners[0].side, battle.options
        how_far = f"{inches(options.short)} on 1 to 3, {inches(options.long)} on 4 to 6"
        runs = [
            Offer(f"{named(gang)} runs", Pick(gang[0].id), f"No hit; {how_far}", gang[0].id)
            for gang, _ in wins
        ]
        beaten = [figure for win in wins for figure in win.beaten]
        if len(beaten) == 1:
            title = f"{named(wins[0].winners)} wins: hit or run?"
            hit = Offer(f"Hit {beaten[0].label}", Pick("hit"), _to_fell(beaten[0]))
        else:
            title = f"{counted(len(wins), 'fight')} won: hit or run?"
            hit = Offer("Hit the beaten", Pick("hit"), f"{len(beaten)} figures were beaten")
        super().__init__(battle, side, "hit-or-run", title, [hit, *runs])
        self.about = tuple(each.id for win in wins for each in (*win.winners, *win.beaten))
        # With no gun to use and nowhere to be, there is seldom a reason to run.
        objectives = battle.scenario.sides[side].objectives
        armed = any(figure.profile.shots for win in wins for figure in win.winners)
        self.timed = not armed and all(isinstance(each, Kill | Survive) for each in objectives)


def _to_fell(figure: SixFourSixFigure) -> str:
    return f"{percent(unsaved_chance(figure.profile.save))} to put it out"


def strike(battle: SixFourSixBattle, win: Win) -> Step[None]:
    winner, victims = win.winners[0], win.beaten
    if battle.options.lone_winner_hits == "one":
        name = victims[0].id if are_alike(victims) else (yield from ask(_whom(battle, win)))
        victims = (battle.figures[name],)
    for victim in victims:
        hit = yield from roll_to_save(victim)
        battle.emit(Struck(winner, hit))
        suffer(battle, hit)


def _whom(battle: SixFourSixBattle, win: Win) -> Choice:
    winner = win.winners[0]
    softest = sorted(win.beaten, key=lambda each: -unsaved_chance(each.profile.save))
    offers = [
        Offer(f"Hit {each.label}", Pick(each.id), _to_fell(each), each.id) for each in softest
    ]
    return Choice(battle, winner.side, "victim", f"Whom does {winner.label} hit?", offers)


class Struck(NamedTuple):
    winner: SixFourSixFigure
    hit: Hit

    def report(self) -> Report:
        winner, hit = self
        who = (winner.id, hit.victim.id)
        title = f"{winner.label} hits {hit.victim.label}"
        strikes = (Strike("blow", *who, wounds=int(not hit.saved)),)
        return Report(title, str(hit), winner.side, "S10", who, hit.rolls(), strikes=strikes)
