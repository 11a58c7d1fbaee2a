"""The review app in Chromium, on a run of 20,000 rows. No peer does this work.

Each time runs from the key, or the last letter typed, to the frame that shows the result.
"""

import shutil
import statistics
import time

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Bench
from benchmarks.inputs import COMMON_NOUNS, drawn, made_up_senses
from benchmarks.table import shown

HEADING = "| On 20,000 rows | Median | 95th percentile |\n|---|--:|--:|"
ROWS, REPEATS = 20_000, 60
# A quick reader's pause, in which the app ranks the coming rows and saves the decisions.
MILLISECONDS_BETWEEN_KEYS = 500
TIMER = """
    ([event, selector]) => {
        window.timing = new Promise((resolve, fail) => addEventListener(event, ({ timeStamp }) => {
            const notice = document.querySelector("#notice");
            setTimeout(() => fail(Error(`Nothing changed. ${notice.textContent}`)), 10000);
            const text = () => document.querySelector(selector).textContent, before = text();
            const observer = new MutationObserver(() => {
                if (text() === before || text().startsWith("Candidates")) return;
                observer.disconnect();
                const stop = () => resolve(performance.now() - timeStamp);
                requestAnimationFrame(() => setTimeout(stop));
            });
            observer.observe(document.body, { childList: true, subtree: true });
        }, { once: true, capture: true }));
    }
"""


def run(bench: Bench) -> None:
    with bench.copy_of_store() as store:
        store.place_batch(made_up_senses(bench, ROWS))
        words = drawn(bench, COMMON_NOUNS, REPEATS, "word")["word"].to_pylist()
        with sync_playwright() as driver:
            program = shutil.which("chromium") or shutil.which("google-chrome")
            page = driver.chromium.launch(
                executable_path=program, args=["--disable-gpu"]
            ).new_page()
            start = time.perf_counter()
            with store.review() as server:
                page.goto(server.url)
                page.locator("#places button").first.wait_for()
                _row("Start the app and show the first term", [time.perf_counter() - start])
                measure(page, words)


def measure(page: Page, words: list[str]) -> None:
    accepting, correcting, searching = [], [], []
    for word in words:
        if page.locator("#places button").count():
            accepting.append(_next_term(page))
        page.evaluate(TIMER, ["input", "#places h4"])
        page.fill("#search", word)
        searching.append(_seconds(page))
        page.keyboard.press("Enter")
        correcting.append(_next_term(page))
    _row("The next term, after accepting", accepting)
    _row("The next term, after a correction that ranks rows again", correcting)
    _row("A search by word and meaning, the other rows included", searching)


def _next_term(page: Page) -> float:
    page.evaluate(TIMER, ["keydown", "#sense"])
    page.keyboard.press("Enter")
    return _seconds(page)


def _seconds(page: Page) -> float:
    milliseconds: float = page.evaluate("timing")
    page.wait_for_timeout(MILLISECONDS_BETWEEN_KEYS)
    return milliseconds / 1000


def _row(work: str, times: list[float]) -> None:
    slow = shown(statistics.quantiles(times, n=20)[-1]) if times[1:] else ""
    print(f"| {work} | {shown(statistics.median(times))} | {slow} |", flush=True)
