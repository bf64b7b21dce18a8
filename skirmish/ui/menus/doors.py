"""The ways from a menu to the table. The battle's own modules load only when one is taken."""

from functools import partial
from pathlib import Path

from skirmish.session.session import Session
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import HUMAN
from skirmish.ui.art import cache, fonts
from skirmish.ui.menus.plan import Plan, levels
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Confirm
from skirmish.ui.toolkit.screen import Screen


def play(app: App, plan: Plan) -> None:
    session = Session.begin(plan.scenario, plan.players, real_dice=plan.real_dice, once_played=True)
    sit_down(app, session)
    opponent = next((name for name in plan.players if name != HUMAN), HUMAN)
    if HUMAN in plan.players and opponent in levels(plan.game):
        app.change_settings(game=plan.game.name, opponent=opponent)


def try_out(app: App, plan: Plan) -> None:
    """Play from an editor, which is still there when the battle is left."""
    session = Session.begin(plan.scenario, plan.players, real_dice=plan.real_dice, autosave=False)
    session.saves_once_played = True
    app.push(_battle_screen(session))


def sit_down(app: App, session: Session, show_from: int | None = None) -> None:
    app.home(_battle_screen(session, show_from))


def _battle_screen(session: Session, show_from: int | None = None) -> Screen:
    from skirmish.ui.coach.hinted import HintedScreen

    # A battle would otherwise hold the menus' pictures and type to its end.
    cache.forget_all()
    fonts.close_faces()
    return HintedScreen(session, show_from=show_from)


def open_save(app: App, path: Path) -> None:
    resume(app, Session.open(path))


def resume(app: App, session: Session) -> None:
    """Offer first to show whatever has happened that this machine has not seen."""
    if session.unseen is None:
        sit_down(app, session)
        return
    text = f"{session.name} has moves that you have not seen on this computer."
    show, skip = partial(sit_down, app, session, session.unseen), partial(sit_down, app, session)
    app.push(
        Confirm("See what has happened?", text, "Show me", show, cancel="Skip", otherwise=skip)
    )


def replay(app: App, path: Path) -> None:
    save = read_save(path)
    watch_replay(app, save.record)
    if save.notice:
        app.toast(save.notice)


def watch_replay(app: App, record: Record) -> None:
    from skirmish.ui.battle.replay_screen import ReplayScreen

    app.push(ReplayScreen(record))


def review(app: App, record: Record) -> None:
    from skirmish.ui.coach.review_screen import ReviewScreen

    app.push(ReviewScreen(record))


def learn(app: App) -> None:
    from skirmish.ui.coach.school import SchoolScreen

    app.push(SchoolScreen())
