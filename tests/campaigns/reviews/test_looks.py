from tests.support.forms import Tab, text_of


def test_new_looks_keep_an_approval(table, player, droid, review, stranger):
    table.decide(review)
    tab = Tab(player, f"/d/{droid}/edit/")
    tab.press("Surprise me")
    tab.save()
    assert "Approved by Referee" in text_of(stranger.get(f"/d/{droid}/r/3/"))
