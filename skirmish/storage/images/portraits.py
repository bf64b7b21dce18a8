"""A figure's portrait, for the window, paper and web pages: its photo, or else its miniature."""

from collections.abc import Callable, Hashable, Iterable
from io import BytesIO
from typing import TypeVar

from PIL import Image, ImageDraw, ImageOps

from skirmish.geometry.picture import Picture
from skirmish.miniatures import ArmyColors
from skirmish.miniatures.portraits import portrait
from skirmish.tabletop.figures import Profile

T = TypeVar("T")

_BACKDROP = ((128, 134, 146), (54, 59, 72))  # its middle and its corners


def portrait_of(
    profile: Profile, colors: ArmyColors, size: int, *, small: bool = False
) -> Image.Image:
    """A square RGBA picture, `size` pixels across. A `small` one shows a person's bust."""
    if profile.picture:
        photo = image_of(profile.picture)
        return ImageOps.pad(photo.crop(photo.getbbox()), (size, size))
    kit = profile.miniature
    if not small:
        return portrait(kit, colors, size, base="square" if profile.facts.unit else "round")
    kit = kit if kit.is_war_machine else kit.leader
    return portrait(kit, colors, size, framing="bust" if kit.is_person_on_foot else "body")


def appearance_of(profile: Profile) -> Hashable:
    """A value that is equal for figures whose portraits and standees are the same."""
    return profile.picture or profile.miniature, profile.make_base(), profile.facts.unit


def draw_each(profiles: Iterable[Profile], draw: Callable[[Profile], T]) -> dict[Profile, T]:
    """What `draw` gives for each profile. It is called only once for those that look the same."""
    appearances = {each: appearance_of(each) for each in profiles}
    examples = {appearance: each for each, appearance in appearances.items()}
    drawn = {appearance: draw(each) for appearance, each in examples.items()}
    return {each: drawn[appearance] for each, appearance in appearances.items()}


def image_of(picture: Picture) -> Image.Image:
    """A player's picture in RGBA."""
    return Image.open(BytesIO(picture.content)).convert("RGBA")


def backdrop(size: int) -> Image.Image:
    """A square of grays against which both dark and light paints show."""
    shades = Image.radial_gradient("L").resize((size, size))
    return ImageOps.colorize(shades, *_BACKDROP).convert("RGBA")


def on_backdrop(picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(backdrop(picture.width), picture)


def rounded(picture: Image.Image, radius: float) -> Image.Image:
    """An opaque picture with its corners rounded off."""
    mask = Image.new("L", (3 * picture.width, 3 * picture.height))  # large, for smooth edges
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 3 * radius, 255)
    result = picture.copy()
    result.putalpha(mask.reduce(3))
    return result
