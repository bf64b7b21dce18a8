"""What the winners of a fight do: hit the beaten (S10), or run instead (S11)."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish.engine.answers import Pick
from skirmish.engine.display import Offer
from skirmish.engine.objectives import Kill, Survive
from skirmish.engine.prompts import Choice, Step, ask
from skirmish.geometry.points import inches
from skirmish.rules.common.panels import figure_offer
from skirmish.rules.common.rolls import roll_to_save, unsaved_chance
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import Gang
from skirmish.rules.six_four_six.hits import Hit, apply_hit
from skirmish.rules.six_four_six.pairing import are_alike
from skirmish.rules.six_four_six.running import can_run
from skirmish.rules.six_four_six.tips import gang_name
from skirmish.tabletop.events import Report, Strike
from skirmish.text import counted, percent


class Win(NamedTuple):
    """A fight that one side has won."""

    winners: Gang
    beaten: Gang  # the leader, and the helpers that added to its roll


def choose_runners(battle: SixFourSixBattle, wins: Sequence[Win]) -> Step[list[Win]]:
    """Ask a side which of its won fights end in a run. One answer hits in all the others."""
    undecided = {
        win.winners[0].id: win
        for win in wins
        if any(can_run(battle, figure) for figure in win.winners)
    }
    runs = []
    while undecided:
        key = yield from ask(HitOrRun(battle, list(undecided.values())))
        if key == "hit":
            break
        runs.append(undecided.pop(key))
    return runs


class HitOrRun(Choice):
    """Asks whether winners hit or run. The key of a run is the id of the winners' leader."""

    def __init__(self, battle: SixFourSixBattle, wins: Sequence[Win]) -> None:
        self.wins = wins
        side, options = wins[0].winners[0].side, battle.options
        note = f"No hit; {inches(options.short)} on 1 to 3, {inches(options.long)} on 4 to 6"
        runs = [figure_offer(gang[0], f"{gang_name(gang)} runs", note) for gang, _ in wins]
        beaten = [figure for win in wins for figure in win.beaten]
        if len(beaten) == 1:
            title = f"{gang_name(wins[0].winners)} wins: hit or run?"
            hit = Offer(f"Hit {beaten[0].label}", Pick("hit"), _describe_hit(beaten[0]))
        else:
            title = f"{counted(len(wins), 'fight')} won: hit or run?"
            hit = Offer("Hit the beaten", Pick("hit"), f"{len(beaten)} figures were beaten")
        super().__init__(battle, side, "hit-or-run", title, [hit, *runs])
        self.about = tuple(each.id for win in wins for each in (*win.winners, *win.beaten))
        # Running seldom helps figures that have no gun and no ground to reach.
        objectives = battle.scenario.sides[side].objectives
        armed = any(figure.profile.shots for win in wins for figure in win.winners)
        self.timed = not armed and all(isinstance(each, Kill | Survive) for each in objectives)


def _describe_hit(figure: SixFourSixFigure) -> str:
    return f"{percent(unsaved_chance(figure.profile.save))} to put it out"


def strike(battle: SixFourSixBattle, win: Win) -> Step[None]:
    """Hit the beaten figures of a fight, or one of them if the options say so (S10)."""
    winner, victims = win.winners[0], win.beaten
    if battle.options.lone_winner_hits == "one":
        victim_id = victims[0].id
        if not are_alike(victims):
            victim_id = yield from ask(_choose_victim(battle, win))
        victims = (battle.figures[victim_id],)
    for victim in victims:
        hit = Hit(victim, (yield from roll_to_save(victim)))
        battle.emit(Struck(winner, hit))
        apply_hit(battle, hit)


def _choose_victim(battle: SixFourSixBattle, win: Win) -> Choice:
    winner = win.winners[0]
    by_save = sorted(win.beaten, key=lambda each: -unsaved_chance(each.profile.save))
    offers = [figure_offer(each, f"Hit {each.label}", _describe_hit(each)) for each in by_save]
    return Choice(battle, winner.side, "victim", f"Whom does {winner.label} hit?", offers)


class Struck(NamedTuple):
    """The event of a winner's hit on one beaten figure."""

    winner: SixFourSixFigure
    hit: Hit

    def report(self) -> Report:
        winner, hit = self
        ids = (winner.id, hit.victim.id)
        title = f"{winner.label} hits {hit.victim.label}"
        strikes = (Strike("blow", *ids, wounds=int(not hit.is_saved)),)
        return Report(title, str(hit), winner.side, "S10", ids, hit.rolls(), strikes=strikes)
