"""House rules in scenario files and in saves."""

import pytest

from skirmish.errors import Refusal
from skirmish.folders import BUNDLED
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from tests.session.battles import finish, snapshot, until

RELIC = (BUNDLED / "scenarios" / "the-relic.toml").read_text("utf-8")


def test_the_relic_reads_back_as_it_was_written():
    relic = catalog.load_scenario("the-relic")
    assert scenario_from(scenario_data(relic), Where("")) == relic


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('weather = ["night"]', 'weather = ["nigth"]', "night"),
        ("at = [18, 18]", "at = [50, 18]", "off the table"),
        ("at = [18, 18]", "at = [16.2, 10.6]", "solid terrain"),
        ('prize = "the Relic"', 'prize = "the Grail"', "the Grail"),
        ('figures = ["Knight"]', 'figures = ["Knave"]', "Knave"),
        ('reserves = ["the crypt guard"]', "", "would never arrive"),
        ('when = "pick-up"', 'when = "enter"', "needs 'zone'"),
        ("turn = 3", "turn = 11", "after the turn limit"),
        ("turn_limit = 10", "score_to_win = 5", "no objective has a 'score'"),
    ],
)
def test_a_mistake_in_a_file_is_named(tmp_path, old, new, cause):
    (path := tmp_path / "relic.toml").write_text(RELIC.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        catalog.load_scenario(path)


def test_a_saved_battle_resumes_with_its_prize_weather_and_reserves():
    session = Session.begin(catalog.load_scenario("the-relic"), ("human", "recruit"), 3)
    until(session, lambda each: each.battle.weather.max_range == 6 and each.person_to_play)
    resumed = Session.open(session.path)
    assert snapshot(resumed) == snapshot(session)
    assert finish(resumed).battle.outcome == finish(session).battle.outcome
