"""The camera's buttons, for a player who has no wheel or does not know the keys."""

from functools import partial

from pygame import FRect

from skirmish.ui.board.camera import Camera
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.ui import Ui


def draw_zoom_buttons(ui: Ui, row: FRect, camera: Camera) -> None:
    zoom, fitted = partial(camera.zoom_at, camera.viewport.center), camera.fitted
    out, into, frame = across(row, 32, 32, None, gap=5)
    button(ui, out, "–", None if fitted else partial(zoom, -2), tip="Zoom out")
    button(ui, into, "+", partial(zoom, 2), tip="Zoom in")
    button(ui, frame, "Fit", camera.fit, tip="Show the whole table (F)")
