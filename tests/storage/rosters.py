"""Small lists in the formats of other programs, with those formats' quirks."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

FLEET = """++ Picket - Star Elves (v3.5.2) [GF 585pts] [4 Units] ++

Pilot Lord [1] Q3+ D4+ | 95pts | Hero, Tough(3), 1x Sky Sled(Fast, Tough(3))
Knife (A2)
| Joined to:
Pickets [10] Q4+ D5+ | 200pts | 10x Scout
9x Needle Rifle (18", A1, AP(2)), Big Needle (24", A3, AP(2), Blast(3)), 10x Knife (A1)

2x Wardens [3] Q3+ D3+ | 130pts | 3x Calm, Tough(3)
3x Laser Fist (A2)

Mines [2] Q6+ D6+ | 30pts | Burst(1)"""


def forge_unit(name, size, cost, selection, **more):
    gun = {"name": "Rifle", "count": size, "range": 24, "attacks": 1}
    gun["specialRules"] = [{"name": "AP", "rating": 1}]
    unit = {"id": name.lower(), "name": name, "size": size, "cost": cost, "selectionId": selection}
    unit |= {"quality": 4, "defense": 3, "bases": {"round": "32", "square": "30"}}
    return unit | {"loadout": [gun], "joinToUnit": None, "notes": None} | more


def forge_json(**more):
    prices = [{"cost": 99, "unitId": "other"}, {"cost": 30, "unitId": "chief"}]
    sled = {
        "name": "Sled",
        "bases": {"round": "60x35"},
        "content": [{"name": "Tough", "rating": 3}],
    }
    units = [
        forge_unit(
            "Chief",
            1,
            45,
            "c",
            customName="Old Rust",
            joinToUnit="b",
            rules=[{"name": "Tough", "rating": 3}, {"name": "Calm"}],
            loadout=[sled],
            selectedUpgrades=[{"option": {"costs": prices}}],
        ),
        forge_unit("Droids", 5, 100, "a"),
        forge_unit("Droids", 5, 100, "b", joinToUnit="a"),
        forge_unit("Droids", 5, 100, "d"),
        forge_unit("Flier", 1, 60, "e", bases={"round": "none"}),
    ]
    head = {"name": "Tin Robots", "gameSystem": "gf", "listPoints": 435, "points": 12}
    rules = [
        {"name": "Calm", "description": "Never runs."},
        {"name": "Unused", "description": "No"},
    ]
    return json.dumps(head | {"units": units, "specialRules": rules} | more)


def profile(name, kind="Unit", **values):
    cells = [{"name": title, "$text": text} for title, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": cells}


def selection(name, kind, *within, number=1, points=0, profiles=(), **more):
    costs = [{"name": " PL", "value": 7}, {"name": " Points", "value": points}]
    head = {"name": name, "type": kind, "number": number, "costs": costs}
    return head | {"profiles": list(profiles), "selections": list(within)} | more


def numbers(name, wounds="1"):
    return [profile(name, M='6"', W=wounds, Save="4+")]


def weapon(name, number=1, points=0):
    profiles = [profile(name, "Ranged Weapon", Range='24"', S="4", Special="-")]
    return selection(name, "upgrade", number=number, points=points, profiles=profiles)


def roster(*selections, points=None):
    inner = {"name": "Wing", "catalogueName": "Star Navy", "selections": list(selections)}
    costs = [{"name": "CP", "value": 3}] + [{"name": "Point(s)", "value": points}] * bool(points)
    return {"name": "Patrol", "costs": costs, "forces": [{"name": "Army", "forces": [inner]}]}


PATROL = roster(
    selection("Doctrine", "upgrade", selection("Bold", "upgrade", points=5)),
    selection(
        "Bike Squad",
        "unit",
        *[
            selection(
                "Biker",
                "upgrade",
                weapon("Gun", points=2),
                points=20,
                profiles=numbers("Biker", "2"),
            )
        ]
        * 2,
        selection("Leader", "model", weapon("Gun", 2), points=25, profiles=numbers("Leader", "3")),
    ),
    selection(
        "Troopers",
        "unit",
        selection("Trooper", "model", weapon("Rifle"), selection("Piper", "upgrade")),
        selection("Trooper", "model", weapon("Rifle", 9), number=9),
        points=100,
        profiles=[*numbers("Troopers"), profile("Dig in", "Ability", Effect="**^^Cover^^** " * 9)],
    ),
    selection("Scout", "unit", points=40, profiles=numbers("Scout", "4")),
    selection(
        "Bunker",
        "unit",
        points=20,
        profiles=numbers("Bunker", "12"),
        categories=[{"name": "FACTION TERRAIN", "primary": True}],
    ),
    points=234,
)


def as_xml(tree):
    def fill(element, data):
        for key, value in data.items():
            if isinstance(value, list):
                group = SubElement(element, key)
                for each in value:
                    fill(SubElement(group, key.removesuffix("s")), each)
            elif key == "$text":
                element.text = value
            else:
                element.set(key, str(value))
        return element

    return tostring(
        fill(Element("roster", xmlns="urn:roster"), tree), "utf-8", xml_declaration=True
    )


def zipped(*contents):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for number, content in enumerate(contents):
            opened.writestr(f"list {number}.ros", content)
    return archive.getvalue()
