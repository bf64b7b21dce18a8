"""The referee's commands."""

import math
from random import Random

import pytest

from skirmish.engine.prompts import Moving, Roll
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from skirmish.tabletop.adding import Add
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.tabletop.commands import Remove, SetMark, SetWounds
from tests.by_hand import place, turn
from tests.session.battles import act, begin, every_game, finish, in_turn, snapshot, until


def any_change(session, random):
    battle = session.battle
    figure = random.choice(list(battle.figures.values()))
    spot = (random.uniform(0, battle.map.width), random.uniform(0, battle.map.height))
    return random.choice(
        [
            place(figure.id, spot),
            turn(figure.id, random.uniform(-7, 7)),
            Add(random.randrange(2), figure.profile, spot),
            Remove((figure.id,), loss=random.random() < 0.5),
            SetWounds(figure.id, random.randint(1, figure.max_wounds)),
            SetMark((figure.id,), random.choice(list(session.game.marks)), random.random() < 0.5),
            RollDice("2d6"),
        ]
    )


def play_with_referee(game, seed):
    """Play a battle out with many changes by the referee. Returns how many changes were made."""
    session, random, made = begin(game, ("recruit", "random"), seed), Random(seed), 0
    while session.prompt:
        if session.battle.figures and (
            (made < 4 and session.can_referee) or random.random() < 0.15
        ):
            before = snapshot(session)
            try:
                session.apply(any_change(session, random))
            except Refusal:
                assert snapshot(session) == before
                continue
            made += 1
            assert snapshot(session)[2][len(before[2])][2].title.startswith("The referee")
            after = snapshot(session)
            session = Session.open(session.path)
            assert snapshot(session) == after
            assert session.undo()
            assert snapshot(session) == before
            session.redo()
        act(session)
        assert not session.notices
    return made


@every_game
def test_every_change_is_logged_saved_and_undone_and_play_goes_on(game):
    assert play_with_referee(game, seed=2) > 3


@every_game
def test_a_step_begun_again_between_any_two_moves_goes_on_as_it_would_have(game):
    players = ("random", "random")
    unbroken, session = (begin(game, players, autosave=False) for _ in range(2))
    while session.prompt:
        if isinstance(session.prompt, Moving) and session.prompt.restartable:
            figure = next(iter(session.battle.figures.values()))
            session.match.apply(SetWounds(figure.id, figure.wounds))
        assert act(session).battle.state() == act(unbroken).battle.state()


def test_each_change_does_what_it_says():
    session = in_turn(begin())
    battle = session.battle
    tough = max(battle.figures.values(), key=lambda figure: figure.max_wounds).id
    for change in (place(tough, (2, 18)), turn(tough, math.pi), SetWounds(tough, 1)):
        session.apply(change)
    session.apply(SetMark((tough,), "routing"))
    figure = battle.figures[tough]
    assert (figure.at, figure.facing, figure.wounds) == ((2, 18), math.pi, 1)
    assert "routing" in figure.marks
    session.apply(Remove((tough,)))
    assert [gone.figure.id for gone in battle.losses(figure.side)] == [tough]


def test_an_added_figure_has_a_name_of_its_own_and_any_profile():
    session = in_turn(begin())
    last = list(session.battle.armies[0])[-1]
    session.apply(Remove((last,), loss=False))
    dragon = session.game.profile_type(name="Dragon", wounds=9, base=3)
    session.apply(Add(0, dragon, (3, 18)))
    added = list(Session.open(session.path).battle.figures.values())[-1]
    assert (added.profile, added.wounds, added.radius) == (dragon, 9, 1.5)
    assert added.id != last
    assert not session.battle.losses(0)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (place("a1", (-5, 3)), "on the table"),
        (place("a1", (math.nan, 3)), "on the table"),
        (place("zz", (5, 3)), "no figure"),
        (turn("a1", math.inf), "cannot face"),
        (SetWounds("a1", 0), "remove it"),
        (SetWounds("a1", 50), "has only"),
        (SetMark(("a1",), "blessed"), "no mark"),
        (RollDice("1000d6"), "at most 200"),
    ],
)
def test_an_illegal_change_is_refused_with_its_reason(change, reason):
    with pytest.raises(Refusal, match=reason):
        begin(autosave=False).apply(change)


@every_game
def test_a_figure_cannot_be_put_on_another(game):
    session = begin(game, autosave=False)
    with pytest.raises(Refusal, match="would overlap"):
        session.apply(place("a1", session.battle.figures["b1"].at))


def test_the_referee_must_wait_while_an_attack_is_half_rolled():
    session = until(begin(real_dice=(0,)), lambda s: isinstance(s.prompt, Roll))
    assert not session.can_referee
    with pytest.raises(Refusal, match="Finish"):
        session.apply(Remove(("a1",)))


@every_game
def test_loose_dice_at_every_prompt_leave_the_battle_as_it_was(game):
    unbroken, session = finish(begin(game, autosave=False)), begin(game, autosave=False)
    while session.prompt:
        session.apply(RollDice("3d6"))
        if session.record.done % 10 == 0:
            assert session.undo()
            assert session.redo()
        act(session)
    assert not session.notices
    session.battle.items = unbroken.battle.items  # the loose dice lie among them
    assert snapshot(session)[:2] == snapshot(unbroken)[:2]


@every_game
def test_any_position_can_be_saved_as_a_scenario(game):
    def placed(battle):
        return sorted((each.side, each.profile.name, each.at) for each in battle.figures.values())

    session = in_turn(begin(game), 3)
    scenario = scenario_from(scenario_data(session.as_scenario("The crisis")), Where("crisis.toml"))
    assert scenario.name == "The crisis"
    assert placed(Session.begin(scenario).battle) == placed(session.battle)


@pytest.mark.parametrize(("game", "marks"), [("fantasy", {"routing"}), ("microbattle", set())])
def test_a_position_saved_as_a_scenario_keeps_wounds_marks_and_a_blocks_facing(game, marks):
    session = in_turn(begin(game))
    figures = list(session.battle.figures.values())
    tough = max(reversed(figures), key=lambda each: each.max_wounds)
    session.battle.put(tough.changed(wounds=1, marks={*marks, "moved"}, facing=0))
    data = scenario_data(session.as_scenario("The crisis"))
    state = initial_state(session.battle.game, scenario_from(data, Where("crisis.toml")))
    (hurt,) = [each for each in state.figures if each.wounds < each.max_wounds]
    assert (hurt.at, hurt.wounds, hurt.marks) == (tough.at, 1, marks)
    assert (hurt.facing == 0) == session.scenario.map.grid


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ([{"figure": "Ogre 3"}], "condition 1: unknown figure 'Ogre 3'; did you mean"),
        ([{"figure": "Ogre 1", "wounds": 4}], "wounds: Ogre 1 has only 3 in all"),
        ([{"figure": "Ogre 1", "wounds": 0}], "wounds: should be at least 1"),
        ([{"figure": "Ogre 1", "marks": ["routed"]}], "did you mean 'routing'"),
        ([{"figure": "Ogre 1"}] * 2, "Ogre 1 already has a condition"),
    ],
)
def test_a_condition_that_cannot_be_is_refused(conditions, cause):
    side = {"army": {"figures": [{"name": "Ogre", "count": 2, "wounds": 3}]}}
    with pytest.raises(Refusal, match=cause):
        scenario_from({"sides": [side, side | {"conditions": conditions}]}, Where("crisis.toml"))
