"""Spending experience on upgrades and loot on recruits, in a game that has prices (C4, C5)."""

from typing import NamedTuple

from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.campaigns.playthrough import Playthrough, upgraded
from skirmish.campaigns.progress import Member
from skirmish.errors import Refusal
from skirmish.storage.keys import fields_of
from skirmish.tabletop.figures import Profile
from skirmish.text import counted

# The upgrades that help any figure, which are all that `spend_all` buys.
_USUAL_UPGRADES = ("hit_bonus", "wounds", "save", "morale")


class Upgrade(NamedTuple):
    """The next step of one upgrade, for one member."""

    key: str
    title: str  # such as "Save 5+"
    description: str
    price: int


class Recruit(NamedTuple):
    kind: int  # its place among the campaign's `kinds`
    profile: Profile
    price: int


def upgrades_for(run: Playthrough, member: Member) -> list[Upgrade]:
    """Each next step that would do something for a member, whether or not it can pay."""
    game, profile, found = run.game, run.profile(member), []
    for key in upgrades_of(game).levels if member.status != "dead" else ():
        better = upgraded(game, profile, key)
        if better and key not in game.wasted(better):
            about = fields_of(type(profile))[key].metadata["description"]
            price = game.cost(better) - game.cost(profile)
            found.append(Upgrade(key, _title(better, key), about, price))
    return found


def upgrades_bought(run: Playthrough, member: Member) -> list[str]:
    """The title of the best step that a member has bought of each upgrade."""
    profile, known = run.profile(member), upgrades_of(run.game).levels
    return [_title(profile, key) for key in dict.fromkeys(member.upgrades) if key in known]


def _title(profile: Profile, key: str) -> str:
    about, value = fields_of(type(profile))[key].metadata, getattr(profile, key)
    return f"{about['title']} {'' if value is True else about['spelled'].format(value)}".strip()


def buy_upgrade(run: Playthrough, member_id: str, key: str) -> Playthrough:
    _check_no_battle(run)
    member = run.member(member_id)
    upgrade = next((each for each in upgrades_for(run, member) if each.key == key), None)
    if upgrade is None:
        raise Refusal(f"{member.name} cannot have that upgrade")
    if upgrade.price > member.experience:
        raise Refusal(f"{upgrade.title} costs {upgrade.price} experience")
    left = member.experience - upgrade.price
    return run.with_member(member, experience=left, upgrades=(*member.upgrades, key))


def can_take_back(member: Member) -> bool:
    """Whether a member has bought an upgrade since the last battle."""
    return len(member.upgrades) > member.final_upgrades


def take_back_upgrade(run: Playthrough, member_id: str) -> Playthrough:
    """Undo a member's latest purchase."""
    _check_no_battle(run)
    member = run.member(member_id)
    if not can_take_back(member):
        raise Refusal(f"{member.name} has bought nothing since the last battle")
    before = run.with_member(member, upgrades=member.upgrades[:-1])
    cost = run.game.cost
    price = cost(run.profile(member)) - cost(before.profile(before.member(member_id)))
    return before.with_member(member, experience=member.experience + price)


def recruits_for(run: Playthrough) -> list[Recruit]:
    """The kinds of figure that are for hire: the army's rank and file, and the campaign's own."""
    campaign = run.campaign
    if not run.game.prices:
        return []
    entries = campaign.army.entries
    kinds = [kind for kind, entry in enumerate(entries) if entry.count > 1]
    branches = (c.branch(v) for c in campaign.chapters for v in ("won", "lost", "drawn"))
    companions = {name for branch in branches for name in branch.joins}
    extra = range(len(entries), len(campaign.kinds))
    kinds = [*(kinds or range(len(entries)))]
    kinds += [kind for kind in extra if campaign.kinds[kind].name not in companions]
    return [Recruit(k, campaign.kinds[k], run.game.cost(campaign.kinds[k])) for k in kinds]


def hire(run: Playthrough, kind: int) -> Playthrough:
    _check_no_battle(run)
    recruit = next((each for each in recruits_for(run) if each.kind == kind), None)
    if recruit is None:
        raise Refusal("That figure is not for hire")
    if recruit.price > run.progress.loot:
        raise Refusal(f"{recruit.profile.name} costs {counted(recruit.price, 'point')} of loot")
    if not run.vacancies:
        raise Refusal("The warband can take no more figures")
    run = run.with_recruit(kind).changed(loot=run.progress.loot - recruit.price)
    return run.with_member(run.progress.members[-1], hired_for=recruit.price)


def dismiss(run: Playthrough, member_id: str) -> Playthrough:
    """Undo the hiring of a member that has not fought yet."""
    _check_no_battle(run)
    member = run.member(member_id)
    if not member.hired_for:
        raise Refusal(f"{member.name} is not a new recruit")
    others = tuple(each for each in run.progress.members if each is not member)
    return run.changed(members=others, loot=run.progress.loot + member.hired_for)


def can_spend(run: Playthrough) -> bool:
    """Whether `spend_all` would buy anything."""
    has_upgrade = any(_usual_upgrade(run, each) for each in run.living if each.experience)
    return has_upgrade or _usual_recruit(run) is not None


def spend_all(run: Playthrough) -> Playthrough:
    """Spend as the computer does: on the cheapest usual upgrades, and on the scarcest recruits."""
    _check_no_battle(run)
    run = spend_experience(run)
    while recruit := _usual_recruit(run):
        run = hire(run, recruit.kind)
    return run


def spend_experience(run: Playthrough) -> Playthrough:
    for member in run.living:
        while member.experience and (upgrade := _usual_upgrade(run, run.member(member.id))):
            run = buy_upgrade(run, member.id, upgrade.key)
    return run


def without_purchases(run: Playthrough) -> Playthrough:
    """The campaign as the last battle left it, before anything was bought or chosen."""
    run = run.changed(chosen=None)
    for member in run.living:
        while can_take_back(run.member(member.id)):
            run = take_back_upgrade(run, member.id)
        if member.hired_for:
            run = dismiss(run, member.id)
    return run


def _usual_upgrade(run: Playthrough, member: Member) -> Upgrade | None:
    """The usual upgrade that a member can pay for and has had least often, if there is one."""

    def order(upgrade: Upgrade) -> tuple[int, int]:
        times = member.upgrades.count(upgrade.key)
        return upgrade.price + times, _USUAL_UPGRADES.index(upgrade.key)

    usual = (each for each in upgrades_for(run, member) if each.key in _USUAL_UPGRADES)
    return min((each for each in usual if each.price <= member.experience), key=order, default=None)


def _usual_recruit(run: Playthrough) -> Recruit | None:
    """Of the recruits that the loot can pay for, the one whose kind makes up the least points."""
    if not run.vacancies:
        return None
    kinds = [each.kind for each in run.living]
    affordable = (each for each in recruits_for(run) if each.price <= run.progress.loot)
    return min(affordable, key=lambda each: kinds.count(each.kind) * each.price, default=None)


def _check_no_battle(run: Playthrough) -> None:
    if run.progress.chosen:
        raise Refusal("Finish the battle first")
    if run.result:
        raise Refusal("The campaign is over")
