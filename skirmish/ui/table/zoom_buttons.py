"""The camera's buttons, in a corner of the table, for those with no wheel or keys to hand."""

from functools import partial

from skirmish.ui.art.palette import BACKGROUND, IVORY
from skirmish.ui.table.camera import Camera
from skirmish.ui.widgets.controls import Action, Control
from skirmish.ui.widgets.layout import across
from skirmish.ui.widgets.ui import Ui


def draw_zoom_buttons(ui: Ui, camera: Camera, close_in: Action | None = None) -> None:
    zoom = partial(camera.zoom_at, camera.viewport.center)
    whole = ("Fit", camera.fit, "Show the whole table (F)")
    near = ("Close in", close_in, "Fill the view with the figures (Z)")
    buttons = [
        ("−", partial(zoom, -2), "Zoom out (−)"),
        ("+", partial(zoom, 2), "Zoom in (+)"),
        near if close_in and camera.zoom == 1 else whole,
    ]
    corner = ui.units(camera.viewport).topright
    places = across((corner[0] - 128, corner[1] + 12, 116, 24), 24, 24, 62, gap=3)
    for place, (label, action, tip) in zip(places, buttons, strict=True):
        touch = ui.add(Control(label, ui.px(place), action, tip=tip, focusable=False))
        ui.panel(place, BACKGROUND, None, 6, 235 if touch.pointed else 130)
        ui.text(place, label, 12 if len(label) > 1 else 15, IVORY, align="center")
