"""Small positions, each with one right idea."""

import pytest

from skirmish.bots.bot import Advice, Mind
from skirmish.bots.fantasy.forecast import Forecast
from skirmish.bots.fantasy.spot_score import SpotScorer
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.play import take_turn
from skirmish.coach.hint import hint_from
from skirmish.engine.answers import Aim, Done, Move
from skirmish.engine.match import Match
from skirmish.engine.objectives import Hold, Kill, Protect
from skirmish.engine.prompts import Moving
from skirmish.games import bot_named
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.attacks import attack_of, victims
from skirmish.rules.fantasy.targets import melee_targets
from skirmish.tabletop.dice import SeededDice
from skirmish.tabletop.figures import MOVED, ROUTING
from tests.bots.battles import advice, follow_advice, random_scenario
from tests.fantasy.scene import (
    ARCHER,
    DWARF,
    HORSEBOW,
    NORTH_RESERVE,
    SPEARMAN,
    TROLL,
    WIZARD,
    Scene,
    area,
    box,
    figure,
)

SWORD = figure("Sword", move=6, hit_bonus=2)
BOW = figure("Bow", move=6, range=12, hit_bonus=2)
HAS_MOVED = {"marks": frozenset([MOVED])}


@pytest.fixture(params=["veteran", "general"])
def level(request):
    return request.param


def move_south(scene, level):
    """South makes all its moves, and north holds."""
    while isinstance(scene.prompt, Moving):
        if scene.prompt.side:
            scene.match.answer(Done())
        else:
            follow_advice(scene, level)


@pytest.mark.parametrize("player", ["recruit", "veteran"])
def test_it_closes_with_an_enemy_beyond_a_gap_that_it_does_not_fit(player):
    giant, wall = figure("Giant", move=6, base=2), [(0, 10, 17, 11), (18.5, 10, 36, 11)]
    scene = Scene([(giant, 18, 30)], [(SWORD, 18, 5)], *(area("rock", *each) for each in wall))
    scene.answer(scene.choice_of(player))
    assert scene["a1"].at == pytest.approx((18, 24), abs=0.1)


def test_it_gangs_up_on_an_enemy_that_is_already_fighting(level):
    scene = Scene([(SWORD, 18, 22), (DWARF, 15, 19)], [(SWORD, 15, 18), (SWORD, 21, 18)])
    scene.battle.put(scene["b2"].marked(MOVED))
    reason = follow_advice(scene, level).reason
    assert scene["a1"].touches(scene["b1"])
    assert reason.startswith("Charge Sword 1 with Sword: that makes it 2 against 1, with 50%")


def test_a_figure_that_chose_to_stand_charges_an_enemy_that_has_since_come_near(level):
    south, north = [(SWORD, 18, 22), (TROLL, 4, 30)], [(ARCHER, 18, 18)]
    scene = Scene(south, north, changes={"a2": HAS_MOVED, "b1": HAS_MOVED})
    follow_advice(scene, level)
    assert scene["a1"].touches(scene["b1"])


def test_it_awaits_a_charge_on_good_ground(level):
    for kind, trait in (("hill", "high"), ("ruin", "cover")):
        scene = Scene(
            [(SWORD, 18, 23)], [(figure(move=15, hit_bonus=1), 18, 12)], area(kind, 19, 19, 24, 23)
        )
        follow_advice(scene, level)
        assert getattr(scene.battle.terrain, trait).contains(scene["a1"].at)


@pytest.mark.parametrize(("kind", "words"), [("hill", "along the high"), ("ruin", "within cover")])
def test_a_figure_is_not_sent_onto_ground_that_it_stands_on(level, kind, words):
    scene = Scene([(SWORD, 18, 33)], [(SWORD, 18, 3)], area(kind, 2, 15, 34, 35))
    assert words in advice(scene, level).reason


@pytest.mark.parametrize(
    ("fire", "promise"), [(None, " for a shot next turn."), ("full", "sight.")]
)
def test_a_move_into_range_says_if_the_shot_must_wait(level, fire, promise):
    bow = figure("Bow", move=6, range=12, hit_bonus=2, moving_fire=fire)
    scene = Scene([(bow, 18, 28)], [(figure("Post", morale=5), 18, 12)])
    assert advice(scene, level).reason.endswith(promise)


@pytest.mark.parametrize(
    ("enemy_at", "why"),
    [
        ((2, 2), "to be there in time."),
        ((11.5, 20), "quickest way: that is more open to the enemy."),
    ],
)
def test_a_march_on_the_objective_says_why_it_swerves(level, enemy_at, why):
    hold = Hold(points=box(15, 8, 21, 14), turn=8)
    scene = Scene([(SWORD, 18, 27)], [(DWARF, *enemy_at)], objectives=((hold,), ()))
    assert advice(scene, level).reason.endswith(why)


def test_a_hint_points_out_the_enemy_that_it_names(level):
    slow = [(figure("Imp", move=3), 18 + 1.5 * n, 10 - n / 2) for n in range(11)]
    scene = Scene([(figure(move=6, range=12, hit_bonus=2, moving_fire="full"), 18, 26)], slow)
    hint = hint_from(bot_named(GAME, level), scene.match, Mind(scene.match, 0))
    (enemy,) = hint.mentioned
    assert f"to have {enemy.label} in range" in hint.reason


def test_a_shooter_with_a_target_stands(level):
    scene = Scene([(BOW, 18, 24)], [(SWORD, 18, 12)])
    assert advice(scene, level) == Advice(
        Done(),
        "Hold all: your shooters have targets where they stand.",
    )


def test_it_screens_a_shooter_by_pinning_the_enemy_that_could_charge_it(level):
    guard = figure("Guard", move=6, hit_bonus=1, save=5)
    scene = Scene([(guard, 14, 20), (BOW, 18, 24)], [(SWORD, 18, 18), (SWORD, 10, 16)])
    follow_advice(scene, level)
    assert scene["a1"].touches(scene["b1"])


def test_a_spear_joins_in_from_the_second_rank_when_there_is_no_room_in_front(level):
    lane = area("rock", 10, 12, 17.4, 21), area("rock", 18.6, 12, 26, 21)
    scene = Scene([(DWARF, 18, 19), (SPEARMAN, 18, 24)], [(SWORD, 18, 18)], *lane)
    assert "second rank" in follow_advice(scene, level).reason
    assert melee_targets(scene.battle, scene["a2"]) == [scene["b1"]]


def test_a_spear_that_follows_a_charge_is_not_said_to_charge():
    lane = area("rock", 10, 12, 17.4, 21), area("rock", 18.6, 12, 26, 21)
    scene = Scene([(SPEARMAN, 18, 22), (SPEARMAN, 18, 23)], [(ARCHER, 18, 18)], *lane)
    reason = follow_advice(scene, "general").reason
    assert reason.startswith("Charge Archer with Spearman 1, and 1 more in the rank behind:")
    assert not scene["a2"].touches(scene["b1"])


def test_spears_march_as_a_group_in_two_ranks(level):
    scene = Scene([(SPEARMAN, 18, 31), (SPEARMAN, 18, 32)], [(SWORD, 18, 3)])
    assert len(follow_advice(scene, level).answer.orders) == 2
    assert scene["a1"].touches(scene["a2"])
    assert scene["a1"].at[1] < scene["a2"].at[1] < 30


def test_a_block_marches_as_one(level):
    scene = Scene([(DWARF, x, 31) for x in (16, 17.5, 19)], [(SWORD, 18, 2)])
    assert len(follow_advice(scene, level).answer.orders) == 3


def test_a_healer_goes_to_a_wounded_champion_and_heals_it(level):
    healer = figure("Healer", move=6, heals=True)
    south, north = [(healer, 18, 24), (TROLL, 18, 19)], [(DWARF, 18, 18)]
    scene = Scene(south, north, changes={"a2": {"wounds": 2}})
    move_south(scene, level)
    aims = follow_advice(scene, level).answer.aims
    assert ("a1", "a2") in [(aim.figure, aim.target) for aim in aims]


def test_a_rider_strikes_in_passing_and_gets_clear(level):
    rider = figure("Rider", move=15, hit_bonus=3, attack_on_the_move=True)
    north = [(figure("Abbot", heals=True, morale=5), 18, 18), (DWARF, 15, 17), (DWARF, 21, 17)]
    (order,) = advice(Scene([(rider, 18, 23)], north), level).answer.orders
    assert order.attack
    assert order.stops[-1][1] > 25


def test_a_horsebow_shoots_from_beyond_a_charge(level):
    scene = Scene([(HORSEBOW, 18, 22)], [(TROLL, 18, 16)], changes={"b1": HAS_MOVED})
    (order,) = advice(scene, level).answer.orders
    moved = scene["a1"].changed(at=order.stops[-1])
    assert moved.gap(scene["b1"]) > TROLL.move
    assert order.attack or moved.gap(scene["b1"]) <= HORSEBOW.range


def test_fire_goes_on_the_enemy_that_is_nearly_dead():
    north = [(TROLL, 15, 14), (TROLL, 21, 14)]
    south = [(BOW, 16, 24), (BOW, 18, 24)]
    scene = Scene(south, north, at="shooting", changes={"b2": {"wounds": 1}})
    answer, reason, _ = advice(scene, "veteran")
    assert [aim.target for aim in answer.aims] == ["b2", "b2"]
    assert reason == "Put 2 attacks on Troll 2: 44% to slay it."


def test_fire_is_shared_when_one_shot_should_be_enough():
    sniper = figure("Sniper", range=15, hit_bonus=4)
    north = [(SWORD, 15, 14), (SWORD, 21, 14)]
    scene = Scene([(sniper, 16, 24), (sniper, 17, 24)], north, at="shooting")
    assert {aim.target for aim in advice(scene, "veteran").answer.aims} == {"b1", "b2"}


def test_it_shoots_the_one_whose_death_shakes_the_most():
    north = [(SWORD, 18, 18), (SWORD, 12, 16), (SWORD, 9.5, 16), (SWORD, 14.5, 15)]
    scene = Scene([(BOW, 16, 24)], north, at="shooting")
    assert advice(scene, "veteran").answer.aims[0].target == "b2"


def test_it_takes_the_surest_kill_when_any_loss_tests_the_enemys_morale():
    north = [(figure("Page"), 14, 16), (figure("Hero", hit_bonus=2, move=9, dodge=1), 22, 16)]
    targets = []
    for lost in ((), ("b3",)):
        scene = Scene([(BOW, 18, 24)], [*north, NORTH_RESERVE], at="shooting")
        for name in lost:
            scene.battle.remove(scene[name], "slain")
        targets.append(advice(scene, "veteran").answer.aims[0].target)
    assert targets == ["b2", "b1"]


def test_it_shoots_the_figure_that_it_must_kill():
    north = [(SWORD, 16, 18), (figure("King", dodge=1), 22, 14)]
    kill = (Kill(figure="King"),)
    scene = Scene([(BOW, 18, 24)], north, at="shooting", objectives=(kill, ()))
    assert advice(scene, "veteran").answer.aims[0].target == "b2"


def test_a_blast_covers_enemies_and_spares_friends():
    south = [(WIZARD, 18, 28), (SWORD, 18, 19.6)]
    scene = Scene(south, [(SWORD, 18, 18), (SWORD, 18, 16)], at="shooting")
    (aim,) = advice(scene, "veteran").answer.aims
    under = victims(scene.battle, attack_of(scene.battle, aim, melee=False))
    assert sorted(each.id for each in under) == ["b1", "b2"]


def test_a_blast_that_would_cost_friends_more_is_held():
    south = [(WIZARD, 18, 28), (SWORD, 17, 18), (SWORD, 19, 18)]
    scene = Scene(south, [(figure(), 18, 18), NORTH_RESERVE], at="shooting")
    assert advice(scene, "veteran").answer.aims == ()


def test_a_king_that_must_live_keeps_out_of_reach(level):
    protect = (Protect(figure="King", turn=6),)
    south = [(figure("King", move=6), 18, 20), (ARCHER, 30, 30)]
    scene = Scene(south, [(SWORD, 18, 15)], objectives=(protect, ()))
    follow_advice(scene, level)
    assert scene["a1"].gap(scene["b1"]) > SWORD.move


@pytest.mark.parametrize("seed", range(4))
def test_it_deploys_in_one_move_with_its_shooters_behind(seed):
    match = Match(GAME, random_scenario(seed), SeededDice(0))
    for _ in range(2):
        take_turn(match, match.prompt, bot_named(GAME, "veteran"), 0)
    assert [type(answer) for answer in match.answers[:2]] == [Move, Done]
    army = match.battle.armies[0].values()
    front = min(each.at[1] for each in army if not GAME.rank(each.profile))
    assert all(each.at[1] >= front for each in army if GAME.rank(each.profile))


def test_it_charges_the_screen_and_not_the_wizard_behind_it(level):
    north = [(WIZARD, 18, 17), (SWORD, 17, 20), (SWORD, 19, 20)]
    scene = Scene([(TROLL, 18, 24.5)], north, changes=dict.fromkeys(("b1", "b2", "b3"), HAS_MOVED))
    scene.answer(scene.choice_of(level))
    assert {foe.id for foe in scene.battle.foes(scene["a1"])} in ({"b2"}, {"b3"})


@pytest.mark.parametrize(("flight", "safer"), [(False, True), (True, False)])
def test_a_shooter_finds_it_safer_behind_a_screen_unless_the_charger_flies(flight, safer):
    rider = figure("Rider", move=15, hit_bonus=4, flight=flight)
    scene = Scene([(BOW, 18, 28), (figure("Peasant"), 18, 20)], [(rider, 18, 12)])
    scorer = SpotScorer(scene.battle, scene["a1"], Weights())
    behind, beside = (scorer.score(at, 0).danger for at in ((18, 24), (24, 22)))
    assert (behind < beside) == safer


@pytest.mark.parametrize("player", ["recruit", "veteran", "general"])
def test_a_healer_with_a_range_stands_to_heal(player):
    priest = figure("Priest", move=6, range=9, heals=True, area=1)
    hurt = {"a2": {"wounds": 1, **HAS_MOVED}, "b1": HAS_MOVED}
    scene = Scene([(priest, 10, 30), (TROLL, 10, 21)], [NORTH_RESERVE], changes=hurt)
    assert scene.choice_of(player) == Done()
    scene.done().answer(scene.choice_of(player))
    assert scene["a2"].wounds == 2


@pytest.mark.parametrize(("marks", "dangerous"), [({MOVED}, False), ({ROUTING}, True)])
def test_an_enemy_that_touches_only_a_routing_friend_can_still_charge(marks, dangerous):
    south, changes = [(BOW, 18, 23), (SWORD, 17, 18)], {"a2": {"marks": frozenset(marks)}}
    scene = Scene(south, [(SWORD, 18, 18)], changes=changes)
    (enemy,) = SpotScorer(scene.battle, scene["a1"], Weights()).enemies
    assert (enemy.charge_range > 0) == dangerous


def test_a_forecast_counts_an_attack_on_the_move_by_its_odds():
    leads = []
    for attack in (None, Aim("a1", "b1")):
        scene = Scene([(HORSEBOW, 18, 22)], [(SWORD, 18, 18)], changes={"b1": HAS_MOVED})
        scene.move("a1", (18, 23), attack=attack)
        forecast = Forecast(scene.battle, Weights())
        forecast.play(scene.match, (), lambda battle: battle.phase != "movement")
        assert scene["b1"].wounds == 1
        leads.append(forecast.lead(0))
    shot_in_the_shooting_phase, shot_on_the_move = leads
    assert shot_on_the_move == pytest.approx(shot_in_the_shooting_phase)
