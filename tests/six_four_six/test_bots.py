"""The computer players, and whole battles."""

from dataclasses import replace
from random import Random

import pytest

from skirmish.bots.bot import Mind
from skirmish.bots.play import take_turn
from skirmish.bots.six_four_six.general import General
from skirmish.engine.answers import Done, Pick
from skirmish.engine.match import Match, Position
from skirmish.engine.objectives import Escape, Hold, Kill
from skirmish.engine.scenario import Scenario, Side
from skirmish.games import bot_named
from skirmish.geometry.random_terrain import random_map
from skirmish.rules.six_four_six import GAME
from skirmish.rules.six_four_six.profile import Options
from skirmish.storage import catalog
from skirmish.tabletop.dice import SeededDice
from tests.scenes import played, rewind
from tests.six_four_six.scene import (
    COLONIST,
    DRONE,
    EGG,
    MARINE,
    NORTH_RESERVE,
    QUEEN,
    SNIPER,
    SOUTH_RESERVE,
    WARRIOR,
    Scene,
    area,
    box,
    figure,
    scenario_of,
)

LEVELS = ["recruit", "veteran", "general"]


@pytest.fixture(autouse=True)
def few_rollouts(monkeypatch):
    monkeypatch.setattr(General, "max_rollouts", 8)


def random_scenario(seed, points=40, **options):
    random = Random(seed)
    sides = tuple(Side(GAME.random_army(random, points), edge) for edge in ("south", "north"))
    table = random_map(random, size=(24, 24))
    return Scenario(GAME.name, "Generated", table, sides, Options(**options))


def after_moves(player, scene):
    while scene.battle.phase == "movement" and scene.battle.acting == 0:
        scene.answer(scene.choice_of(player))
    return scene


@pytest.mark.parametrize("ruler", ["card", "letter"])
@pytest.mark.parametrize("hits", ["all", "one"])
@pytest.mark.parametrize("rival", ["random", *LEVELS])
def test_bots_finish_a_battle_with_legal_answers_under_every_option(ruler, hits, rival):
    scenario = random_scenario(f"{ruler} {hits} {rival}", ruler=ruler, lone_winner_hits=hits)
    match = played(scenario, "random", rival)
    assert match.outcome
    assert all(line.event.report().title for line in match.battle.journal)


@pytest.mark.parametrize("item", catalog.scenarios(GAME.name), ids=lambda item: item.name)
def test_veterans_settle_each_bundled_scenario(item):
    assert played(item.value, "veteran", "veteran").outcome.reason != "stalemate"


@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.parametrize("hunter", [DRONE, MARINE, SNIPER], ids=lambda each: each.name)
@pytest.mark.parametrize(
    "ground",
    [area("wood", 0, 0, 12, 12), area("marsh", 0, 4, 36, 12), area("rock", 0, 4, 9, 6)],
    ids=lambda each: each.kind,
)
def test_it_attacks_a_passive_enemy_in_a_corner(player, hunter, ground):
    scenario = scenario_of([(hunter, 6, 24), (hunter, 8, 24)], [(MARINE, 1, 1)], ground)
    assert played(scenario, player, "passive").battle.last_attack


@pytest.mark.parametrize("player", LEVELS)
def test_a_battle_ends_between_armies_that_cannot_hurt_each_other(player):
    harmless = figure(fight="none")
    scenario = scenario_of([(harmless, 10, 30)], [(harmless, 10, 5)])
    assert played(scenario, player, player).outcome.reason == "stalemate"


@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    "objective",
    [
        Hold(points=box(4, 4, 10, 10), turn=8),
        Escape(edge="north", count=2),
        Kill(figure="Egg"),
    ],
    ids=lambda each: each.kind,
)
def test_it_wins_an_objective_against_passive_from_either_side(player, side, objective):
    def own_first(own, other):
        return (other, own) if side else (own, other)

    armies = own_first([(MARINE, 15, 25), (MARINE, 17, 25)], [(EGG, 5, 15), (DRONE, 30, 25)])
    scenario = scenario_of(
        *armies, area("rock", 9, 17, 18, 19), objectives=own_first([objective], []), turn_limit=10
    )
    outcome = played(scenario, *own_first(player, "passive")).outcome
    assert (outcome.winner, outcome.reason) == (side, "objective")


@pytest.mark.parametrize("player", LEVELS)
def test_a_battle_resumed_at_every_prompt_ends_as_it_would_have(player):
    scenario = random_scenario(3, points=25)
    match = Match(GAME, scenario, SeededDice(0))
    while match.prompt:
        rewind(match, len(match.answers))
        take_turn(match, match.prompt, bot_named(GAME, player), 0)
    assert match.answers == played(scenario, player, player).answers


def test_a_restartable_prompt_can_be_begun_again_from_the_state_alone():
    scenario = random_scenario(5, points=80)
    match = Match(GAME, scenario, SeededDice(0))
    while prompt := match.prompt:
        if prompt.restartable:
            again = Match(GAME, scenario, None, position=Position(match.battle.state())).prompt
            assert (type(again), again.proposal()) == (type(prompt), prompt.proposal())
        take_turn(match, prompt, bot_named(GAME, "recruit"), 0)


def test_the_recruit_stands_for_a_shot_or_else_charges_or_else_advances():
    south = [(MARINE, 5, 20), (DRONE, 15, 20), (DRONE, 30, 30)]
    scene = after_moves("recruit", Scene(south, [(DRONE, 5, 17), (DRONE, 15, 15)]))
    assert scene["a1"].at == (5, 20)
    assert scene["a2"].touches(scene["b2"])
    assert scene["a3"].spent == pytest.approx(6)


def test_the_veteran_steps_aside_for_an_open_line():
    south = [(MARINE, 10, 20), (EGG, 10, 18)]
    assert after_moves("veteran", Scene(south, [(EGG, 10, 14)])).prompt.targets == {"a1": ["b1"]}


def test_the_veteran_shoots_from_cover():
    north = [(replace(MARINE, move="none"), 10, 10)]
    scene = after_moves("veteran", Scene([(MARINE, 10, 19)], north, area("ruin", 11, 14, 15, 17)))
    assert scene.battle.terrain.cover.contains(scene["a1"].at)
    assert scene.prompt.targets == {"a1": ["b1"]}


def test_the_veteran_gangs_up_on_a_hard_enemy():
    south = [(DRONE, 8 + 2 * number, 15) for number in range(3)]
    scene = after_moves("veteran", Scene(south, [(MARINE, 10, 10)]))
    assert len(scene.battle.foes(scene["b1"])) > 1


def test_the_veteran_shoots_what_the_objective_names_whatever_its_name():
    north = [(replace(QUEEN, name="Drone"), 10, 15), (replace(DRONE, name="Queen"), 14, 20)]
    goals = [Kill(figure="Drone")], []
    scene = Scene([(MARINE, 10, 20)], north, at="shooting", objectives=goals)
    assert scene.choice_of("veteran").aims[0].target == "b1"


def test_the_veteran_runs_for_the_way_out_and_otherwise_hits():
    for goals, key in (([Escape(edge="north", figure="Colonist")], "a1"), ([], "hit")):
        south, north = [(COLONIST, 10, 3), SOUTH_RESERVE], [(WARRIOR, 10, 4), NORTH_RESERVE]
        scene = Scene(south, north, at="fighting", objectives=(goals, [])).roll(6, 1, 1)
        assert scene.choice_of("veteran") == Pick(key)


def test_the_general_gives_a_reason_for_every_answer():
    match, bot, kinds = (
        Match(GAME, random_scenario(3), SeededDice(1)),
        bot_named(GAME, "general"),
        set(),
    )
    while prompt := match.prompt:
        answer, reason, _ = bot.advise(prompt, Mind(match, 0))
        assert reason.endswith(".")
        kinds.add(type(answer))
        match.answer(answer)
    assert len(kinds - {Done}) > 1


def test_a_hint_that_moves_two_figures_mentions_both():
    scene = Scene([(MARINE, 17, 30), (MARINE, 19, 30)], [(EGG, 18, 4)])
    answer, reason, _ = bot_named(GAME, "general").advise(scene.prompt, Mind(scene.match, 0))
    assert len(answer.orders) == 2
    assert reason.endswith("with 1 other in support.")


@pytest.mark.parametrize("points", [1, 100, 1000])
def test_a_random_army_grows_with_its_points(points):
    for seed in range(20):
        assert (
            max(1, points / 20)
            <= len(GAME.random_army(Random(seed), points).profiles)
            <= 1 + points / 4
        )
