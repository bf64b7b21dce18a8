"""What the screens of lessons, drills and puzzles share: a banner, a short menu, and scores."""

from pygame import FRect, Vector2

from skirmish.coach.practice.drill import MAX_STARS, stars
from skirmish.coach.practice.scores import best_scores, save_score
from skirmish.errors import Refusal
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BORDER, GOLD, MUTED
from skirmish.ui.battle.hints import draw_advice_panel
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.sketches import ADVICE
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Menu
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui


def draw_banner(ui: Ui, side: Column, title: str, text: str) -> FRect:
    """Draw a banner at the top of a column, and return the room for a row of buttons in it."""
    width = side.width - 28
    heading, words = ui.height_of(title, width, 18), ui.height_of(text, width, 15)
    box = side.take(heading + words + 66)
    draw_advice_panel(ui, box)
    column = Column(inset(box, 14, 10), 5)
    ui.paragraph(column.take(heading), title, 18, ADVICE)
    buttons = column.take_last(30)
    ui.paragraph(column.rest, text, 15)
    return buttons


def draw_task(
    ui: Ui, side: Column, title: str, text: str, again: Callback, leave: Callback
) -> None:
    """Draw the banner of a drill or a puzzle, with the buttons to start again and to leave."""
    left, right = across(draw_banner(ui, side, title, text), None, None, gap=6)
    button(ui, left, "Start again", again)
    button(ui, right, "Leave", leave)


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


def record_score(app: App, name: str, score: int) -> bool:
    """Save a score, and return whether it is a new best."""
    try:
        return save_score(name, score)
    except Refusal as refusal:
        app.toast(f"This will not be remembered. {refusal}", "bad")
        return False


def save_and_compare(app: App, name: str, score: int, *, helped: bool) -> str:
    """Save a score that was made without help, and say how it compares with the best."""
    if helped:
        return "Played with help, so not kept"
    before = best_scores().get(name)
    if record_score(app, name, score):
        return "" if before is None else f"A new best; it was {signed(before)}"
    return "" if before is None else f"Your best is {signed(before)}"


def signed(score: int) -> str:
    return str(score).replace("-", "−")


def draw_score(ui: Ui, box: FRect, score: int, verdict: str, note: str) -> None:
    """Draw a score in large figures, with its stars, a verdict and a note."""
    number, rest = across(box, 130, None, gap=16)
    ui.text(number, signed(score), 56, GOLD, "bold", "center")
    column = Column(inset(rest, 0, 4), 6)
    row = column.take(30)
    draw_stars(ui, row, stars(score))
    ui.text(row, note, 13, MUTED, align="right")
    ui.text(column.take(26), verdict, 17, style="bold")


def draw_stars(ui: Ui, row: FRect, earned: int) -> None:
    """Draw stars at the left of a row, as tall as the row."""
    for number in range(MAX_STARS):
        center = Vector2(row.left + row.height * (0.5 + 1.1 * number), row.centery)
        radii = [row.height / 2 * (0.45 if tip % 2 else 1) for tip in range(10)]
        tips = [center + Vector2(0, -radius).rotate(36 * tip) for tip, radius in enumerate(radii)]
        color = GOLD if number < earned else BORDER
        shapes.polygon(ui.surface, color, [tip * ui.scale for tip in tips])
