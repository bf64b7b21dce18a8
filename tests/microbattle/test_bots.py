"""The computer players, and whole battles."""

from dataclasses import replace
from random import Random

import pytest

from skirmish.bots.bot import Mind
from skirmish.bots.play import take_turn
from skirmish.engine.answers import Aim, Die, Pick
from skirmish.engine.match import Match
from skirmish.engine.objectives import Escape, Hold, Kill
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario, Side
from skirmish.games import bot_named
from skirmish.geometry.map import middle
from skirmish.geometry.random_terrain import random_map
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.profile import Options, unit_of
from skirmish.storage import catalog
from skirmish.tabletop.dice import SeededDice
from tests.microbattle.scene import (
    DAMAGED,
    FAIL,
    HIT,
    MISS,
    NORTH_RESERVE,
    Scene,
    ground,
    melee,
    scenario,
)
from tests.scenes import played, rewind

LEVELS = ("recruit", "veteran", "general")
STRONG_LEVELS = LEVELS[1:]
SWITCHES = ("luck", "activation", "rally", "bogging", "diagonals", "repeat_morale")
FARM = ((3, 4), (5, 4), (5, 6), (3, 6))


def bots(*names):
    return [bot_named(GAME, name) for name in names]


def random_scenario(seed, points=70):
    random = Random(seed)
    army = GAME.random_army(random, points)
    sides = (Side(army, "south"), Side(GAME.random_rival(random, army), "north"))
    options = Options(**{switch: random.random() < 0.5 for switch in SWITCHES})
    return Scenario(GAME.name, "Random", random_map(random, grid=True), sides, options)


def moved_by(name, scene):
    """The scene after that bot's movement, with the best rolls."""
    while scene.due == "move" or (scene.due == "Movement" and scene.prompt.side == 0):
        scene.answer(Die(6) if scene.due == "move" else scene.choice_of(name))
    return scene


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ["random", *LEVELS])
def test_every_battle_ends_with_no_illegal_answer_whatever_the_options(name, seed):
    battle = played(random_scenario(seed), name, "random", seed=seed).battle
    assert battle.outcome
    assert all(line.event.report().title for line in battle.journal)
    assert len({unit.at for unit in battle.figures.values()}) == len(battle.figures)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize(
    "areas",
    [
        (),
        (ground("marsh", *((x, y) for x in range(8) for y in (2, 3))),),
        (ground("wood", *((x, y) for x in range(3) for y in range(3))),),
        (ground("river", *((x, 3) for x in range(5)), solid=True),),
    ],
    ids=["in a corner", "behind a marsh", "deep in a wood", "behind a lake"],
)
@pytest.mark.parametrize("kind", ["infantry", "early-artillery"])
def test_it_attacks_a_passive_enemy(name, areas, kind):
    setting = scenario([(kind, 3, 7), (kind, 4, 7)], [("heavy-infantry", 0, 0)], *areas)
    lines = played(setting, name, "passive").battle.journal
    rolls = [roll for line in lines for roll in line.event.report().rolls]
    assert any(roll.purpose == "hit" and roll.side == 0 for roll in rolls)


@pytest.mark.parametrize("name", LEVELS)
def test_armies_that_cannot_meet_end_in_stalemate(name):
    lake = ground("river", *((x, 4) for x in range(8)), solid=True)
    setting = scenario([("infantry", 4, 8)], [("infantry", 4, 1)], lake)
    assert played(setting, name, name).outcome.reason == "stalemate"


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("kind", ["hold", "escape", "kill"])
def test_it_wins_an_objective_against_passive_from_either_side(name, side, kind):
    home, far = (9, 0) if side == 0 else (0, 9)
    objective = {
        "hold": Hold(points=FARM, turn=6),
        "escape": Escape(edge=("north", "south")[side], count=3),
        "kill": Kill(figure="King"),
    }[kind]
    ours = [("knights", column, home) for column in (4, 5, 6)]
    theirs = [(unit_of("rabble", "King"), 7, far), ("rabble", 0, far), ("rabble", 1, far)]
    turned = slice(None, None, -1 if side else 1)
    setting = scenario(*[ours, theirs][turned], objectives=[[objective], []][turned])
    outcome = played(setting, *[name, "passive"][turned]).outcome
    assert (outcome.winner, outcome.reason) == (side, "objective")


@pytest.mark.parametrize("name", LEVELS)
def test_a_battle_resumed_at_every_prompt_ends_as_it_would_have(name):
    setting = random_scenario(3, points=50)
    match = Match(GAME, setting, SeededDice(0))
    while isinstance(match.prompt, Decision):
        rewind(match, len(match.answers))
        take_turn(match, match.prompt, *bots(name), 0)
    assert match.answers == played(setting, name, name).answers


@pytest.mark.parametrize("name", STRONG_LEVELS)
def test_it_judges_by_numbers_and_not_by_names(name):
    setting = random_scenario(1, points=50)
    sides = []
    for side in setting.sides:
        entries = [
            replace(entry, profile=replace(entry.profile, name=f"Unit {number}", type="own"))
            for number, entry in enumerate(side.army.entries)
        ]
        sides.append(replace(side, army=replace(side.army, entries=tuple(entries))))
    renamed = replace(setting, sides=tuple(sides))
    assert played(renamed, name, name).answers == played(setting, name, name).answers


def test_the_recruit_stands_and_shoots_or_charges_or_closes_at_full_speed():
    south = [("archers", 4, 6), ("cavalry", 7, 5), ("infantry", 4, 9)]
    scene = moved_by("recruit", Scene(south, [("rabble", 4, 4)]))
    assert [scene[name].spent for name in ("a1", "a2", "a3")] == [0, 3, 2]
    assert scene.targets("a2") == ["b1"]


@pytest.mark.parametrize("name", ["passive", *LEVELS])
def test_it_attacks_the_target_most_likely_to_be_harmed(name):
    north = [("heavy-infantry", 4, 4), ("rabble", 5, 5)]
    assert Scene([("infantry", 4, 5)], north, at="combat").choice_of(name).aims == (
        Aim("a1", "b2"),
    )


def test_the_veteran_deploys_its_leader_behind_the_line():
    match = Match(GAME, catalog.load_scenario("crow-field"), None)
    while isinstance(match.prompt, Decision):
        assert not take_turn(match, match.prompt, *bots("veteran"), 0)
    assert [unit.label for unit in match.battle.armies[1].values() if unit.at[1] < 1] == [
        "The Duke"
    ]


@pytest.mark.parametrize("name", STRONG_LEVELS)
def test_it_goes_round_a_flank(name):
    scene = moved_by(name, Scene([("cavalry", 4, 6)], [("infantry", 4, 4)]))
    assert scene.square("a1") in ((3, 4), (5, 4))


@pytest.mark.parametrize("name", STRONG_LEVELS)
def test_it_shoots_from_cover(name):
    scene = Scene([("riflemen", 4, 7)], [("riflemen", 4, 4)], ground("works", (4, 6)))
    assert moved_by(name, scene).square("a1") == (4, 6)


@pytest.mark.parametrize("name", STRONG_LEVELS)
def test_it_rests_a_damaged_unit(name):
    assert (
        moved_by(name, Scene([("infantry", 4, 7)], NORTH_RESERVE, changes={"a1": DAMAGED})).due
        == "rally"
    )


@pytest.mark.parametrize("name", LEVELS)
def test_it_keeps_its_luck_on_a_miss_and_spends_it_to_save_a_unit(name):
    assert melee(lucky=0).roll(MISS).choice_of(name) == Pick("stand")
    reserve = [("rabble", column, 0) for column in (5, 6, 7)]
    scene = melee(lucky=1, north=reserve, changes={"b1": DAMAGED}).roll(HIT, FAIL)
    assert scene.choice_of(name) == Pick("spend")


def test_the_general_gives_a_reason_for_every_answer():
    match, (general,) = (
        Match(GAME, catalog.load_scenario("pitched-battle"), SeededDice(2)),
        bots("general"),
    )
    while isinstance(prompt := match.prompt, Decision) and match.battle.turn < 8:
        advice = general.advise(prompt, Mind(match, 0))
        assert advice.reason.endswith(".")
        match.answer(advice.answer)
    assert match.battle.last_attack


def test_a_unit_is_said_to_come_up_only_if_it_gets_nearer_and_the_hint_says_how_near():
    (general,), said = bots("general"), set()
    match = Match(GAME, catalog.load_scenario("crow-field"), SeededDice(2))
    while isinstance(prompt := match.prompt, Decision) and match.battle.turn < 5:
        answer, reason, _ = general.advise(prompt, Mind(match, 0))
        if reason.startswith("Bring") or "do not close in" in reason:
            (order,) = answer.orders
            leader = ("The Duke", "The King")[prompt.side]
            (goal,) = (each.at for each in match.battle.figures.values() if each.label == leader)
            before, after = (
                abs(x - goal[0]) + abs(y - goal[1])
                for x, y in (match.battle.figures[order.figure].at, order.stops[-1])
            )
            assert (after < before) == reason.startswith("Bring")
            assert after >= before or "short of an attack" in reason
            said.add(after < before)
        match.answer(answer)
    assert True in said


def test_the_hint_does_not_speak_of_units_that_can_move_when_none_can():
    scene = Scene([("infantry", 4, 6)], [("infantry", 4, 0)]).send("a1", 4, 5).roll(6)
    reason = bots("general")[0].advise(scene.prompt, Mind(scene.match, 0)).reason
    assert reason.startswith("Every unit has had its move")


@pytest.mark.parametrize("name", ["pitched-battle", "crow-field", "the-redoubt", "bridge-at-dawn"])
def test_each_scenario_has_a_briefing_and_can_be_won_by_either_side(name):
    setting = catalog.load_scenario(name)
    winners = (
        played(setting, "recruit", "recruit", seed=seed).outcome.winner for seed in range(10)
    )
    assert setting.briefing
    assert {0, 1} <= set(winners)


@pytest.mark.parametrize("player", LEVELS)
def test_m8_a_gun_behind_its_own_line_stays_and_fires(player):
    south = [("early-artillery", 4, 8), ("infantry", 4, 7)]
    changes = {"a2": {"marks": frozenset({"halted"})}}
    scene = Scene(south, [("infantry", 4, 5)], changes=changes)
    while scene.due == "Movement":
        scene.answer(scene.choice_of(player))
    assert scene.choice_of(player).aims == (Aim("a1", "b1"),)


@pytest.mark.parametrize("player", STRONG_LEVELS)
@pytest.mark.parametrize(("hill", "to"), [((2, 5), (5, 5)), ((6, 5), (3, 5))])
def test_m8_it_attacks_the_enemy_that_is_not_uphill(player, hill, to):
    north = [("infantry", 2, 5), ("infantry", 6, 5)]
    scene = Scene([("infantry", 4, 5)], north, ground("hill", hill))
    assert scene.choice_of(player).orders[0].stops == (middle(to),)
