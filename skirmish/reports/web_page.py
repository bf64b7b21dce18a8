"""Filling in the templates of web pages. A page needs no other file and runs no script."""

from skirmish.text import percent, title_of_key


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
