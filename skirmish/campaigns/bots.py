"""Having bots play a whole campaign, with no window and no save."""

from collections.abc import Callable, Sequence

from skirmish.campaigns.aftermath import count_battle
from skirmish.campaigns.battles import scenario_for, seed_for
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.spending import spend_all
from skirmish.session.session import Session


def play_through(
    run: Playthrough, players: Sequence[str], notify: Callable[[str], object] = lambda text: None
) -> Playthrough:
    """Play to the end. `notify` gets any complaint about a bot's answers."""
    while choices := run.choices:
        choice = choices[int(run.random("choice").random() * len(choices))]
        run = spend_all(run).with_choice(choice)
        session = Session.begin(scenario_for(run, choice), players, seed_for(run), autosave=False)
        while session.prompt:
            session.play_bot()
        for notice in dict.fromkeys(session.take_notices()):
            notify(notice)
        run = count_battle(run, session.record)
    return run
