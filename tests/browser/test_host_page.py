from playwright.sync_api import expect

from tests.support.server import Server, droidforge, eventually


def test_open_leads_to_the_hosts_page_and_a_second_start_opens_it_again(page, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    with Server(tmp_path, "--open", "--workers", "2", BROWSER=str(browser)) as site:
        [link] = eventually(lambda: opened.exists() and opened.read_text().split())
        key, asked = link.partition("#")[2], []
        page.on("request", lambda request: asked.append(f"{request.url.partition('#')[0]} {request.headers}"))
        page.goto(link)
        expect(page.get_by_text(str(tmp_path / "droidforge.sqlite3"))).to_be_visible()
        assert page.url == f"{site.url}/host/"
        page.reload()
        page.get_by_role("button", name="Write a backup").click()
        expect(page.get_by_text("The backup is written")).to_be_visible()
        assert len(list(tmp_path.glob("backups/*.jsonl.gz"))) == 1

        again = droidforge(tmp_path, "serve", "--open", "--ask", "--port", str(site.port), BROWSER=str(browser))
        assert (again.returncode, b"already running" in again.stdout) == (0, True)
        eventually(lambda: opened.read_text().split() == [link, link])
        for seen in (page.inner_text("body"), site.log.read_text(), again.stdout.decode(), *asked):
            assert key not in seen
