"""The mission generator. Most tests ask for no test battles, which keeps them quick."""

from dataclasses import replace
from math import exp, log
from random import Random
from statistics import median

import pytest

from skirmish.analysis.simulation import Simulation, play_battle
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import game_named, game_names
from skirmish.missions import KINDS, generate_mission, random_player_army
from skirmish.missions.content import all_twists, content_of
from skirmish.missions.difficulty import ChanceCurve
from skirmish.missions.enemies import bundled_army, worth_of
from skirmish.missions.outline import random_outline
from skirmish.storage import catalog
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from skirmish.tabletop.armies import Entry


def untested(army, *request, **options):
    army = catalog.load_army(army) if isinstance(army, str) else army
    return generate_mission(army, *request, effort=0, **options)


def through_a_file(scenario):
    return scenario_from(scenario_data(scenario), Where(""))


@pytest.mark.parametrize("rules", game_names())
@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_every_kind_keeps_the_army_and_survives_a_file(rules, seed, kind):
    army = random_player_army(game_named(rules), seed)
    scenario = untested(army, "even", seed, kind).scenario
    assert scenario.sides[0].army == army
    assert through_a_file(scenario) == scenario


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_every_kind_plays_to_an_end_that_is_no_draw_by_time(seed, kind):
    army = random_player_army(game_named(game_names()[seed % 3]), seed)
    result = play_battle(Simulation(untested(army, "even", seed, kind).scenario), 0)
    assert result.outcome.reason != "turn-limit"
    assert not result.complaints


@pytest.mark.parametrize("kind", ["storm", "raid", "courier", "breakthrough"])
def test_the_enemy_wins_if_the_player_only_waits(kind):
    scenario = untested("river-legion", "even", 2, kind).scenario
    outcome = play_battle(Simulation(scenario, ("passive", "passive")), 0).outcome
    assert (outcome.winner, outcome.turns) == (1, scenario.turn_limit)


@pytest.mark.parametrize("rules", game_names())
def test_every_story_is_filled_in(rules):
    game = game_named(rules)
    for kind, story in content_of(game).stories.items():
        outline = random_outline(Random(1), game, random_player_army(game, 1), kind)
        for title, opening in zip(story.titles, story.openings, strict=True):
            scenario = replace(outline, title=title, opening=opening).scenario(
                outline.enemy.force(worth_of(game, outline.army))
            )
            assert not {"{", "None"} & set(f"{scenario.name} {scenario.briefing}".split())
            assert len(scenario.briefing) < 330


@pytest.mark.parametrize("twist", all_twists(), ids=lambda twist: twist.title)
def test_every_twist_changes_the_scenario(twist):
    game, army = game_named("microbattle"), catalog.load_army("river-legion")
    outlines = (random_outline(Random(seed), game, army, "battle") for seed in range(99))
    outline = next(each for each in outlines if any(a.kind == "ford" for a in each.table.areas))
    scenario = through_a_file(replace(outline, twist=twist).scenario(outline.enemy.force(6)))
    assert scenario.weather or scenario.events or any(side.reserves for side in scenario.sides)


@pytest.mark.parametrize("rules", game_names())
def test_every_faction_has_its_leaders_and_places(rules):
    game = game_named(rules)
    for faction in content_of(game).factions:
        assert set(faction.leaders) <= {each.name for each in bundled_army(game, faction).profiles}
        assert set(faction.themes) <= set(content_of(game).places) & set(game.themes)


def test_a_seed_repeats_and_another_differs():
    army = catalog.load_army("colonial-militia")
    first, again, other = (generate_mission(army, "even", seed, effort=0.05) for seed in (1, 1, 2))
    assert first == again != other
    assert first.battles > 0


def test_a_harder_mission_has_a_stronger_enemy():
    game = game_named("fantasy")
    missions = (untested("border-levy", each, 3) for each in ("easy", "even", "hard"))
    easy, even, hard = (game.army_cost(each.scenario.sides[1].army) for each in missions)
    assert easy < even < hard


@pytest.mark.parametrize(
    ("army", "enemies"),
    [
        ("marine-squad", {"Drone"}),
        ("alien-swarm", {"Marine"}),
        ("redcoat-brigade", {"Militia"}),
        ("bridge-garrison", {"Tanks", "Cavalry"}),
    ],
)
def test_the_enemy_is_of_the_same_period_but_not_the_same_army(army, enemies):
    for seed in range(4):
        enemy = untested(army, "hard", seed, "battle").scenario.sides[1].army
        assert enemies & {each.name for each in enemy.profiles}


@pytest.mark.parametrize("rules", game_names())
@pytest.mark.parametrize("kind", ["courier", "ambush"])
def test_the_smallest_and_largest_armies_get_a_mission(rules, kind):
    game = game_named(rules)
    army = random_player_army(game, 0)
    for size in (1, 20 if game.grid else 60):
        sized = replace(army, entries=(Entry(army.entries[0].profile, size),))
        scenario = through_a_file(untested(sized, "even", size, kind).scenario)
        assert initial_state(game, scenario).figures


def test_an_army_that_cannot_move_is_not_asked_to():
    army = catalog.load_army("marine-squad")
    turrets = replace(army, entries=(Entry(replace(army.entries[0].profile, move="none"), 4),))
    kinds = {untested(turrets, "even", seed).kind for seed in range(6)}
    assert kinds <= {"battle", "defend", "blockade", "ambush"}


@pytest.mark.parametrize(
    ("size", "request_", "words"),
    [
        (61, (), "has 61 figures; a mission takes an army of 1 to 60"),
        (5, ("brutal",), "easy, even or hard"),
        (5, ("even", 0, "siege"), "the kinds are battle, seize"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(size, request_, words):
    army = catalog.load_army("border-levy")
    with pytest.raises(Refusal, match=words):
        untested(replace(army, entries=(Entry(army.entries[0].profile, size),)), *request_)


@pytest.mark.parametrize("even", [0.6, 1, 1.7])
def test_thirty_battles_find_the_even_strength(even):
    def chance(strength, luck=0):
        return 1 / (1 + exp(7 * log(strength / even) - 1.2 * luck))

    strengths, misses = [2 ** (step / 16) for step in range(-26, 24)], []
    for random in map(Random, range(5)):
        curve = ChanceCurve(strengths, 1)
        for _ in range(30):
            index, luck = curve.nearest(0.5)[0], random.gauss(0, 1)
            curve.add(index, random.random() < chance(strengths[index], luck), luck)
        misses.append(abs(chance(strengths[curve.nearest(0.5)[0]]) - 0.5))
    assert median(misses) < 0.15
