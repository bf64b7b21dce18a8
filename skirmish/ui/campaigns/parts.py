"""What several campaign screens draw: stories, and the members of a warband."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import FRect

from skirmish.campaigns.campaign import Verdict
from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.progress import Member
from skirmish.miniatures import ArmyColors, side_colors
from skirmish.ui.art.palette import BAD, GOLD, GOOD, INK, IVORY, MUTED, PANEL, Color
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.layout import Column, centered, inset
from skirmish.ui.toolkit.ui import Align, Ui

T = TypeVar("T")

VERDICT_COLORS: dict[Verdict, Color] = {"won": GOOD, "lost": BAD, "drawn": MUTED}
CARD_WORDS = 42  # the height of a member's card below its portrait


def draw_story(
    ui: Ui,
    column: Column,
    story: str,
    size: float = 15,
    color: Color = IVORY,
    align: Align = "left",
) -> None:
    """Draw a text whose paragraphs are parted by empty lines."""
    for paragraph in filter(None, story.strip().split("\n\n")):
        ui.paragraph_in(column, paragraph, size, color, align, gap=size * 0.7)


def colors_of(run: Playthrough) -> ArmyColors:
    return side_colors((run.campaign.army.colors,))[0]


def in_grid(
    column: Column, items: Sequence[T], width: float, extra: float
) -> Iterator[tuple[FRect, T]]:
    """A cell for each item, in rows. A cell is about `width` wide, and `extra` taller than that."""
    count = max(1, round(column.width / (width + 8)))
    height = (column.width + 8) / count - 8 + extra
    return column.take_grid(items, count, height, 8, 8)


def draw_member_portrait(ui: Ui, rect: FRect, run: Playthrough, member: Member) -> None:
    """Draw a member's miniature, faded if it is dead or must miss the next battle."""
    draw_portrait(ui, rect, run.kind(member), colors_of(run))
    if member.status == "dead" or (member.status == "injured" and not run.result):
        ui.panel(centered(rect, *[min(rect.size)] * 2), PANEL, None, 6, alpha=140)


def draw_member_card(
    ui: Ui, cell: FRect, run: Playthrough, member: Member, note: str, color: Color = MUTED
) -> FRect:
    """Draw a member's portrait over its name and a note. Returns the portrait's rectangle."""
    column = Column(inset(cell, 5), 0)
    picture = column.take(column.width, 2)
    draw_member_portrait(ui, picture, run, member)
    name, (first, _, rest) = member.name, member.name.partition(" ")
    if rest and not note and ui.width_of(name, 13, "bold") > column.width:
        ui.text(column.take(21), first, 13, IVORY, "bold", "center")
        ui.text(column.take(17), rest, 13, IVORY, "bold", "center")
    else:
        ui.text(column.take(21), name, 13, IVORY, "bold", "center")
        ui.text(column.take(17), note, 12, color, align="center")
    return picture


def draw_badge(ui: Ui, portrait: FRect, words: str) -> None:
    """Draw a few characters in the top right corner of a portrait."""
    badge = FRect(0, 0, max(20, ui.width_of(words, 12, "bold") + 10), 20)
    badge.topright = portrait.right + 2, portrait.top - 2
    ui.panel(badge, GOLD, None, 10)
    ui.text(badge, words, 12, INK, "bold", "center")
