"""`skirmish campaign`: opening a campaign in the window, or having bots play it through."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from skirmish.campaigns.battles import check_playable
from skirmish.campaigns.bots import play_through
from skirmish.campaigns.campaign import Campaign
from skirmish.campaigns.files import load_campaign
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import BattleResult
from skirmish.campaigns.saves import SavedCampaign, saved_campaigns
from skirmish.cli.inputs import load_army
from skirmish.cli.options import AsJson, Seed, seed_or_new, two_players
from skirmish.cli.output import note, print_json, print_table, say
from skirmish.errors import Refusal
from skirmish.games import bot_named, bot_or_best, bots_for
from skirmish.tabletop.seats import HUMAN

_NAME = "A path, or a name from `skirmish list`."
_ARMY = "Your warband, in place of the campaign's own."
_PLAYERS = "human and an opponent, or two bots to play it through with no window."


def run(
    name: Annotated[str, Argument(metavar="NAME", help=_NAME)],
    army: Annotated[str | None, Option("--army", metavar="ARMY", help=_ARMY)] = None,
    players: Annotated[str | None, Option(metavar="A,B", help=_PLAYERS)] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    campaign = load_campaign(name)
    if army:
        campaign = replace(campaign, army=load_army(army, campaign.rules))
    seats = two_players(players) if players else (HUMAN, bot_or_best(campaign.game, "veteran"))
    for each in set(seats) - {HUMAN}:
        bot_named(campaign.game, each)
    start = Playthrough.begin(campaign, seed_or_new(seed), seats[1])
    check_playable(start)
    if HUMAN not in seats:
        _report(play_through(start, seats, note), as_json)
        return
    if as_json:
        raise Refusal("--json needs two bots, such as --players veteran,veteran")
    if seats[0] != HUMAN or seats[1] not in (HUMAN, *bots_for(campaign.game)):
        raise Refusal("In the window you lead the warband against a bundled bot: human,veteran")
    from skirmish.ui.launch import open_campaign
    from skirmish.ui.toolkit.display import need_display

    need_display()
    is_new = army or players or seed is not None
    open_campaign((None if is_new else _unfinished(campaign)) or SavedCampaign.create(start))


def _unfinished(campaign: Campaign) -> SavedCampaign | None:
    """The player's latest save of a campaign that has not ended."""
    for saved in saved_campaigns():
        with suppress(Refusal):
            if saved.campaign.name == campaign.name and not saved.read().result:
                return saved
    return None


def _report(end: Playthrough, as_json: bool) -> None:
    results = end.progress.results
    if as_json:
        battles = [_json(each) for each in results]
        print_json({"result": end.result, "seed": end.progress.seed, "battles": battles})
        return
    rows = [
        (it.name, it.verdict, len(it.members), ", ".join(end.member(m).name for m in it.dead))
        for it in results
    ]
    print_table(("Battle", "Result", "Fielded", "Dead"), rows, numbers=(2,))
    say(f"\n{end.progress.name} {end.result} {end.campaign.name}, with seed {end.progress.seed}.")


def _json(result: BattleResult) -> dict[str, object]:
    return {
        "scenario": result.name,
        "winner": {"won": 0, "lost": 1, "drawn": None}[result.verdict],
        "fielded": [each.member for each in result.members],
        "lost": result.dead,
    }
