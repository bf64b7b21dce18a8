"""The kits that a player can change a figure's to: ready ones, with one other part, or random."""

from collections.abc import Collection, Sequence
from random import Random

from skirmish.miniatures import data
from skirmish.miniatures.fitting import Facts, on_its_base
from skirmish.miniatures.kit import Kit, kit_names, read_kit
from skirmish.miniatures.parts import parts_for

_REQUIRED = ("body", "head")


def ready_kits(facts: Facts, first: Collection[Kit] = ()) -> dict[str, Kit]:
    """The bundled kits by name, as a figure with those facts would have them."""
    kits = {name: on_its_base(read_kit(name), facts) for name in kit_names() if name != "plain"}
    # Without their stands, a few kits are the same as earlier ones.
    names = {kit: name for name, kit in reversed(kits.items())}
    in_order = sorted(kits, key=lambda name: kits[name] not in first)
    return {name: kits[name] for name in in_order if names[kits[name]] == name}


def with_each_part(kit: Kit, slot: str, facts: Facts) -> dict[str, Kit]:
    """The kit with each part that a figure with those facts can have in a slot. "" is none."""
    names = [*([] if slot in _REQUIRED else [""]), *parts_for(slot)]
    kits = {name: on_its_base(_with_part(kit, slot, name), facts) for name in names}
    return {name: each for name, each in kits.items() if getattr(each, slot) == name}


def random_kit(kit: Kit, others: Sequence[Kit], facts: Facts, random: Random) -> Kit:
    """A kit with new paints and, if it is a person's, with parts from some `others`.

    It keeps its mount and its stand, and any weapon that its numbers call for.
    """
    people = [each for each in others if "head" in each.slots]
    if people and "head" in kit.slots:
        groups = [("body", "head"), ("armor",), ("helmet",), ("back",)]
        if not (facts.shoots or facts.long_reach or kit.is_war_machine):
            groups.append(("right_hand", "left_hand"))
        alike = [each for each in people if _is_large(each) == _is_large(kit)] or people
        for slots in groups:
            other = random.choice(alike)
            kit = kit.changed({slot: getattr(other, slot) for slot in slots})
        kit = kit.without_color("skin")  # it goes with the new body
    paints = data.read("paints")
    choices = {name: paints[name]["others"] for name in paints if "others" in paints[name]}
    colors = {name: random.choice(each.split()) for name, each in choices.items()}
    return kit.changed({"colors": colors})


def _is_large(kit: Kit) -> bool:
    return kit.parts["body"].base > 1


def _with_part(kit: Kit, slot: str, name: str) -> Kit:
    changes = {slot: name}
    if name == getattr(kit, slot):
        return kit
    if slot in ("body", "mount") and not kit.is_war_machine:
        changes["stand"] = ""  # riders or monsters do not fit in the ranks of men on foot
    if slot == "body" and _usual_head(name) != _usual_head(kit.body):
        changes["head"] = _usual_head(name)
    return kit.changed(changes)


def _usual_head(body: str) -> str:
    """The head of the first bundled kit that has a body."""
    kits = map(read_kit, kit_names())
    return next((each.head for each in kits if each.body == body), Kit().head)
