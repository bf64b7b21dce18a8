"""The kits that the painting desk offers."""

from random import Random

import pytest

from skirmish.miniatures import Facts, on_its_base, read_kit
from skirmish.miniatures.choices import random_kit, ready_kits, with_each_part


@pytest.mark.parametrize("facts", [Facts(), Facts(unit=True), Facts(unit=True, fast=True)])
def test_every_choice_is_different_and_is_what_the_figure_then_shows(facts):
    start = on_its_base(read_kit("spearman"), facts)
    for kits in (ready_kits(facts), *(with_each_part(start, slot, facts) for slot in start.slots)):
        assert len(set(kits.values())) == len(kits) > 1
        assert all(on_its_base(each, facts) == each for each in kits.values())


def test_only_a_unit_is_offered_ranks_and_a_mounted_one_becomes_a_troop():
    spearman, unit = read_kit("spearman"), Facts(unit=True)
    assert "ranks" not in with_each_part(spearman, "stand", Facts())
    assert with_each_part(on_its_base(spearman, unit), "mount", unit)["horse"].stand == "troop"


def test_a_random_kit_keeps_a_bow_that_the_figure_shoots_with():
    archer, others = read_kit("archer"), list(ready_kits(Facts()).values())
    kits = {random_kit(archer, others, Facts(shoots=True), Random(seed)) for seed in range(10)}
    assert (len(kits), {each.left_hand for each in kits}) == (10, {"bow"})
