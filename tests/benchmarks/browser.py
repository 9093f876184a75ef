"""What a person waits for, in Chromium."""

import random
from itertools import islice

from playwright.sync_api import sync_playwright

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, kb, ms, percentile
from tests.support.browser import CHROMIUM, PHONE, launch, settle

CHANGES_A_PAGE = 10
MOST_CHANGES = 1000
TRANSFERRED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# Scrolls to a choice that has a price, and starts a clock at the next click. The clock stops in the first task after
# the frame that shows a new total. With no such choice in view, it opens the folds instead.
AIM = """(share) => {
    const total = document.getElementById("total-cost");
    const prices = [...document.querySelectorAll(".options :is(label, button:not([data-confirm])) .price")];
    const choices = prices.filter((price) => /^[+−][\\d,]+$/.test(price.textContent) && price.checkVisibility());
    if (!choices.length) return document.querySelectorAll(".options details").forEach((fold) => { fold.open = true; });
    const choice = choices[Math.floor(share * choices.length)].closest("label, button");
    choice.scrollIntoView({ block: "center" });
    const before = total.textContent;
    window.painted = new Promise((done) => addEventListener("click", ({ timeStamp }) => {
        const look = () => {
            const stop = () => done((performance.now() - timeStamp) / 1000);
            if (total.textContent !== before) scheduler.postTask(stop, { priority: "user-blocking" });
            else if (document.querySelector("[aria-busy]")) requestAnimationFrame(look);
            else done(null);
        };
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
    const { x, y, width, height } = choice.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
LATENCIES = {"on loopback": 0, "with 300 ms of latency": 300}


def browser(server, size):
    if CHROMIUM is None:
        yield Row("In Chromium", "", "not measured: no Chromium on PATH", False)
        return
    weights, waits = {}, {line: {} for line in LATENCIES}
    # Read before Playwright starts its event loop, inside which Django makes no query.
    examples = {slug: list(system.examples) for slug, system in SYSTEMS.items()}
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for slug in SYSTEMS:
            weights[slug] = max(_first_load(chromium, server, slug, example) for example in examples[slug])
            page = chromium.new_context(base_url=server.url, viewport=PHONE).new_page()
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            for line, latency in LATENCIES.items():
                conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
                network.send("Network.emulateNetworkConditions", conditions)
                taps = islice(_waits(page, slug, examples[slug]), size.requests // 7)
                waits[line][slug] = percentile(list(taps), 0.95)
            page.context.close()
    for line, seconds in waits.items():
        work = f"From a tap to the painted total, {line}"
        yield Row(work, "p95 under 20 ms", by_game(seconds, ms), max(seconds.values()) < 0.02)
    work = "A builder's first load, with its largest example"
    yield Row(work, "under 100 KB", by_game(weights, kb), max(weights.values()) < 100_000)


def _first_load(chromium, server, slug, example):
    with chromium.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.goto(f"/build/{slug}/?example={example}", wait_until="networkidle")
        return page.evaluate(TRANSFERRED)


def _waits(page, slug, examples):
    chance = random.Random(0)
    for number in range(MOST_CHANGES):
        if number % CHANGES_A_PAGE == 0:
            page.goto("/ping")
            page.evaluate("localStorage.clear()")
            page.goto(f"/build/{slug}/?example={examples[number // CHANGES_A_PAGE % len(examples)]}")
        point = page.evaluate(AIM, chance.random())
        # Longer than a double tap, and ending anywhere between two frames.
        page.wait_for_timeout(400 + chance.random() * 17)
        settle(page)
        if point is None:
            continue
        page.mouse.click(*point)
        # None where the change left the total alone, as a purchase in play does.
        if (seconds := page.evaluate("painted")) is not None:
            yield seconds
        settle(page)
