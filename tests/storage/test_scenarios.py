import json

import pytest

from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.storage.catalog import load_scenario, scenario_notes
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where

PAIR = '[[sides]]\narmy = { name = "Pair", figures = [{ name = "Guard", count = 2 }] }\n'
LEVY = '[[sides]]\narmy = "border-levy"\n'
GOAL = LEVY + PAIR + "[[sides.objectives]]\n"


def test_paths_are_relative_to_the_scenario(write):
    write("armies/own.toml", '[[figures]]\nname = "Hermit"')
    text = 'map = "marsh-road"\n[[sides]]\narmy = "../armies/own.toml"\n' + LEVY
    scenario = load_scenario(write("scenarios/s.toml", text))
    assert [(side.army.name, side.edge) for side in scenario.sides] == [
        ("own", "south"),
        ("Border Levy", "north"),
    ]
    assert scenario.map.name == "Marsh road"


def test_a_grid_is_in_squares_in_the_file_and_middles_in_the_engine(write):
    text = f"""rules = "microbattle"
        {PAIR}places = [[0, 9], [7, 9]]
        objectives = [{{ kind = "hold", squares = [[3, 4], [4, 4]] }}]
        {PAIR}zone = [[0, 0], [1, 0], [0, 1]]"""
    scenario = load_scenario(write("s.toml", text))
    first = scenario.sides[0]
    assert first.places == ((0.5, 9.5), (7.5, 9.5))
    assert set(first.objectives[0].points) == {(3, 4), (5, 4), (5, 5), (3, 5)}
    data = json.loads(json.dumps(scenario_data(scenario)))
    assert data["sides"][0]["places"] == [[0, 9], [7, 9]]
    assert data["sides"][1]["zone"] == [[0, 0], [1, 0], [0, 1]]
    assert scenario_from(data, Where("copy")) == scenario


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LEVY, "2 [[sides]], not 1"),
        (LEVY + "[[sides]]", "side 2, army: is missing"),
        (LEVY + '[[sides]]\narmy = "gone.toml"', "side 2, army: gone.toml: no such file"),
        (LEVY + '[[sides]]\narmy = "bad.toml"', "this is a scenario, not an army"),
        (LEVY + '[[sides]]\narmy = "a\\u0000b"', "control character"),
        (LEVY + "[[sides]]\narmy = 3", "should be a path, a name or a table, not 3"),
        ('rules = "microbattle"\n' + LEVY * 2, "for fantasy, not microbattle"),
        ('rules = "microbattle"\nmap = "marsh-road"\n' + PAIR * 2, "played on a grid"),
        (LEVY + PAIR + 'edge = "south"', "both sides have the south edge"),
        (LEVY + PAIR + 'edge = "up"', "'north', 'east', 'south' or 'west', not 'up'"),
        (LEVY + PAIR + "places = [[9, 9]]", "2 figures but 1 place"),
        (LEVY + PAIR + "places = [[9, 9], [9.5, 9]]", "would overlap"),
        (LEVY + PAIR + "places = [[9, 9], [40, 9]]", "not be wholly on the table"),
        (LEVY + PAIR + "zone = [[0, 0], [1, 0], [0, 1]]", "do not fit"),
        ("turn_limit = 0\n" + LEVY * 2, "turn_limit: should be at least 1"),
        ("options.alternat = 1\n" + LEVY * 2, "options: unknown key 'alternat'; did you mean"),
        (GOAL + 'knid = "kill"', "side 2, objective 1: unknown key 'knid'; did you mean 'kind'?"),
        (GOAL + 'kind = "survive"\nturn = 0', "objective 1, turn: should be at least 1, not 0"),
        (LEVY + PAIR + "conditions = [{ wounds = 1 }]", "condition 1: 'figure' is missing"),
        (LEVY + PAIR + "conditions = [3]", "conditions, item 1: should be a table, not 3"),
        ("points = 1000001\n" + LEVY * 2, "points: should be at most 1000000"),
        (GOAL + 'kind = "survive"', "needs a 'turn'"),
        (GOAL + 'kind = "escape"', "objective 1: 'escape' needs 'edge'"),
        (GOAL + 'kind = "escape"\nedge = "south"\ncount = 3', "only 2"),
        (GOAL + 'kind = "hold"', "needs 'points'"),
        (GOAL + 'kind = "kill"\nfigure = "Guard"', "in Border Levy: unknown figure 'Guard'"),
        (GOAL + 'kind = "protect"\nfigure = "Gaurd"', "did you mean 'Guard'?"),
        (GOAL + 'kind = "protect"\nfigure = "Guard"\nedge = "east"', "takes no 'edge'"),
        ("turn_limit = 4\n" + GOAL + 'kind = "survive"\nturn = 5', "after the turn limit"),
        ('armies = "dealt"\npool = ["border-levy"]', "at least 2 armies"),
        ('armies = "dealt"\n' + LEVY + PAIR + "places = [[9, 9], [3, 3]]", "fixed places"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_scenario_is_refused_with_its_cause(refused, text, cause):
    assert cause in refused(load_scenario, text)


def test_an_option_that_a_file_leaves_out_has_its_present_default(write):
    scenario = load_scenario(write("s.toml", 'rules = "microbattle"\n' + PAIR * 2))
    assert scenario.options.repeat_morale


def test_a_condition_may_name_a_figure_by_the_id_of_its_entry(write):
    army = '{ figures = [{ name = "Orc", count = 2, id = "twin", wounds = 3 }] }'
    text = f'{LEVY}[[sides]]\narmy = {army}\nconditions = [{{ figure = "twin-2", wounds = 1 }}]'
    scenario = load_scenario(write("s.toml", text))
    figures = initial_state(game_named("fantasy"), scenario).figures
    assert {each.id: each.wounds for each in figures if each.side} == {"twin-1": 3, "twin-2": 1}
    assert scenario_from(scenario_data(scenario), Where("copy")) == scenario


def test_a_figure_cannot_have_one_condition_by_its_id_and_another_by_its_label(refused):
    army = '{ figures = [{ name = "Orc", id = "grub" }] }'
    conditions = '[{ figure = "grub" }, { figure = "Orc" }]'
    text = f"{LEVY}[[sides]]\narmy = {army}\nconditions = {conditions}"
    assert "condition 2: Orc already has a condition" in refused(load_scenario, text)


def test_a_scenario_tells_once_what_was_left_out_of_each_sheet_that_it_names(write):
    write("orcs.csv", "Name,Qty\nOrc,2\nTotal,2")
    path = write("s.toml", '[[sides]]\narmy = "orcs.csv"\n' * 2)
    assert scenario_notes(path) == ["Left out of orcs.csv (a total): row 3 ('Total')"]
    assert scenario_notes("first-clash") == []


def test_a_scenario_in_a_save_cannot_name_other_files():
    with pytest.raises(Refusal, match="should be a table"):
        scenario_from({"sides": [{"army": "border-levy"}] * 2}, Where("save"))


def test_f5_the_seed_deals_two_different_legal_armies(write):
    scenario = load_scenario(write("s.toml", 'armies = "dealt"'))
    deals = [tuple(side.army for side in scenario.dealt(seed).sides) for seed in range(20)]
    assert len(set(deals)) > 5
    assert all(one != other for one, other in deals)
    assert not any(game_named("fantasy").problems(army) for deal in deals for army in deal)
    assert scenario.dealt(3) == scenario.dealt(3).dealt(4)
    assert scenario_from(scenario_data(scenario), Where("copy")) == scenario
