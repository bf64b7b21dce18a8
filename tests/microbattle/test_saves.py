"""A saved battle keeps the morale option that it began with (M20)."""

from dataclasses import replace
from pathlib import Path

import pytest

from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.writing import write_save

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"


def saved(**options):
    scenario = catalog.load_scenario("crow-field")
    return Session.begin(replace(scenario, options=replace(scenario.options, **options))).path


@pytest.mark.parametrize("again", [False, True])
def test_m20_a_new_save_keeps_its_option(again):
    assert read_save(saved(repeat_morale=again)).record.scenario.options.repeat_morale == again


def test_m20_a_save_of_the_first_release_tests_once_even_after_it_is_copied(tmp_path):
    (path,) = RELEASED.glob("**/crow-field-*-362292e4.skirmish")
    write_save(read_save(path).record, tmp_path / "copy.skirmish")
    for each in (path, tmp_path / "copy.skirmish"):
        assert not Session.open(each, autosave=False).scenario.options.repeat_morale
