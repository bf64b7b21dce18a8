"""What the screens of lessons and drills share: a banner, a menu without saves, and scores."""

from pygame import FRect, Vector2

from skirmish.coach.practice.drill import MAX_STARS
from skirmish.coach.practice.exercise import Exercise
from skirmish.coach.practice.scores import save_score
from skirmish.errors import Refusal
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BORDER, GOLD, PANEL, mix
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.sketches import ADVICE
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Menu
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

BANNER_HEIGHT = 104


def draw_banner(ui: Ui, box: FRect, title: str, text: str, buttons_width: float) -> FRect:
    """Draw a banner, and return the room for buttons at the right of its title."""
    ui.panel(box, mix(PANEL, ADVICE, 0.07), mix(PANEL, ADVICE, 0.6))
    column = Column(inset(box, 14, 7), 3)
    heading, buttons = across(column.take(28), None, buttons_width)
    ui.text(heading, title, 18, ADVICE, "bold")
    sizes = (each for each in (15, 14) if ui.height_of(text, column.width, each) <= column.rest.h)
    ui.paragraph(column.rest, text, next(sizes, 13))
    return buttons


def open_menu(screen: BattleScreen, start_again: Callback) -> None:
    items: list[tuple[str, Callback | None]] = [
        ("Play on", lambda: None),
        ("Start again", start_again),
        ("Rules", screen.open_rules),
        ("Keys", screen.open_keys),
        ("Settings", lambda: screen.app.push(SettingsDialog())),
        ("Leave", screen.app.pop),
    ]
    screen.app.push(Menu(screen.scenario.name, items))


def record_score(app: App, exercise: Exercise, score: int) -> bool:
    """Save a score, and return whether it is a new best."""
    try:
        return save_score(exercise.name, score)
    except Refusal as refusal:
        app.toast(f"This will not be remembered. {refusal}", "bad")
        return False


def draw_stars(ui: Ui, row: FRect, earned: int) -> None:
    """Draw stars at the left of a row, as tall as the row."""
    for number in range(MAX_STARS):
        center = Vector2(row.left + row.height * (0.5 + 1.1 * number), row.centery)
        radii = [row.height / 2 * (0.45 if tip % 2 else 1) for tip in range(10)]
        tips = [center + Vector2(0, -radius).rotate(36 * tip) for tip, radius in enumerate(radii)]
        color = GOLD if number < earned else BORDER
        shapes.polygon(ui.surface, color, [tip * ui.scale for tip in tips])
