"""`skirmish host`: hosting a battle for a guest at another laptop."""

from functools import partial
from typing import Annotated

from typer import Option

from skirmish.cli.commands.play import save_named
from skirmish.cli.inputs import load_scenario
from skirmish.cli.linking import Player, one_player, play_over
from skirmish.cli.options import AsJson, ScenarioOrSave
from skirmish.cli.output import note
from skirmish.errors import Refusal
from skirmish.link.bots import host_with_bot
from skirmish.link.host import Host
from skirmish.link.invitation import USUAL_PORT, invitation_to_host
from skirmish.link.seating import usual_guest_sides
from skirmish.session import post
from skirmish.session.session import Session
from skirmish.storage.saves.reading import read_save
from skirmish.tabletop.seats import HUMAN

_BIND = "The address to listen on; all of this laptop's if left out."
_PORT = f"{USUAL_PORT} if left out and free; 0 takes any free one."


def run(
    name: ScenarioOrSave,
    bind: Annotated[str | None, Option(metavar="ADDRESS", help=_BIND)] = None,
    port: Annotated[int | None, Option(metavar="N", min=0, max=65535, help=_PORT)] = None,
    code: Annotated[str | None, Option("--code", metavar="CODE", help="New if left out.")] = None,
    player: Player = HUMAN,
    as_json: AsJson = False,
) -> None:
    if path := save_named(name):
        if warning := post.warning_about(save := read_save(path)):
            raise Refusal(f"{name}: {warning} Open it first, and then host your own save.")
        sides = usual_guest_sides(save.record)
        session = Session.from_save(save, [HUMAN] * len(save.record.scenario.sides))
    else:
        session = Session.begin(load_scenario(name), once_played=True)
        sides = usual_guest_sides(session.record)
    invitation, player = invitation_to_host(session.record.id, bind, port, code), one_player(player)
    host = Host(session, invitation, sides, player)
    addresses = " or ".join(host.invitation.addresses())
    note(f"Waiting for a guest at {addresses}, with the code {host.invitation.code}")
    if player == HUMAN:
        from skirmish.ui.launch import open_battle

        play_over(host, partial(open_battle, host.session), as_json)
    else:
        play_over(host, partial(host_with_bot, host, note), as_json)
