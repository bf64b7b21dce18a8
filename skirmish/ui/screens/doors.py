"""The ways from a menu to the table. The battle's own modules load only when one is taken."""

from functools import partial
from pathlib import Path

from skirmish.files.saves.reading import read_save
from skirmish.files.saves.record import Record
from skirmish.games import HUMAN
from skirmish.play.sitting import Sitting
from skirmish.ui.app import App
from skirmish.ui.art import cache, fonts
from skirmish.ui.screen import Screen
from skirmish.ui.screens.plan import Plan, levels
from skirmish.ui.widgets.dialogs import Confirm


def play(app: App, plan: Plan) -> None:
    sitting = Sitting.begin(plan.scenario, plan.players, real_dice=plan.real_dice, once_played=True)
    sit_down(app, sitting)
    opponent = next((name for name in plan.players if name != HUMAN), HUMAN)
    if HUMAN in plan.players and opponent in levels(plan.game):
        app.change_settings(game=plan.game.name, opponent=opponent)


def try_out(app: App, plan: Plan) -> None:
    """Play from an editor, which is still there when the battle is left."""
    sitting = Sitting.begin(plan.scenario, plan.players, real_dice=plan.real_dice, autosave=False)
    sitting.saves_once_played = True
    app.push(_battle_screen(sitting))


def sit_down(app: App, sitting: Sitting, show_from: int | None = None) -> None:
    app.home(_battle_screen(sitting, show_from))


def _battle_screen(sitting: Sitting, show_from: int | None = None) -> Screen:
    from skirmish.ui.coach.hinted import HintedScreen

    # A battle would otherwise hold the menus' pictures and type to its end.
    cache.forget_all()
    fonts.close_faces()
    return HintedScreen(sitting, show_from=show_from)


def open_save(app: App, path: Path) -> None:
    resume(app, Sitting.open(path))


def resume(app: App, sitting: Sitting) -> None:
    """Offer first to show whatever has happened that this machine has not seen."""
    if sitting.unseen is None:
        sit_down(app, sitting)
        return
    text = f"{sitting.name} has moves that you have not seen on this computer."
    show, skip = partial(sit_down, app, sitting, sitting.unseen), partial(sit_down, app, sitting)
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
