"""Filling in the templates of web pages. A page needs no other file and runs no script."""

import base64
from io import BytesIO

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Profile
from skirmish.text import percent, title_of_key

_PORTRAIT_PIXELS = 176


def render(template: str, **values: object) -> str:
    """Fill in a file of `templates/`. Every value is escaped, so players' text stays text."""
    import jinja2  # slow to load, and needed only when a page is written

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("skirmish.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": percent, "title_of_key": title_of_key}
    return environment.get_template(template).render(values)


def data_url(picture: bytes) -> str:
    """A PNG or JPEG picture as a URL that holds it."""
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def portrait_url(profile: Profile, colors: ArmyColors) -> str:
    from skirmish.storage.images.portraits import portrait_of  # slow to load

    portrait_of(profile, colors, _PORTRAIT_PIXELS).save(png := BytesIO(), "PNG")
    return data_url(png.getvalue())
