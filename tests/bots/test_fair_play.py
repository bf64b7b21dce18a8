"""What players expect of any computer opponent."""

from dataclasses import replace

import pytest

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.play import play_out, take_turn
from skirmish.engine.answers import Move, Order
from skirmish.engine.match import Match
from skirmish.engine.objectives import Escape, Hold, Kill, Protect, Survive
from skirmish.games import bot_named
from skirmish.geometry.map import Area
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.attacks import Attacked
from skirmish.session.session import Session
from skirmish.session.thinking import think
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.dice import SeededDice
from tests.bots.battles import fixed_scenario, random_scenario
from tests.fantasy.scene import ARCHER, DWARF, SPEARMAN, TROLL, area, box, figure
from tests.scenes import played

LEVELS = ("recruit", "veteran", "general")
STRONG_LEVELS = LEVELS[1:]
BAND = [(DWARF, 16, 33), (ARCHER, 19, 34)]
CUP = ((10, 8), (26, 8), (26, 26), (24, 26), (24, 10), (12, 10), (12, 26), (10, 26))
HIDING_PLACES = {
    "corner": ([(ARCHER, 0.5, 0.5), (DWARF, 1.5, 0.5)],),
    "marsh": ([(ARCHER, 18, 2), (ARCHER, 20, 2)], area("marsh", 0, 4, 36, 14)),
    "wood": ([(SPEARMAN, 18, 6), (DWARF, 19, 6)], area("wood", 10, 0, 27, 14)),
    "rocks": ([(DWARF, 18, 3)], Area("rock", CUP)),
}


@pytest.mark.parametrize("hiding_place", HIDING_PLACES)
@pytest.mark.parametrize("level", LEVELS)
def test_it_attacks_an_enemy_that_will_not_move(level, hiding_place):
    match = played(fixed_scenario(BAND, *HIDING_PLACES[hiding_place]), level, "passive")
    attacks = [line.event.attack for line in match.battle.journal if type(line.event) is Attacked]
    assert any(attack.attacker.side == 0 for attack in attacks)
    assert match.outcome.reason != "stalemate"


@pytest.mark.parametrize("level", LEVELS)
def test_two_armies_that_can_hardly_hurt_each_other_still_finish(level):
    healer = figure(
        "Healer", move=6, heals=True, dodge=4, save=3, wounds=9, morale=9, regenerates=True
    )
    match = played(fixed_scenario([(healer, 18, 24)], [(healer, 18, 12)]), level, level)
    assert (match.outcome.reason, match.outcome.turns) == ("stalemate", 60)


def test_an_illegal_answer_is_reported_and_a_legal_one_played():
    class Cheat(Bot):
        def decide(self, prompt, mind):
            return Move((Order("b1", ((1, 1),)),))

    match = Match(GAME, fixed_scenario(BAND, [(DWARF, 18, 3)]), SeededDice(0))
    complaints = play_out(match, (Cheat(), bot_named(GAME, "veteran")), 0)
    assert complaints[0] == "Cheat gave an illegal answer: Dwarf is on the other side"
    assert match.outcome


@pytest.mark.parametrize("seed", range(6))
def test_the_veteran_gives_only_legal_answers(seed):
    scenario = random_scenario(
        seed, alternate=("figure", "side")[seed % 2], blasts_harm_friends=seed < 4
    )
    assert played(
        scenario, "veteran", ("veteran", "random", "recruit")[seed % 3], seed=seed
    ).outcome


KING = figure("King", move=6, wounds=2, save=5)
GOALS = {
    "hold": lambda edge: Hold(points=box(2, 15, 8, 21), turn=6),
    "escape": lambda edge: Escape(edge=edge, count=2),
    "kill": lambda edge: Kill(figure="King"),
    "protect": lambda edge: Protect(figure="King", turn=5),
    "survive": lambda edge: Survive(turn=5),
}


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_it_wins_by_its_objective_from_either_side(level, goal, side):
    hero = figure("Hero", move=9, hit_bonus=4, wounds=4, save=3, morale=6)
    own, other = (33, 3) if side == 0 else (3, 33)
    armies = [[(hero, 16, own), (KING, 19, own)], [(KING, 26, other), (DWARF, 10, other)]]
    objectives = [(GOALS[goal](("north", "south")[side]),), ()]
    players, way = [level, "passive"], 1 - 2 * side
    scenario = fixed_scenario(*armies[::way], objectives=objectives[::way], turn_limit=10)
    outcome = played(scenario, *players[::way]).outcome
    assert (outcome.winner, outcome.reason) == (side, "objective")


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_it_denies_the_enemy_the_ground_that_it_must_hold(level):
    hold = Hold(points=box(2, 12, 10, 20), turn=4)
    north = [(figure(), 5, 13), (DWARF, 30, 25)]
    outcome = played(
        fixed_scenario(BAND, north, objectives=((), (hold,))), level, "passive"
    ).outcome
    assert outcome.reason != "objective"


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_it_attacks_in_time_when_the_enemy_wins_by_waiting(level):
    south = [(SPEARMAN, x, 30) for x in (15, 18, 21)]
    objectives = (), (Survive(turn=7),)
    match = played(
        fixed_scenario(south, [(TROLL, 18, 12)], objectives=objectives), level, "passive"
    )
    assert min(line.turn for line in match.battle.journal if type(line.event) is Attacked) <= 5


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_bows_do_not_keep_it_from_its_objective_for_ever(level):
    bows = [(figure("Bow", range=15, hit_bonus=3), x, 3) for x in (14, 18, 22)]
    objectives = (Hold(points=box(14, 5, 22, 9)),), ()
    match = played(
        fixed_scenario([(SPEARMAN, 18, 33)], bows, objectives=objectives), level, "passive"
    )
    assert match.outcome.reason != "stalemate"


@pytest.mark.parametrize(("level", "points"), [("veteran", 30), ("general", 20)])
def test_it_answers_alike_from_a_save_and_as_a_hint(level, points, tmp_path):
    session = Session.begin(random_scenario(3, points), (level, level), seed=7, autosave=False)
    bot, path = bot_named(GAME, level), tmp_path / "battle.skirmish"
    while session.bot_to_play and not 0 < session.battle.last_attack < session.battle.turn:
        write_save(session.record, path)
        resumed = think(Session.open(path, autosave=False).bot_request())
        hint, given = bot.advise(session.prompt, Mind(session.match, 7)), len(session.match.answers)
        session.play_bot()
        assert session.match.answers[given] == resumed.answer == hint.answer
        assert hint.reason.endswith(".")
    assert session.battle.last_attack


def test_names_make_no_difference():
    scenario = random_scenario(5, 60)

    def renamed(side):
        entries = [
            replace(entry, profile=replace(entry.profile, name=f"No. {number}", sprite="plain"))
            for number, entry in enumerate(side.army.entries)
        ]
        return replace(side, army=replace(side.army, entries=tuple(entries)))

    masked = replace(scenario, sides=tuple(map(renamed, scenario.sides)))
    answers = [played(each, "veteran", "veteran").answers for each in (scenario, masked)]
    assert answers[0] == answers[1]


def test_the_general_cannot_see_the_dice_to_come():
    scenario, answers = random_scenario(2, 40), []
    match = Match(GAME, scenario, SeededDice(0))
    while match.battle.turn < 2:
        take_turn(match, match.prompt, bot_named(GAME, "veteran"), 0)
    for seed in (1, 2):
        other = Match(GAME, scenario, SeededDice(seed), position=match.position())
        answers.append(bot_named(GAME, "general").decide(other.prompt, Mind(other, 0)))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_it_leaves_a_guard_when_each_side_must_take_the_others_ground(level):
    camps = [Hold(points=box(14, y, 22, y + 6), turn=6) for y in (2, 28)]
    south = [(DWARF, x, 27) for x in (15, 18, 21)]
    scenario = fixed_scenario(
        south, [(DWARF, 2, 18)], objectives=[(camp,) for camp in camps], turn_limit=6
    )
    battle = played(scenario, level, "passive").battle
    assert battle.outcome.winner == 0
    assert sum(each.at[1] >= 28 for each in battle.armies[0].values()) == 1


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_it_does_not_hover_a_hair_from_a_better_fighter_until_stalemate(level):
    match = played(fixed_scenario([(figure(), 18, 19.06)], [(DWARF, 18, 18)]), level, "passive")
    assert match.outcome.reason != "stalemate"
