"""`skirmish join`: playing the battle that another laptop hosts."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from skirmish.cli.linking import Player, one_player, play_over
from skirmish.cli.options import AsJson
from skirmish.cli.output import note
from skirmish.errors import Refusal
from skirmish.link.bots import join_with_bot
from skirmish.link.guest import Guest
from skirmish.link.invitation import Invitation
from skirmish.tabletop.seats import HUMAN


def run(
    address: Annotated[str, Argument(metavar="ADDRESS:PORT", help="As the host shows it.")],
    code: Annotated[str, Option("--code", metavar="CODE", help="As the host shows it.")],
    player: Player = HUMAN,
    as_json: AsJson = False,
) -> None:
    invitation, player = Invitation.typed(address, code), one_player(player)
    guest = Guest(invitation, player)
    play = _in_window if player == HUMAN else partial(join_with_bot, notify=note)
    play_over(guest, partial(play, guest), as_json)


def _in_window(guest: Guest) -> None:
    while not guest.session:
        if guest.failure:
            raise Refusal(guest.failure)
        guest.poll(0.2)
    from skirmish.ui.launch import open_battle

    open_battle(guest.session)
