"""The battle report."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import icepool
import pytest

from skirmish.engine.answers import Aim, Die, Done, Pick, Targets
from skirmish.reports.battle import report_of
from skirmish.reports.battle_page import page
from skirmish.reports.luck import luck_of
from skirmish.rules.microbattle.orders import move_to
from skirmish.session.session import Session
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.commands import Remove, SetWounds
from skirmish.tabletop.events import Rolled
from tests.microbattle.scene import NORTH_RESERVE
from tests.microbattle.scene import scenario as grid_scenario
from tests.session.battles import begin, every_game, finish, in_turn, scenario_of


def test_luck_is_weighed_against_the_exact_chances():
    needs = (2, 4, 4, 6, 6)
    rolls = [Rolled("hit", 0, (4,), None, None, n, n <= 4, (7 - n) / 6) for n in needs]
    luck = luck_of([*rolls, Rolled("initiative", 0, (6,))])
    passes = sum((icepool.d6 >= number).map({True: 1, False: 0}) for number in needs)
    assert (luck.rolls, luck.passed) == (5, 3)
    assert luck.expected == pytest.approx(passes.mean())
    assert luck.rank == pytest.approx(passes.probability("<", 3) + passes.probability(3) / 2)
    assert luck.text == "Lucky dice: passed 3 of 5, 2.2 expected"


@every_game
def test_the_report_agrees_with_the_battle(game):
    session = finish(begin(game, ("recruit", "recruit"), autosave=False))
    report, battle = report_of(session.record), session.battle
    for number, side in enumerate(report.sides):
        losses = battle.losses(number)
        assert side.fielded == battle.fielded(number)
        assert side.lost == tuple(
            sum(gone.figure.cost for gone in losses if gone.turn <= turn)
            for turn in range(session.outcome.turns + 1)
        )
        standing = [each.figure.id for each in side.figures if not each.fate]
        assert standing == list(battle.armies[number])
        assert all(each.hits <= each.attacks for each in side.figures)
        assert sum(each.kills for each in side.figures) <= len(battle.losses(1 - number))
    assert any(side.best_figure and side.best_figure.kills for side in report.sides)


def test_nobody_is_credited_with_the_referees_work():
    session = in_turn(begin(autosave=False))
    session.apply(Remove(("b1",)))
    session.apply(Remove(("b2",), loss=False))
    first, second = report_of(session.record).sides
    assert first.best_figure is None
    assert [each.ending for each in second.figures if each.fate] == ["Slain in turn 1"]
    assert "b2" not in [each.figure.id for each in second.figures]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_the_page_has_a_picture_of_each_turn_and_players_words_stay_words():
    trick, scenario = '"><script src=x>', scenario_of()
    side = scenario.sides[0]
    entries = tuple(Entry(replace(e.profile, name=trick), e.count) for e in side.army.entries)
    side = replace(side, army=replace(side.army, name=trick, entries=entries))
    scenario = replace(scenario, name=trick, briefing=trick, sides=(side, scenario.sides[1]))
    session = finish(Session.begin(scenario, seed=1, autosave=False))
    tags = Tags(page(session.record, lambda *position: b"\x89PNG")).found
    sources = [(tag, attrs["src"][:15]) for tag, attrs in tags if "src" in attrs]
    lines = [(line.turn, line.event.report()) for line in session.battle.journal]
    lively = {turn for turn, told in lines if told.moves or any(s.wounds for s in told.strikes)}
    assert sources == [("img", "data:image/png;")] * len(lively | {0})
    assert [tag for tag, _ in tags].count("svg") == 1


def test_a_second_roll_by_luck_is_the_same_attack_and_earns_its_kill():
    scenario = grid_scenario([("infantry", 4, 5)], [("infantry", 4, 4)])
    sessions = (Session.begin(scenario, seed=seed, real_dice=(0, 1)) for seed in range(20))
    session = next(each for each in sessions if each.battle.notes.lucky == 0)
    for answer in (Die(6), Die(1)):
        session.answer(answer)
    session.apply(SetWounds("b1", 1))
    misses, hits, routs = Die(1), Die(6), Die(1)
    attack = Targets((Aim("a1", "b1"),))
    for answer in (Done(), attack, misses, Pick("spend"), hits, routs, Pick("stand")):
        session.answer(answer)
    (deeds,) = report_of(session.record).sides[0].figures
    assert (deeds.attacks, deeds.hits, deeds.kills) == (1, 1, 1)


def test_turns_in_which_nothing_changed_have_no_picture():
    session = finish(begin(players=("passive", "passive")))
    assert session.outcome.turns > 3
    assert page(session.record, lambda *position: b"").count("<img") == 1


def test_the_page_holds_each_kind_of_figure_s_portrait_once():
    session = begin("fantasy", ("recruit", "recruit"), autosave=False)
    html = page(session.record, lambda *position: b"")
    armies = [side.army for side in session.scenario.sides]
    kinds, figures = sum(len(each.entries) for each in armies), sum(each.size for each in armies)
    assert html.count("url(data:image/png") == kinds
    assert html.count('class="portrait ') == kinds + figures


def test_a_roll_that_was_certain_to_pass_or_to_fail_is_not_luck():
    hopeless = Rolled("morale", 0, (6,), None, None, 7, False, 0)
    certain = Rolled("morale", 0, (1,), None, None, 1, True, 1)
    assert luck_of([hopeless, certain]).rolls == 0


def test_a_long_battle_has_at_most_forty_pictures_and_every_loss_is_told():
    south, north = [("infantry", 4, 8)], [("infantry", 4, 1), *NORTH_RESERVE]
    scenario = grid_scenario(south, north, turn_limit=100)
    session = Session.begin(scenario, seed=1, autosave=False)
    while session.prompt:
        if session.battle.turn == 52 and "b1" in session.battle.figures:
            session.apply(Remove(("b1",)))
        if session.prompt.side == 0:
            session.answer(move_to(session.battle.figures["a1"], (4, 8 + session.battle.turn % 2)))
        session.answer(Done())
    text = page(session.record, lambda *position: b"")
    assert text.count("<img") == 40
    assert re.search(r"<h3>Turns 52 to 53</h3>.*Infantry 1 slain", text)
    assert "<h3>Turns 98 to 100</h3>" in text


def test_luck_is_ranked_over_twenty_thousand_rolls():
    rolls = [Rolled("hit", 0, (4,), None, None, 4, bool(n % 2), 0.5) for n in range(20_000)]
    assert luck_of(rolls).rank == pytest.approx(0.5)
