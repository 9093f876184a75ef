from tests.routes import (
    ACCOUNTS_READ,
    ALL_GO_ON,
    ALL_REFUSED,
    EDITOR_WRITES,
    GMS_READ,
    GMS_WRITE,
    MEMBERS_READ,
    MEMBERS_WRITE,
    OPEN,
    PARTIES_READ,
    PARTIES_WRITE,
    STORES_NOTHING,
    SUBMITTER_WRITES,
    Write,
)
from tests.support.campaigns import edit, secret_link


def invited(world):
    return {"key": world.table.invite[1], "name": "Medic"}


def rescue_key(world):
    return {"key": secret_link(world.table.change_member("Pilot", "rescue"), "rescue-link")[1]}


def promoted(world):
    world.table.change_member("Pilot", "promote")


def removed(world):
    world.gm.post(f"{world.table.url}members/{world.ids['member_id']}/", {"do": "remove"})


def with_a_new_invite(world):
    return {"do": "remove", "replace_invite": world.gm.get(f"{world.table.url}members/").context["invite_version"]}


def waived(world):
    review = f"{world.table.url}reviews/{world.ids['submission_id']}/"
    world.gm.post(f"{review}waive/", {"mark": world.ids["mark"], "text": "Fine"})
    return {"undo": world.gm.get(review).context["flags"][0].waiver.pk}


def approved(world):
    world.table.decide(f"{world.table.url}reviews/{world.ids['submission_id']}/")
    return {"decision": "revoked"}


def taken_out(world):
    world.player.post(f"{world.table.url}droids/{world.droid}/take-out/")


def the_gms_own_droid(world):
    world.ids["droid_id"] = world.table.build(world.gm)
    return {"on_roster": "yes"}


def renamed(world):
    edit(world.player, world.droid, name="Ox")
    return {"base": 3}


def in_d20(world):
    world.ids["slug"] = "d20"


def shared_by_its_owner(world):
    """The fellow has put the player's droid in the campaign, so that its owner is offered it back."""
    taken_out(world)
    key = secret_link(world.player.get(f"/d/{world.droid}/"), "edit-link")[1]
    world.fellow.post(f"/d/{world.droid}/key/", {"key": key})
    world.fellow.post(f"{world.table.url}droids/{world.droid}/bring-in/")


ROUTES = [
    *[(name, None, OPEN) for name in ["campaigns", "campaign-badge", "join", "rescue"]],
    ("new-campaign", None, ACCOUNTS_READ),
    ("new-campaign", {"name": "Inner Run", "gm_name": "Referee", "system_slugs": ["d20"]}, ALL_GO_ON),
    ("droid-place", None, (204, 200, 204, 204, 204)),
    ("choose-campaign", None, EDITOR_WRITES),
    ("choose-campaign", {}, EDITOR_WRITES, Write(prepare=shared_by_its_owner)),
    ("submit-from-sheet", {"base": 2}, EDITOR_WRITES, Write(prepare=taken_out)),
    ("join", {"key": "guess", "name": "Gatecrasher"}, ALL_REFUSED, Write(by="stranger", prepare=invited)),
    ("rescue", {"key": "guess"}, ALL_REFUSED, Write(by="stranger", prepare=rescue_key)),
    *[
        (name, None, MEMBERS_READ)
        for name in ["campaign", "campaign-log", "campaign-settings", "members", "campaign-rules", "choose-droid"]
    ],
    ("rename-member", {"name": "Renamed"}, MEMBERS_WRITE),
    # From someone who has gone it may be a repeat, so they are sent on.
    ("leave", {}, (*MEMBERS_WRITE, 302, 302), Write(by="player")),
    ("campaign-settings", {"name": "Renamed", "system_slugs": ["ffg"]}, GMS_WRITE),
    ("replace-invite", {}, GMS_WRITE),
    ("change-member", {"do": "budget", "budget": 1}, GMS_WRITE, Write("budget")),
    ("change-member", {"do": "promote"}, GMS_WRITE, Write("promote")),
    ("change-member", {"do": "demote"}, GMS_WRITE, Write("demote", prepare=promoted)),
    ("change-member", {"do": "remove"}, GMS_WRITE, Write("remove"), Write("new invite", prepare=with_a_new_invite)),
    ("change-member", {"do": "step-down"}, (302, 302, 403, 404, 404), Write("step down", "player", promoted)),
    ("change-member", {"do": "readmit"}, GMS_WRITE, Write("readmit", prepare=removed)),
    ("change-member", {"do": "rescue"}, GMS_READ, Write("rescue")),
    ("campaign-rules", {"state": "{}"}, GMS_READ, STORES_NOTHING),
    ("save-campaign-rules", {"state": '{"limits": {"site_dice": true}}', "base": 0}, GMS_WRITE),
    ("paste-equipment", None, GMS_READ),
    ("paste-equipment", {"list": "Name\tPrice\nRope\t1", "store": ""}, GMS_WRITE, Write(prepare=in_d20)),
    ("queue", None, GMS_READ),
    ("entry", None, PARTIES_READ),
    ("bring-in", {}, (404, 302, 404, 404, 404), Write(prepare=taken_out)),
    ("take-out", {}, PARTIES_WRITE),
    ("set-on-roster", {"on_roster": "no"}, (403, 403, 403, 404, 404), Write(by="gm", prepare=the_gms_own_droid)),
    ("submit", {"base": 2}, SUBMITTER_WRITES, Write(prepare=renamed)),
    # Opening a review records that this GM has looked.
    ("review", None, PARTIES_READ, Write()),
    ("comment", {"text": "Hello"}, PARTIES_WRITE),
    ("waive", {"mark": "{mark}", "text": "Fine"}, GMS_WRITE, Write(), Write("undo", prepare=waived)),
    ("decide", {"decision": "approved", "text": "Welcome"}, GMS_WRITE, Write(), Write("take back", prepare=approved)),
    ("withdraw", {}, SUBMITTER_WRITES),
    ("spend-roll", None, GMS_READ),
    ("spend-roll", {}, GMS_WRITE),
]
