"""The kit that a figure gets if it has none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.miniatures import Facts, Kit, data, fitting_kit, read_kit


@pytest.mark.parametrize(
    ("name", "facts", "parts"),
    [
        ("Bob", {"shoots": True}, {"left_hand": "bow"}),
        ("Bob", {"long_reach": True}, {"right_hand": "spear"}),
        ("Bob", {"fast": True}, {"mount": "horse"}),
        ("Bob", {"fast": True, "flies": True}, {"mount": "", "back": "wings"}),
        ("Bob", {"heals": True}, {"right_hand": "sun-staff"}),
        ("Bob", {"armor": "heavy"}, {"armor": "plate"}),
        ("Bob", {"base": 2}, {"body": "brute"}),
        ("Bob", {"period": "future", "shoots": True, "armor": "light"}, {"armor": "power-armor"}),
        ("Bob", {"period": "musket", "unit": True}, {"right_hand": "musket", "stand": "ranks"}),
        ("Bob", {"period": "ancient", "unit": True, "fast": True}, {"stand": "troop"}),
        ("Orc", {"shoots": True}, {"body": "orc", "left_hand": "bow"}),
        ("ORCS", {}, {"body": "orc"}),
        ("Élven spearmen", {}, {"body": "elf", "right_hand": "spear"}),
        ("Dwarves—hammer", {}, {"body": "dwarf", "right_hand": "hammer"}),
        ("Goblin wolf riders", {"fast": True}, {"body": "goblin", "mount": "wolf"}),
        ("Giant spider", {}, {"body": "spider"}),
        ("Barrow wraith", {"flies": True}, {"body": "ghost", "back": ""}),
        ("Knight", {}, {"mount": ""}),
        ("Archers", {}, {"stand": "", "left_hand": "bow"}),
        ("Queen", {}, {"head": "woman", "helmet": "crown"}),
        ("Queen", {"period": "future"}, {"body": "alien-queen"}),
        ("Sorcerer", {}, {"body": "human"}),
    ],
)
def test_name_and_facts_choose_the_parts(name, facts, parts):
    kit = fitting_kit(name, Facts(**facts))
    assert {slot: getattr(kit, slot) for slot in parts} == parts


def test_every_rule_names_real_kits_and_parts():
    for section in ("roles", "peoples", "guesses", "equipment", "additions"):
        for rule in data.read("words")[section]:
            assert read_kit(rule.get("kit", "plain")).changed(rule.get("parts", {})) != Kit()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text("aeorc dwfÉ戦-", max_size=12),
    st.builds(Facts, **dict.fromkeys(("shoots", "fast", "flies", "unit"), ...), period=...),
)
def test_no_figure_is_blank(name, facts):
    kit = fitting_kit(name, facts)
    assert kit.body != "human" or kit.right_hand or kit.left_hand
