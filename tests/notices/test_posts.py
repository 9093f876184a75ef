"""What reaches the channel and the mail, and what never does."""

import pytest

from droidforge.account_data.deletion import erase_droids
from droidforge.campaigns.models import Submission
from droidforge.encounters.roll_posts import post_rolls
from droidforge.notices.models import Notice
from droidforge.play.models import Event
from droidforge.sheets.models import Droid
from tests.support.campaigns import PASSWORD, edit, sign_up
from tests.support.encounters import new_encounter
from tests.support.notices import connect, send_all
from tests.support.portraits import RED, colour_at, is_near, upload

OVER_BUDGET = {"hero_levels": 1}


def test_a_submission_and_its_approval_are_posted_with_the_picture(table, player, droid, discord):
    review = table.submit(player, droid, "A private note")
    table.decide(review, text="A private comment")
    send_all()
    assert [post.picture for post in discord.posts] == [None, player.get(f"/d/{droid}/picture.png").content]
    assert [post.message["allowed_mentions"] for post in discord.posts] == [{"parse": []}] * 2
    assert discord.take() == [
        f"**Mule**, by **Pilot**, waits for a review.\n<http://testserver{review}>",
        f"**Mule**, by **Pilot**, is approved.\n<http://testserver{table.url}>",
    ]


def test_an_approval_is_posted_with_an_uploaded_portrait(table, player, droid, discord):
    upload(player, droid)
    table.decide(table.submit(player, droid))
    send_all()
    assert is_near(colour_at(discord.posts[-1].picture), RED)


@pytest.mark.parametrize("decision", ["rejected", "changes-requested", "approved", None])
def test_every_answer_has_the_same_words(table, player, droid, discord, decision):
    connect(table, "", ["answers"])
    review = table.submit(player, droid)
    if decision:
        table.decide(review, decision, "Private")
    else:
        for text in ("Private", "Also private"):
            table.gm.post(f"{review}comment/", {"text": text})
    assert discord.take() == [f"The GM has an answer for **Pilot** about **Mule**.\n<http://testserver{review}>"]


def test_a_withdrawal_and_a_droid_off_the_roster_are_not_posted(table, player, droid, discord):
    review = table.submit(player, droid)
    discord.take()
    player.post(f"{review}withdraw/")
    table.decide(table.submit(table.gm, table.build(table.gm, name="Villain")))
    assert sorted(Submission.objects.values_list("status", flat=True)) == ["approved", "withdrawn"]
    assert discord.take() == []


@pytest.mark.parametrize("then", ["hidden", "taken out", "deleted", "unticked", "taken back"])
def test_a_post_that_waits_is_dropped_once_it_is_private_or_untrue(table, discord, then):
    connect(table, "", ["approvals"])
    droid = table.build(table.gm, name="Villain")
    table.gm.post(f"{table.url}droids/{droid}/roster/", {"on_roster": "yes"})
    review = table.submit(table.gm, droid)
    table.decide(review)
    assert Notice.objects.count() == 1
    {
        "hidden": lambda: table.gm.post(f"{table.url}droids/{droid}/roster/", {"on_roster": "no"}),
        "taken out": lambda: table.gm.post(f"{table.url}droids/{droid}/take-out/"),
        "deleted": lambda: table.gm.post(f"/d/{droid}/delete/"),
        "unticked": lambda: connect(table, "", ["rolls"]),
        "taken back": lambda: table.decide(review, "revoked"),
    }[then]()
    assert discord.take() == []


def test_a_name_stays_text(table, player, discord):
    table.submit(player, table.build(player, name="@everyone [a](b) <@1>"))
    assert discord.take()[0].startswith("**@\u200beveryone \\[a\\](b) \\<@\u200b1\\>**, by")


@pytest.mark.parametrize("whole_account", [True, False])
def test_erasing_takes_unsent_notices_too(table, player, droid, discord, settings, whole_account):
    settings.MAIL_CONFIGURED = True
    table.decide(table.submit(sign_up(player, "pilot", "pilot@example.com"), droid))
    assert Notice.objects.count() == 4
    player.post("/accounts/delete/", {"password": PASSWORD}) if whole_account else erase_droids(Droid.objects.all())
    assert Notice.objects.count() == 0


def test_a_removed_member_gets_no_waiting_mail(table, player, droid, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    table.decide(table.submit(sign_up(player, "pilot", "pilot@example.com"), droid))
    table.change_member("Pilot", "remove")
    send_all()
    assert [letter.to for letter in mailoutbox] == [["referee@example.com"]]


@pytest.mark.parametrize("then", ["waits", "is taken back", "is taken out"])
def test_an_automatic_submission_is_told_while_it_waits(table, player, droid, discord, settings, mailoutbox, then):
    table.decide(table.submit(player, droid))
    discord.take()
    settings.MAIL_CONFIGURED = True
    edit(player, droid, OVER_BUDGET)
    assert Submission.objects.get(status="pending").automatic
    if then == "is taken back":
        edit(player, droid, {"hero_levels": 0})
    elif then == "is taken out":
        player.post(f"{table.url}droids/{droid}/take-out/")
    told = then == "waits"
    assert discord.take() == ["**Mule**, by **Pilot**, waits for a review."] * told
    assert [each.subject for each in mailoutbox] == [
        "DroidForge: Pilot made a change that needs a review to Mule"
    ] * told


@pytest.fixture
def board(table, droid):
    board = new_encounter(table.gm, campaign=table.id)
    board.add_droids({droid: 1}, themselves="yes", sight="figures")
    board.tap("show", on="true")
    return board


def roll_from_the_play_page(player, droid, id="roll"):
    reply = player.post(f"/d/{droid}/play/events/", {"id": id, "action": "initiative", "faces": "14"})
    assert reply.status_code < 400


def test_a_roll_is_posted_once(player, droid, board, discord):
    for _ in range(2):
        roll_from_the_play_page(player, droid)
    [text] = discord.take()
    assert text.startswith("**Mule**: Initiative\n> Initiative: **")
    assert "(14" in text
    assert "real dice" in text


def test_undoing_and_redoing_a_roll_are_posted_but_not_undoing_a_hit(player, droid, board, discord):
    roll_from_the_play_page(player, droid)
    discord.take()
    for event in (
        {"id": "undone", "action": "undo", "event": "roll"},
        {"id": "redone", "action": "undo", "event": "undone"},
        {"id": "hit", "action": "damage", "amount": "1"},
        {"id": "unhit", "action": "undo", "event": "hit"},
    ):
        assert player.post(f"/d/{droid}/play/events/", event).status_code < 400
    assert discord.take() == ["**Mule**: Undone: Initiative", "**Mule**: Redone: Initiative"]


@pytest.mark.parametrize("hiding", ["encounter", "name", "hidden"])
def test_hiding_drops_the_rolls_that_wait(table, player, droid, board, discord, hiding):
    board.add_droids({table.build(table.gm, name="Guard"): 1}, sight="figures")
    board.tap("roll_for_the_rest")
    table.submit(player, droid)
    assert Notice.objects.count() == 2
    board.tap("show", on="false") if hiding == "encounter" else board.tap("set_sight", "Guard", sight=hiding)
    assert ["waits for a review" in text for text in discord.take()] == [True]


def test_what_a_roll_tells_only_gms_is_not_posted(player, droid, board, discord):
    roll_from_the_play_page(player, droid)
    discord.take()
    data = Event.objects.get(key="roll").data | {"words": ["For all."], "secret": ["For GMs."]}
    event = Event(unit_id=droid, data=data)
    event.is_new = True
    post_rolls([event])
    [text] = discord.take()
    assert ("For all." in text, "For GMs." in text) == (True, False)


def test_a_roll_for_many_is_one_post_of_those_that_players_can_read(table, board, discord):
    for name, sight in (("Guard", "figures"), ("Stranger", "name"), ("Sniper", "hidden")):
        board.add_droids({table.build(table.gm, name=name): 1}, sight=sight)
    board.tap("roll_for_the_rest")
    [text] = discord.take()
    assert [name for name in ("Mule", "Guard", "Stranger", "Sniper") if name in text] == ["Mule", "Guard"]


@pytest.mark.parametrize("reason", ["not shown", "ended", "removed", "left the campaign", "not chosen"])
def test_a_roll_that_players_could_not_follow_is_not_posted(table, player, droid, board, discord, reason):
    {
        "not shown": lambda: board.tap("show", on="false"),
        "ended": lambda: board.tap("end"),
        "removed": lambda: board.tap("remove", "Mule"),
        "left the campaign": lambda: player.post(f"{table.url}droids/{droid}/take-out/"),
        "not chosen": lambda: connect(table, "", ["answers"]),
    }[reason]()
    roll_from_the_play_page(player, droid)
    assert discord.take() == []
