"""The choices before a fight is rolled: splitting brawls, and who leads and helps (S9)."""

from collections.abc import Iterable, Sequence
from random import Random

from skirmish.engine.answers import Aim, Answer, Targets
from skirmish.engine.display import Button, Tip
from skirmish.engine.prompts import Choice, Step, Targeting, ask
from skirmish.errors import Refusal
from skirmish.rules.common.panels import figure_offer
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.gangs import (
    MAX_FIGHTERS,
    Fight,
    Gang,
    brawls,
    expected_gain,
    fight_of,
    fight_roll,
    proposed_gang,
    splits,
)
from skirmish.rules.six_four_six.odds import MAX_HELPERS, FightRoll, fight_chances
from skirmish.rules.six_four_six.tips import describe_chances, describe_save, fight_tip


def pair_off(battle: SixFourSixBattle) -> Step[list[Fight]]:
    """Put every engaged figure into exactly one fight."""
    all_splits = [splits(battle, brawl) for brawl in brawls(battle)]
    fights = [fight for each in all_splits if len(each) == 1 for fight in each[0]]
    if undecided := [each for each in all_splits if len(each) > 1]:
        split = SplitBrawls(battle, undecided)
        aims = yield from ask(split)
        fights += yield from _add_unopposed(battle, _fights_of_aims(aims), split.unopposed(aims))
    return fights


def _fights_of_aims(aims: Iterable[Aim]) -> list[list[str]]:
    """The fights that aims make. Each lists an enemy's id, then the ids of its attackers."""
    fights: dict[str, list[str]] = {}
    for aim in aims:
        fights.setdefault(aim.target, [aim.target]).append(aim.figure)
    return list(fights.values())


def _add_unopposed(
    battle: SixFourSixBattle, fights: list[list[str]], unopposed: list[SixFourSixFigure]
) -> Step[list[Fight]]:
    """The fights, once each enemy that nobody aimed at has joined that of a lone figure."""
    lone = {fight[1]: fight for fight in fights if len(fight) == 2}
    for enemy in unopposed:
        candidates = {each.id: lone[each.id] for each in battle.foes(enemy) if each.id in lone}
        chosen = min(candidates)
        if len(candidates) > 1:
            chosen = yield from ask(_which_fight(battle, enemy, candidates))
        lone[chosen].append(enemy.id)
    return [fight_of(battle, ids) for ids in fights]


def _which_fight(
    battle: SixFourSixBattle, enemy: SixFourSixFigure, candidates: dict[str, list[str]]
) -> Choice:
    """Asks which of several lone figures takes on an enemy too. The least costly is first."""
    scored = []
    for figure_id, ids in candidates.items():
        before, after = fight_of(battle, ids), fight_of(battle, [*ids, enemy.id])
        note = describe_chances(fight_chances(fight_roll(after.ours), fight_roll(after.theirs)))
        figure = battle.figures[figure_id]
        loss = expected_gain(battle, before) - expected_gain(battle, after)
        scored.append((loss, figure_offer(figure, figure.label, note)))
    offers = [offer for _, offer in sorted(scored, key=lambda each: each[0])]
    return Choice(battle, battle.acting, "join", f"Who takes on {enemy.label} as well?", offers)


class SplitBrawls(Targeting):
    """Asks whom each of the acting side's figures fights, in the brawls that leave a choice."""

    battle: SixFourSixBattle
    title = "Split the brawl: who fights whom?"

    def __init__(
        self, battle: SixFourSixBattle, all_splits: Sequence[Sequence[Sequence[Fight]]]
    ) -> None:
        ours = [figure for each in all_splits for fight in each[0] for figure in fight.ours]
        targets = {figure.id: [foe.id for foe in battle.foes(figure)] for figure in ours}
        super().__init__(battle, battle.acting, targets)
        self.splits = all_splits  # for each brawl, the best first

    def button(self) -> Button:
        return Button("Fight", "an enemy with no arrow joins a fight beside it")

    def answer_for(self, fights: Iterable[Fight]) -> Targets:
        """The answer that makes these fights."""
        aims = [Aim(each.id, fight.theirs[0].id) for fight in fights for each in fight.ours]
        return Targets(tuple(aims))

    def proposal(self) -> Targets:
        return self.answer_for(fight for each in self.splits for fight in each[0])

    def random_answer(self, random: Random) -> Targets:
        return self.answer_for(fight for each in self.splits for fight in random.choice(each))

    def unopposed(self, aims: Sequence[Aim]) -> list[SixFourSixFigure]:
        """The enemies that no figure is aimed at."""
        taken = {aim.target for aim in aims}
        enemies = dict.fromkeys(figure_id for found in self.targets.values() for figure_id in found)
        return [self.battle.figures[figure_id] for figure_id in enemies if figure_id not in taken]

    def check(self, answer: Answer) -> tuple[Aim, ...]:
        aims = super().check(answer)
        if idle := self.targets.keys() - {aim.figure for aim in aims}:
            raise Refusal(f"{self.battle.figures[min(idle)].label} is engaged, and must fight")
        lone = {fight[1] for fight in _fights_of_aims(aims) if len(fight) == 2}
        for enemy in self.unopposed(aims):
            if not any(foe.id in lone for foe in self.battle.foes(enemy)):
                raise Refusal(f"{enemy.label} would be left out of every fight")
        return aims

    def why_not(self, figure: str, target: str) -> str:
        one, other = self.battle.figures[figure], self.battle.figures[target]
        if figure not in self.targets:
            return f"{one.label} is not in a brawl that needs splitting"
        if other.side == self.side:
            return f"{other.label} is a friend"
        return f"{one.label} does not touch {other.label}"

    def tip(self, aim: Aim) -> Tip:
        """The chances of the fight in which the two meet, in the best split that has one."""
        fights = (fight for each in self.splits for split in each for fight in split)
        pair = {aim.figure, aim.target}
        meetings = (each for each in fights if pair <= {one.id for one in each.ours + each.theirs})
        return fight_tip(self.battle, next(meetings, fight_of(self.battle, sorted(pair))), "Fight")


def choose_leader(battle: SixFourSixBattle, gang: Gang, enemy: Gang) -> Step[Gang]:
    """The gang in its chosen order. Its owner is asked only if some figures will not count."""
    chosen: list[SixFourSixFigure] = []
    rest = list(gang)
    while len(gang) > MAX_FIGHTERS > len(chosen) and not are_alike(rest):
        choice = _who_helps if chosen else _who_leads
        figure_id = yield from ask(choice(battle, rest, enemy))
        chosen.append(battle.figures[figure_id])
        rest = [each for each in rest if each.id != figure_id]
    return (*chosen, *rest)


def are_alike(figures: Iterable[SixFourSixFigure]) -> bool:
    return len({figure.profile for figure in figures}) == 1


def _who_leads(battle: SixFourSixBattle, figures: list[SixFourSixFigure], enemy: Gang) -> Choice:
    offers = []
    for each in proposed_gang(figures):
        chances = fight_chances(FightRoll(each.profile.fight, MAX_HELPERS), fight_roll(enemy))
        offers.append(figure_offer(each, f"{each.label} leads", describe_chances(chances)))
    return Choice(battle, figures[0].side, "lead", f"Who leads against {enemy[0].label}?", offers)


def _who_helps(battle: SixFourSixBattle, figures: list[SixFourSixFigure], enemy: Gang) -> Choice:
    offers = [
        figure_offer(each, f"{each.label} helps", f"hit if they lose: {describe_save(each)}")
        for each in sorted(figures, key=lambda each: each.profile.save or 7)
    ]
    return Choice(battle, figures[0].side, "help", f"Who helps against {enemy[0].label}?", offers)
