"""A small campaign, and ways to end its battles at once."""

from skirmish.campaigns.battles import scenario_for
from skirmish.campaigns.files import load_campaign
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.saves import SavedCampaign
from skirmish.folders import home
from skirmish.storage.files.writing import write_bytes

# A giant never misses and nothing can hit it, so that each battle's winner is known.
GIANT = "move = 15, hit_bonus = 5, damage = 3, wounds = 30, dodge = 4, morale = 9"
TEXT = """
name = "Small"
story = "Once."
army = {name = "Band", figures = [
    {name = "Ada", id = "ada", GIANT}, {name = "Guard", id = "guard", count = 3, move = 6}]}
recruits = {figures = [{name = "Hound", move = 12}, {name = "Friend"}]}

[[chapters]]
id = "first"
won = {story = "Hurrah.", loot = 6, next = ["left", "right"]}
lost = {story = "Alas.", next = ["right"]}
[chapters.scenario]
name = "First"
map = {width = 12, height = 14}
sides = [{army = "border-levy"}, {army = {name = "Rats", figures = [{name = "Rat king"}]}}]

[[chapters]]
id = "left"
won = {joins = ["Friend"], next = ["right"]}
[chapters.scenario]
name = "Left"
map = {width = 12, height = 14}
sides = [{army = "border-levy"}, {army = {name = "Rats", figures = [{name = "Rat", count = 2}]}}]

[[chapters]]
id = "right"
lost = {story = "The end."}
consequences = [{won = "left", story = "Help comes.", reserves = ["help"]}]
[chapters.scenario]
name = "Right"
map = {width = 12, height = 14}
[[chapters.scenario.sides]]
army = {figures = [{name = "Stand-in"}, {name = "Ally"}]}
reserves = [{name = "help", figures = ["Ally"], turn = 1}]
[[chapters.scenario.sides]]
army = {name = "Giants", figures = [{name = "Giant", count = 3, GIANT}]}
""".replace("GIANT", GIANT).replace("[\n    {", "[{")


def write(text=TEXT):
    write_bytes(path := home() / "campaigns" / "small.toml", text.encode())
    return path


def begin(seed=1, text=TEXT):
    return Playthrough.begin(load_campaign(write(text)), seed, "recruit")


def saved(seed=1):
    return SavedCampaign.create(begin(seed))


def open_battle(save, choice=0):
    run = save.update(lambda run: run.with_choice(run.choices[choice]))
    return save.begin_battle(run, scenario_for(run, run.progress.chosen))


def finish(session):
    """Play a battle to its end, with the recruit's moves for the person."""
    players = session.players
    session.set_players(("recruit", "recruit"))
    while session.prompt:
        session.play_bot()
    session.set_players(players)
    return session
