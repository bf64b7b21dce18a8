"""How a screen opens another one that it may not import.

The battle, the coach and the editors open each other, and are slow to import. So this module knows
their classes only by name, and imports each when it is first needed.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.session import post
from skirmish.session.session import Session
from skirmish.storage.saves.reading import Save, reading_save
from skirmish.storage.saves.record import Record
from skirmish.tabletop.armies import Army
from skirmish.tabletop.seats import HUMAN
from skirmish.ui.art import cache
from skirmish.ui.common.plan import Plan, levels, remembered_game
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.progress import run_short_job, run_task
from skirmish.ui.toolkit.screen import Screen

if TYPE_CHECKING:
    from skirmish.campaigns.saves import SavedCampaign

_OPENING = "Opening the battle…"

_BATTLE = "skirmish.ui.battle.screen.BattleScreen"
_FREE_TABLE = "skirmish.ui.free.screen.FreeScreen"
_FREE_SETUP = "skirmish.ui.free.setup.FreeSetupScreen"
_CAMPAIGN = "skirmish.ui.campaigns.camp_screen.open_campaign"
_CAMPAIGNS = "skirmish.ui.campaigns.list_screen.CampaignsScreen"
_LINKED = "skirmish.ui.link.screens.linked_screen"
_HOST = "skirmish.ui.link.hosting.HostDialog"
_JOIN = "skirmish.ui.link.joining.JoinDialog"
_LINK_AGAIN = "skirmish.ui.link.resuming.offer_to_link_again"
_REPLAY = "skirmish.ui.battle.replay_screen.ReplayScreen"
_REVIEW = "skirmish.ui.coach.review_screen.ReviewScreen"
_QUICK_BATTLE = "skirmish.ui.menus.quick_battle.QuickBattleScreen"
_SCENARIOS = "skirmish.ui.menus.scenarios.ScenariosScreen"
_SETUP = "skirmish.ui.setup.screen.SetupScreen"
_LESSONS = "skirmish.ui.coach.exercise_list.ExerciseListScreen"
_LIBRARY = "skirmish.ui.editors.library.LibraryScreen"
_OPEN_DOCUMENT = "skirmish.ui.editors.library.import_document"
_ADD_SCENARIO = "skirmish.ui.editors.scenarios.document_type.add_scenario"
_DOCUMENT_TYPES = {
    "armies": "skirmish.ui.editors.army.document_type.ArmyDocumentType",
    "maps": "skirmish.ui.editors.maps.document_type.MapDocumentType",
    "prices": "skirmish.ui.editors.army.price_lists.PriceListDocumentType",
    "scenarios": "skirmish.ui.editors.scenarios.document_type.ScenarioDocumentType",
}


def play(app: App, plan: Plan) -> None:
    """Begin a battle, and remember its game and opponent for the next quick battle."""
    session = Session.begin(plan.scenario, plan.players, real_dice=plan.real_dice, once_played=True)
    show_battle(app, session)
    opponent = next((name for name in plan.players if name != HUMAN), HUMAN)
    if HUMAN in plan.players and opponent in levels(plan.game):
        app.change_settings(game=plan.game.name, opponent=opponent)


def new_free_table(app: App, army: Army | None = None, scenario: Scenario | None = None) -> None:
    """Set up a free table: a new one, or a scenario. An army goes to its first empty side."""

    def show(screen: Any) -> None:
        app.push(screen)
        if army:
            screen.add_army(army)

    run_short_job(app, "Reading the tables…", lambda: resolve_name(_FREE_SETUP)(scenario), show)


def try_out(app: App, plan: Plan) -> None:
    """Begin a battle over an editor, which is still there when the battle is left."""
    session = Session.begin(plan.scenario, plan.players, real_dice=plan.real_dice, autosave=False)
    session.saver.start_once_played()
    push_battle(app, session)


def push_battle(app: App, session: Session) -> None:
    """Show a battle over the present screen, to which leaving it returns."""
    app.push(_battle_screen(session))


def show_battle(app: App, session: Session, show_from: int | None = None) -> None:
    """Show a battle in place of every screen but the first."""
    app.home(_battle_screen(session, show_from))


def _battle_screen(session: Session, show_from: int | None = None) -> Screen:
    # The menus' pictures would otherwise stay in memory for the whole battle.
    cache.forget_all()
    other = _LINKED if session.is_linked else _FREE_TABLE if session.game.is_free else ""
    screen: Screen = (
        resolve_name(other)(session) if other else resolve_name(_BATTLE)(session, show_from)
    )
    return screen


def host(app: App, session: Session) -> None:
    """Offer to host a battle for a friend at another laptop."""
    app.push(resolve_name(_HOST)(session))


def join(app: App) -> None:
    app.push(resolve_name(_JOIN)())


def with_save(app: App, path: Path, then: Callable[[Save], object]) -> None:
    """Read a save and give it to `then`. A long one shows its progress, and can be stopped."""
    run_task(app, "Reading the battle", reading_save(path), then)


def open_save(app: App, path: Path) -> None:
    def go_on(save: Save) -> None:
        record = save.record
        if not record.outcome and any(seat.kind == "guest" for seat in record.settings.seats):
            resolve_name(_LINK_AGAIN)(app, save)
        else:
            resume_save(app, save)

    with_save(app, path, lambda save: ask_if_changed(app, save, partial(go_on, save)))


def ask_if_changed(app: App, save: Save, then: Callable[[], None]) -> None:
    """Call `then`, unless a friend by post has changed the battle and the player declines it."""

    def ask(warning: str) -> None:
        if warning:
            app.push(ConfirmDialog("The battle was changed", warning, "Open it", then))
        else:
            then()

    run_short_job(app, _OPENING, partial(post.warning_about, save), ask)


def resume_save(app: App, save: Save, players: Sequence[str] | None = None) -> None:
    """Store a save and go on with its battle. Call `ask_if_changed` first."""
    run_short_job(app, _OPENING, partial(Session.from_save, save, players), partial(resume, app))


def resume(app: App, session: Session) -> None:
    """Go on with a battle. If it has moves that were made elsewhere, offer to show them first."""
    skip = partial(show_battle, app, session)
    if session.unseen is None or session.game.is_free:
        skip()
        return
    title, show = "See what has happened?", partial(show_battle, app, session, session.unseen)
    text = f"{session.name} has moves that you have not seen on this computer."
    app.push(ConfirmDialog(title, text, "Show me", show, cancel="Skip", otherwise=skip))


def replay(app: App, save: Save) -> None:
    watch_replay(app, save.record)
    if save.notice:
        app.toast(save.notice)


def watch_replay(app: App, record: Record) -> None:
    app.push(resolve_name(_REPLAY)(record))


def review(app: App, record: Record) -> None:
    app.push(resolve_name(_REVIEW)(record))


def quick_battle(app: App) -> None:
    app.push(resolve_name(_QUICK_BATTLE)())


def list_scenarios(app: App) -> None:
    app.push(resolve_name(_SCENARIOS)())


def set_up(app: App, plan: Plan) -> None:
    """Show the screen on which a battle's armies, map and players are chosen."""
    app.push(resolve_name(_SETUP)(plan))


def list_campaigns(app: App) -> None:
    run_short_job(app, "Reading the campaigns…", partial(campaigns_screen, app), app.push)


def campaigns_screen(app: App, path: Path | None = None) -> Screen:
    """The list of campaigns, with the one at `path` picked if that is given."""
    screen: Screen = resolve_name(_CAMPAIGNS)(app.settings.opponent, path)
    return screen


def open_campaign(app: App, saved: "SavedCampaign", record: Record | None = None) -> None:
    """Show a campaign, after counting its battle if that is over."""
    resolve_name(_CAMPAIGN)(app, saved, record)


def learn(app: App) -> None:
    app.push(resolve_name(_LESSONS)())


def open_library(app: App, kind: str, game: Game | None = None) -> None:
    """Show the player's armies, maps or scenarios."""
    app.push(resolve_name(_LIBRARY)(_document_type(app, kind), game))


def open_document(app: App, kind: str, path: Path) -> None:
    """Open an army, a map or a price list from any folder in its editor."""
    game = remembered_game(app.settings)
    resolve_name(_OPEN_DOCUMENT)(_document_type(app, kind), path, game)


def new_scenario(app: App, game: Game) -> None:
    scenarios = _document_type(app, "scenarios")
    scenarios.edit_new(scenarios.blank(game))


def edit_scenario(app: App, path: Path) -> None:
    _document_type(app, "scenarios").edit_file(path)


def add_scenario(app: App, path: Path) -> Path:
    """Copy a scenario to the player's own, unless they have it. Returns the path of theirs."""
    return Path(resolve_name(_ADD_SCENARIO)(app, path))


def _document_type(app: App, kind: str) -> Any:
    return resolve_name(_DOCUMENT_TYPES[kind])(app)
