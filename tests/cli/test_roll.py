"""`skirmish roll`."""


def test_the_json_has_the_dice_the_result_and_exact_odds(run):
    printed = run("roll 3d6>=4 --seed 4 --json").json
    assert printed == run("roll 3d6>=4 --seed 4 --json").json
    dice = printed.pop("dice")
    assert len(dice) == 3
    assert printed == {
        "result": sum(die >= 4 for die in dice),
        "mean": "3/2",
        "odds": {"0": "1/8", "1": "3/8", "2": "3/8", "3": "1/8"},
    }


def test_a_roll_too_large_for_odds_is_still_rolled(run):
    printed = run("roll 200d100 --json").json
    assert (sum(printed["dice"]), printed["odds"]) == (printed["result"], None)


def test_a_bad_expression_exits_with_two(run):
    assert run("roll 2d6+").status == 2
