"""What carries over from one battle of a campaign to the next."""

from dataclasses import replace

import pytest

from skirmish.campaigns import spending
from skirmish.campaigns.aftermath import count_battle
from skirmish.campaigns.battles import check_playable, scenario_for
from skirmish.campaigns.files import campaign_data, campaign_from, list_campaigns, load_campaign
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import Choice
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from tests.campaigns.small import TEXT, begin, finish, write


def record_of(run, chapter):
    scenario = scenario_for(run, Choice(chapter))
    return finish(Session.begin(scenario, seed=1, autosave=False)).record


def fight(run, chapter):
    return count_battle(run.with_choice(Choice(chapter)), record_of(run, chapter))


def with_experience(run, member, experience):
    return run.with_member(run.member(member), experience=experience)


def test_figures_keep_their_ids_and_any_name_of_their_own_and_the_rest_get_one():
    members = begin().living
    assert [each.id for each in members] == ["ada", "guard-1", "guard-2", "guard-3"]
    assert members[0].name == "Ada"
    assert len({each.name for each in members} - {"Guard"}) == 4


def test_a_victory_brings_experience_deeds_loot_and_a_choice():
    run = fight(begin(), "first")
    assert (run.member("ada").experience, run.member("ada").kills) == (2, 1)
    assert run.member("ada").deeds == ("First: Slew Rat king",)
    assert run.member("guard-1").experience == 1
    assert run.progress.loot == 6
    assert [each.chapter for each in run.choices] == ["left", "right"]


def test_each_roll_for_the_fallen_has_its_effect():
    text = TEXT.replace('id = "first"', 'id = "_"').replace('id = "right"', 'id = "first"')
    start = begin(text=text.replace('"right"', '"first"').replace("dodge = 4, ", ""))
    first, left, last = start.campaign.chapters
    last = replace(last, lost=replace(last.lost, next=("left",)))
    start = replace(start, campaign=replace(start.campaign, chapters=(last, left, first)))
    record, seen = record_of(start, "first"), {}
    for seed in range(12):
        run = count_battle(start.changed(seed=seed).with_choice(Choice("first")), record)
        for each in run.progress.results[0].fallen:
            member = run.member(each.member)
            if not each.kills:
                seen[each.roll] = member.status, member.experience
            if member.status != "fit" and any(one.status == "fit" for one in run.living):
                assert member.id not in [entry.id for entry in run.army.entries]
    fit = ("fit", 0)
    assert seen == {1: ("dead", 0), 2: ("injured", 0), 3: fit, 4: fit, 5: fit, 6: ("fit", 1)}


def test_an_injury_lasts_for_one_battle():
    run = begin()
    run = fight(run.with_member(run.member("guard-1"), status="injured"), "first")
    assert "guard-1" not in [each.member for each in run.progress.results[0].members]
    assert run.member("guard-1") in run.fielded


def test_an_upgrade_costs_what_the_game_asks_and_keeps_the_miniature():
    run = with_experience(begin(), "guard-1", 4)
    before = run.profile(run.member("guard-1"))
    for _ in range(3):
        run = spending.buy_upgrade(run, "guard-1", "save")
    after = run.profile(run.member("guard-1"))
    assert (after.save, run.member("guard-1").experience) == (4, 0)
    assert run.game.cost(after) - run.game.cost(before) == 4
    assert after.miniature == before.miniature
    with pytest.raises(Refusal, match=r"Save 3\+ costs 2 experience"):
        spending.buy_upgrade(run, "guard-1", "save")


def test_a_purchase_can_be_taken_back_only_until_the_next_battle():
    start = with_experience(begin(), "guard-1", 1).changed(loot=4)
    run = spending.hire(spending.buy_upgrade(start, "guard-1", "move"), 2)
    hound = run.living[-1]
    assert (run.role(hound), run.progress.loot) == ("Hound", 0)
    assert spending.dismiss(spending.take_back_upgrade(run, "guard-1"), hound.id) == start
    run = fight(run, "first")
    with pytest.raises(Refusal):
        spending.take_back_upgrade(run, "guard-1")
    with pytest.raises(Refusal):
        spending.dismiss(run, hound.id)


def test_heroes_and_companions_are_not_for_hire():
    offered = spending.recruits_for(begin())
    assert [(each.profile.name, each.price) for each in offered] == [("Guard", 2), ("Hound", 4)]


def test_an_earlier_victory_brings_its_companion_story_and_reserves():
    early = fight(begin(), "first")
    late = fight(early, "left")
    assert late.living[-1].name == "Friend"
    for run, helped in ((early, False), (late, True)):
        names = scenario_for(run, Choice("right")).sides[0].army.labels
        assert names == [each.name for each in run.fielded] + ["Ally"] * helped
        assert run.story_before(Choice("right")) == "Help comes." * helped


def test_a_defeat_leads_on_until_nothing_follows():
    run = fight(begin(), "first")
    lost = run.changed(results=(replace(run.progress.results[0], verdict="lost"),))
    assert (lost.choices, lost.result) == ([Choice("right")], None)
    assert fight(lost, "right").result == "lost"


def test_the_dead_are_replaced_once():
    run = begin(
        text=TEXT.replace("loot = 6", "replacements = 2").replace(
            "joins =", "replacements = 2, joins ="
        )
    )
    run = fight(run.with_member(run.member("guard-1"), status="dead"), "first")
    assert [run.role(run.member(each)) for each in run.progress.results[0].joined] == ["Guard"]
    assert len(fight(run, "left").progress.results[1].joined) == 1  # only the companion


@pytest.mark.parametrize("army", ["wizards-company", "dragon-horde", "border-levy"])
def test_the_written_enemies_suit_any_army_and_make_valid_scenarios(army):
    campaign = load_campaign("the-winter-bell")
    own = catalog.load_army(army)
    own = replace(own, entries=own.entries[:2])
    run = Playthrough.begin(replace(campaign, army=own), 1, "veteran")
    cost = run.game.army_cost
    for chapter in campaign.chapters[:-1]:
        scenario = scenario_for(run, Choice(chapter.id))
        wanted = cost(chapter.scenario.sides[1].army) * cost(own) / campaign.points
        assert cost(scenario.sides[1].army) == pytest.approx(wanted, abs=14)
        assert scenario_from(scenario_data(scenario), Where("")).sides[0].army.size == own.size


def test_every_way_through_the_written_campaign_has_five_to_seven_battles():
    start = Playthrough.begin(load_campaign("the-winter-bell"), 1, "veteran")
    sample = fight(begin(), "first").progress.results[0]

    def lengths(run):
        if not run.choices:
            yield len(run.progress.results)
        for choice in run.choices:
            for verdict in ("won", "lost"):
                result = replace(sample, choice=choice, verdict=verdict)
                yield from lengths(run.changed(results=(*run.progress.results, result)))

    assert set(lengths(start)) == {5, 6, 7}


def test_each_game_has_a_generated_campaign_and_every_campaign_survives_its_save():
    items, problems = list_campaigns()
    assert not problems
    assert len({each.rules for each in items if each.value.is_generated}) == 3
    for each in items:
        check_playable(Playthrough.begin(each.value, 1, "veteran"))
        assert campaign_from(campaign_data(each.value), Where("")) == each.value


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('next = ["right"]', 'next = ["rihgt"]', r"chapter 1 \('first'\), lost, next: .* 'right'"),
        ('id = "left"', 'id = "first"', "a later chapter has the same id"),
        ('joins = ["Friend"]', 'joins = ["Ada"]', "unknown recruit 'Ada'"),
        ('reserves = ["help"]', 'reserves = ["hlep"]', "unknown reserve 'hlep'"),
        ('{won = "left", ', "{", "exactly one of"),
        ("loot = 6", "lot = 6", "did you mean 'loot'"),
        ('story = "Once."', "format = 2", "needs a newer"),
        ('story = "Once."', 'rules = "free"', "one of the games"),
        ('id = "left"', 'id = "left"\ndifficulties = ["easy"]', "no `scenario`"),
    ],
)
def test_a_mistake_in_a_file_is_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        load_campaign(write(TEXT.replace(old, new, 1)))
