"""The version of a visitor's badge and of a campaign's pages, which each open tab asks about every few seconds."""

import re
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import COOKIE, owner_of

# In the META of a request for a page that updates by itself: the version that it is drawn at.
PAGE_VERSION = "droidforge.page_version"

# Each row is a text, a number and a time. It is SQL because the ORM takes many times longer to build this query than
# the database takes to run it. These rows are the owner's seats, and all that `badges.py` counts.
BADGE_SOURCES = """
WITH seats AS (
    SELECT id, campaign_id, is_gm, name, joined FROM campaigns_member WHERE owner_id = %(owner)s AND "left" IS NULL
)
SELECT 'seat ' || me.id || CAST(me.is_gm AS TEXT) || me.name || c.name || CAST(c.system_slugs AS TEXT), 0, me.joined
    FROM seats me JOIN campaigns_campaign c ON c.id = me.campaign_id
UNION ALL SELECT 'to review ' || s.id, NULL, NULL FROM seats me
    JOIN campaigns_submission s ON s.campaign_id = me.campaign_id JOIN sheets_droid d ON d.id = s.droid_id
    WHERE me.is_gm AND d.deleted IS NULL AND (s.status = 'pending' OR s.news_for_gms)
UNION ALL SELECT 'to answer ' || s.id, NULL, NULL FROM seats me
    JOIN campaigns_submission s ON s.member_id = me.id JOIN sheets_droid d ON d.id = s.droid_id
    WHERE d.deleted IS NULL AND (s.news_for_player OR s.status = 'changes-requested'
        AND EXISTS (SELECT 1 FROM campaigns_entry e WHERE e.droid_id = d.id AND e.member_id = me.id)
        AND NOT EXISTS (SELECT 1 FROM campaigns_submission n WHERE n.droid_id = d.id AND n.created > s.created))
UNION ALL SELECT 'to spend ' || r.id, NULL, NULL FROM seats me
    JOIN campaigns_member m ON m.campaign_id = me.campaign_id JOIN campaigns_roll r ON r.member_id = m.id
    JOIN campaigns_turn t ON t.roll_id = r.id JOIN sheets_droid d ON d.id = t.droid_id
    JOIN campaigns_entry e ON e.droid_id = d.id AND e.member_id = m.id
    WHERE me.is_gm AND r.spent_by_id IS NULL AND m."left" IS NULL AND d.deleted IS NULL
UNION ALL SELECT 'spent ' || r.id, NULL, NULL FROM seats me JOIN campaigns_roll r ON r.member_id = me.id
    WHERE r.news_for_player
"""
# What the roster, the queue and the reviews are drawn from. Settings, waivers and rolls are seen by their lines in the
# log. Only rows that this member may read count, or a change of version would tell of another's private business.
_MINE = "FROM seats me JOIN campaigns_member m ON m.campaign_id = me.campaign_id AND me.campaign_id = %(campaign)s"
_READABLE = "(me.is_gm OR m.id = me.id)"
PAGE_SOURCES = f"""
UNION ALL SELECT 'member ' || m.id || CAST(m.is_gm AS TEXT) || m.name, NULL, m."left" {_MINE}
UNION ALL SELECT 'rules ' || g.system_slug, g.version, NULL FROM seats me
    JOIN campaigns_gamerules g ON g.campaign_id = me.campaign_id WHERE me.campaign_id = %(campaign)s
UNION ALL SELECT 'log ' || COUNT(v.droid_id), COUNT(*), MAX(v.created) FROM seats me
    JOIN campaigns_event v ON v.campaign_id = me.campaign_id
    WHERE me.campaign_id = %(campaign)s AND (me.is_gm OR NOT v.for_gms OR v.reader_id = me.id)
UNION ALL SELECT 'droid ' || d.id || d.portrait_key || m.id || CAST(e.on_roster AS TEXT) || CAST(EXISTS (
        SELECT 1 FROM sheets_revision r JOIN campaigns_approval a ON a.revision_id = r.id
        WHERE r.droid_id = d.id AND r.number = d.newest
    ) AS TEXT), d.newest, NULL {_MINE}
    JOIN campaigns_entry e ON e.member_id = m.id JOIN sheets_droid d ON d.id = e.droid_id
    WHERE d.deleted IS NULL AND m."left" IS NULL AND ({_READABLE} OR e.on_roster)
UNION ALL SELECT 'submissions ' || s.status || COUNT(d.deleted), COUNT(*), MAX(COALESCE(s.closed, s.created)) {_MINE}
    JOIN campaigns_submission s ON s.member_id = m.id JOIN sheets_droid d ON d.id = s.droid_id
    WHERE {_READABLE} GROUP BY s.status
UNION ALL SELECT 'comments', COUNT(*), MAX(c.created) {_MINE}
    JOIN campaigns_submission s ON s.member_id = m.id JOIN campaigns_comment c ON c.submission_id = s.id
    WHERE {_READABLE}
UNION ALL SELECT 'crafters', COUNT(*), MAX(a.created) {_MINE}
    JOIN campaigns_crafterapproval a ON a.member_id = m.id WHERE {_READABLE}
UNION ALL SELECT 'garage ' || g.id || g.name
        || ' ' || (SELECT COUNT(*) FROM garages_garagedroid h WHERE h.garage_id = g.id)
        || ' ' || (SELECT COUNT(*) FROM garages_garagedroid h JOIN garages_refit f ON f.droid_id = h.droid_id
            WHERE h.garage_id = g.id),
    (SELECT COUNT(*) FROM garages_purseentry p WHERE p.garage_id = g.id), g.deleted {_MINE}
    JOIN garages_garage g ON g.member_id = m.id WHERE {_READABLE}
UNION ALL SELECT 'discord ' || w.fault, NULL, NULL FROM seats me
    JOIN notices_webhook w ON w.campaign_id = me.campaign_id
    WHERE me.campaign_id = %(campaign)s AND me.is_gm AND (w.stopped OR w.fault <> '' AND w.given_up > 0)
UNION ALL SELECT 'encounter ' || n.id || n.name, NULL, NULL FROM seats me
    JOIN encounters_encounter n ON n.campaign_id = me.campaign_id
    WHERE me.campaign_id = %(campaign)s AND n.shown AND NOT n.ended AND n.deleted IS NULL
"""


def version_for(request: HttpRequest, owner: Owner | None, campaign_id: str) -> str:
    """Return a text that changes whenever the owner's badge does, or their view of the campaign if one is named."""
    return _version(request, owner.pk, campaign_id) if owner else ""


def is_current(request: HttpRequest, seen: str, campaign_id: str) -> bool:
    """Say whether a version still holds, in one query. It names its owner, so no session or user is looked up."""
    match = re.fullmatch(r"([0-9]{1,18})\.[0-9a-f]+", seen)
    return match is not None and constant_time_compare(seen, _version(request, int(match[1]), campaign_id))


def _version(request: HttpRequest, owner_id: int, campaign_id: str) -> str:
    with connection.cursor() as cursor:
        sources = BADGE_SOURCES + (PAGE_SOURCES if campaign_id else "")
        cursor.execute(sources, {"owner": owner_id, "campaign": campaign_id})
        rows = sorted(map(repr, cursor.fetchall()))
    # Keyed, so that nobody can test guesses at the rows. With the cookies in it, it holds for no other browser.
    cookies = [request.COOKIES.get(name) for name in (settings.SESSION_COOKIE_NAME, COOKIE)]
    digest = salted_hmac("droidforge.campaigns.news", repr((owner_id, cookies, rows)), algorithm="sha256")
    return f"{owner_id}.{digest.hexdigest()[:20]}"


def updates_itself(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Have a view note its page's version before it reads anything, so that a change made meanwhile is news."""

    @wraps(view)
    def noting_version(request: HttpRequest, **ids: str) -> HttpResponse:
        request.META[PAGE_VERSION] = version_for(request, owner_of(request), ids.get("campaign_id", ""))
        return view(request, **ids)

    return noting_version


def page_context(request: HttpRequest) -> dict[str, object]:
    """Return the context that a page needs to update by itself."""
    context: dict[str, object] = {"page_version": request.META.get(PAGE_VERSION, "")}
    if "HX-Request" in request.headers:
        # An update shows no messages, so it must leave them for the page that they are meant for.
        context["messages"] = ()
    return context
