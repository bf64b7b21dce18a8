"""What the panels say about a figure and an army."""

from skirmish.engine.display import ArmyStatus, Card
from skirmish.geometry.points import inches
from skirmish.rules.common.limits import limit_traits
from skirmish.rules.common.panels import applicable, army_status, touches_enemy
from skirmish.rules.fantasy.battle import DISMAYED, SHAKEN, FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.odds import to_hit
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.rules.fantasy.sight import is_deep
from skirmish.tabletop.figures import ATTACKED, MOVED, ROUTING
from skirmish.text import counted

MARKS = {
    MOVED: "Moved",
    ATTACKED: "Attacked",
    SHAKEN: "Must test morale",
    DISMAYED: "Tests morale at −1",
    ROUTING: "Routing",
}


def card(battle: FantasyBattle, figure: FantasyFigure) -> Card:
    profile = figure.profile
    wounds = f"{figure.wounds}/{figure.max_wounds}" if _is_hurt(figure) else str(figure.wounds)
    stats = (
        (f'{profile.move}"', "Fly" if profile.flight else "Move"),
        (f"{to_hit(profile.hit_bonus, 0).number}+", "Hit"),
        (f"{profile.save}+" if profile.save else "–", "Save"),
        (wounds, "Wounds"),
        (f"+{profile.morale}", "Morale"),
    )
    status = [counted(figure.cost, "point"), "wounded" if _is_hurt(figure) else "unhurt"]
    status.append(f"moved {inches(figure.spent)}" if MOVED in figure.marks else "has not moved")
    limits = limit_traits(battle, figure, profile.move, profile.range, flies=profile.flight)
    return Card(" · ".join(status), stats, limits + traits(profile), _situation(battle, figure))


def _is_hurt(figure: FantasyFigure) -> bool:
    return figure.wounds < figure.max_wounds


def traits(profile: FantasyProfile) -> tuple[str, ...]:
    texts = {
        f'Range {profile.range}"': profile.range,
        f"Shoots after a {profile.moving_fire} move": profile.moving_fire,
        f'Blast {profile.area}"': profile.area,
        f"Damage {profile.damage}": profile.damage > 1,
        f"Dodge {profile.dodge} (−{profile.dodge} to hit it)": profile.dodge,
        "Long reach": profile.long_reach,
        "Attacks on the move": profile.attack_on_the_move,
        "Regenerates": profile.regenerates,
        "Heals": profile.heals,
        "Skirmisher": profile.skirmisher,
    }
    return applicable(texts)


def _situation(battle: FantasyBattle, figure: FantasyFigure) -> str:
    if figure.id not in battle.figures:
        return "Off the table"
    terrain, at = battle.terrain, figure.at
    ground = {
        "deep in cover" if is_deep(terrain.cover, at, figure.radius) else "in cover": terrain.cover,
        "on slow ground": terrain.slow,
        "on high ground": terrain.high,
    }
    parts = [text for text, region in ground.items() if region.contains(at)]
    parts = parts + ["at a hedge"] * terrain.hedges.are_near(at) or ["in the open"]
    if touches_enemy(battle, figure):
        parts.append("engaged")
    parts += [MARKS[mark].lower() for mark in (ROUTING, SHAKEN, DISMAYED) if mark in figure.marks]
    return " · ".join(parts).capitalize()


def standing(battle: FantasyBattle, side: int) -> ArmyStatus:
    badge = "Initiative" if battle.notes.initiative == side else ""
    return army_status(battle, side, "point", badge, 0.5, "may break below half")
