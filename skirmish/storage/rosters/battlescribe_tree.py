"""The tree of a BattleScribe or New Recruit roster, which is the same in XML and in JSON."""

import re
from collections.abc import Iterator
from typing import Annotated, Any
from xml.etree.ElementTree import Element

from pydantic import AfterValidator, Field

from skirmish.storage.rosters.roster import ImportedModel

_LISTS = ("forces", "selections", "profiles", "characteristics", "costs", "rules", "categories")
_EMPHASIS = re.compile(r"\*\*|\^\^")

Text = Annotated[str, AfterValidator(lambda text: " ".join(_EMPHASIS.sub("", text).split()))]


class Cost(ImportedModel):
    name: Text = ""
    value: float = 0


class Characteristic(ImportedModel):
    name: Text = ""
    text: Text = Field("", alias="$text")
    value: Text = ""  # where old versions have the text


class Profile(ImportedModel):
    """The numbers of a model, a weapon or an ability."""

    name: Text = ""
    type_name: Text = ""
    profile_type_name: Text = ""  # where old versions have the type
    characteristics: tuple[Characteristic, ...] = ()

    @property
    def type(self) -> str:
        return self.type_name or self.profile_type_name

    @property
    def values(self) -> dict[str, str]:
        return {c.name: c.text or c.value for c in self.characteristics if c.text or c.value}


class Rule(ImportedModel):
    name: Text = ""
    description: Text = ""


class Category(ImportedModel):
    name: Text = ""
    primary: bool = False


class Selection(ImportedModel):
    """A unit, a model or an upgrade. Its number and its costs are totals."""

    name: Text = ""
    custom_name: Text = ""
    custom_notes: Text = ""
    number: Annotated[int, Field(ge=0)] = 1
    type: str = ""
    costs: tuple[Cost, ...] = ()
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    categories: tuple[Category, ...] = ()
    selections: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        """This selection, and all those within it."""
        yield self
        for each in self.selections:
            yield from each.walk()


class Force(ImportedModel):
    name: Text = ""
    catalogue_name: Text = ""
    costs: tuple[Cost, ...] = ()
    selections: tuple[Selection, ...] = ()
    forces: tuple["Force", ...] = ()

    def walk(self) -> Iterator["Force"]:
        """This force, and all those within it."""
        yield self
        for each in self.forces:
            yield from each.walk()


def as_json(element: Element) -> dict[str, Any]:
    """An element of a roster's XML as New Recruit's JSON has it."""
    data: dict[str, Any] = {**element.attrib, "$text": element.text or ""}
    for child in element:
        data[child.tag] = list(map(as_json, child)) if child.tag in _LISTS else child.text or ""
    return data
