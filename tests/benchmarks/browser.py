"""What a person waits for, in Chromium."""

import random
from itertools import islice

from playwright.sync_api import sync_playwright

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, by_game, kb, ms, percentile
from tests.support.browser import CHROMIUM, DESKTOP, launch, settle

CHANGES_A_PAGE = 10
MOST_CHANGES = 1000
TRANSFERRED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# Clicks a choice that has a price. The clock stops in the first task after the frame that holds the new total.
CHANGE = """(share) => new Promise((done) => {
    const total = () => document.getElementById("total-cost").textContent;
    const form = document.querySelector("form[data-live]");
    const prices = [...form.querySelectorAll(".options :is(label:not(:has([type=radio]:checked)), button) .price")];
    const choices = prices.filter((price) => /[1-9]/.test(price.textContent) && price.checkVisibility());
    const choice = choices[Math.floor(share * choices.length)].closest("label, button");
    choice.scrollIntoView({ block: "center" });
    const afterPaint = (then) => requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
    setTimeout(() => {
        const [before, start] = [total(), performance.now()];
        const watcher = new MutationObserver(() => {
            if (form.ariaBusy) return;
            watcher.disconnect();
            afterPaint(() => done(total() === before ? null : (performance.now() - start) / 1000));
        });
        watcher.observe(form, { attributeFilter: ["aria-busy"] });
        choice.click();
        if (!form.ariaBusy) done(null);
    }, 50 + share * 1000 % 17);
})"""


def browser(server, size):
    if CHROMIUM is None:
        yield Row("In Chromium", "", "not measured: no Chromium on PATH", False)
        return
    weights, waits = {}, {}
    # Read before Playwright starts its event loop, inside which Django makes no query.
    examples = {slug: list(system.examples) for slug, system in SYSTEMS.items()}
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for slug in SYSTEMS:
            page = chromium.new_context(base_url=server.url, viewport=DESKTOP).new_page()
            page.goto(f"/build/{slug}/", wait_until="networkidle")
            weights[slug] = page.evaluate(TRANSFERRED)
            waits[slug] = percentile(list(islice(_waits(page, slug, examples[slug]), size.requests // 3)), 0.95)
            page.context.close()
    yield Row("From a change to the painted total", "p95 under 50 ms", by_game(waits, ms), max(waits.values()) < 0.05)
    yield Row("A builder's first load", "under 100 KB", by_game(weights, kb), max(weights.values()) < 100_000)


def _waits(page, slug, examples):
    chance = random.Random(0)
    for number in range(MOST_CHANGES):
        if number % CHANGES_A_PAGE == 0:
            example = examples[number // CHANGES_A_PAGE % len(examples)]
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            page.goto(f"/build/{slug}/?example={example}", wait_until="networkidle")
        # None where the change left the total alone, as a purchase in play does.
        if (seconds := page.evaluate(CHANGE, chance.random())) is not None:
            yield seconds
        settle(page)
