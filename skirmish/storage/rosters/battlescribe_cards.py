"""What the profiles of a BattleScribe selection describe, and the card that they make."""

from collections import Counter
from collections.abc import Sequence

from skirmish.storage.rosters.battlescribe_tree import Profile, Selection
from skirmish.storage.rosters.roster import KEYWORDS, RULES, WEAPONS, described, times
from skirmish.storage.spreadsheets.words import FREE_WORDS, free_key, words_in

_LONGEST_VALUE = 40  # characters; a longer text is a description, which needs no title


def is_weapon(profile: Profile) -> bool:
    return not FREE_WORDS["weapon_types"].isdisjoint(words_in(profile.type))


def describes_model(profile: Profile) -> bool:
    """Whether a profile has a model's numbers. Each game has its own names for the types."""
    if is_weapon(profile) or not profile.values:
        return False
    keys = {free_key(title) for title in profile.values}
    return profile.type.lower() in FREE_WORDS["model_types"] or keys >= {"move", "wounds"}


def card(
    own: Profile | None, parts: Sequence[Selection], shared: Sequence[Selection], count: int
) -> tuple[dict[str, str], str]:
    """The values and the notes of `count` models with that profile.

    `parts` are the models' own selections, and `shared` those of their whole unit.
    """
    weapons: Counter[str] = Counter()
    others: dict[str, str] = {}  # the profiles of mounts and the like
    rules: dict[str, str] = {}
    for part, is_own in [(each, True) for each in parts] + [(each, False) for each in shared]:
        for profile in part.profiles:
            if is_weapon(profile):
                text = f"{profile.name} ({_numbers(profile)})"
                weapons[text] += max(1, part.number // max(1, count)) if is_own else 1
            elif not describes_model(profile):
                rules[profile.name] = _numbers(profile)
            elif profile is not own and (is_own or part.type == "upgrade"):
                others[profile.name] = _numbers(profile)
        rules |= {rule.name: rule.description for rule in part.rules}
        if part.type == "upgrade" and not (part.profiles or part.rules or part.selections):
            rules.setdefault(part.name, "")
    everything = (*parts, *shared)
    keywords = dict.fromkeys(each.name for part in everything for each in part.categories)
    lists = {
        WEAPONS: "\n".join(times(number, text) for text, number in weapons.items()),
        RULES: ", ".join(rules),
        KEYWORDS: ", ".join(keywords),
    }
    stats = own.values if own else {}
    stats |= {title: "\n".join(filter(None, (stats.get(title), lists[title]))) for title in lists}
    notes = [*(part.custom_notes for part in everything), described(others), described(rules)]
    return stats, "\n".join(filter(None, notes))


def _numbers(profile: Profile) -> str:
    """A profile's values in a line, such as `Range 12", S 4`."""
    values = {title: text for title, text in profile.values.items() if text != "-"}
    if any(len(text) > _LONGEST_VALUE for text in values.values()) and not is_weapon(profile):
        return " ".join(text.rstrip(".") + "." for text in values.values())
    return ", ".join(f"{title} {text}" for title, text in values.items())
