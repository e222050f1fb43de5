import os
import shutil
from unittest.mock import patch

import pytest
from gradio_client import Client
from playwright.sync_api import expect, sync_playwright

from rulse import Glosser
from stand_in_hub import hub  # noqa: F401
from synlse_demo.catalogue import Catalogue
from synlse_demo.models import Model
from synlse_demo.server import serving
from synlse_model import Translation

SCORE = {
    "system": "model",
    "data": "main",
    "split": "test",
    "source": "all",
    "pairs": 1200,
    "bleu": 71.25,
    "chrf": 88.4,
}


class ScriptedTranslator:
    """Agrees with ruLSE but for the word PAN, and breaks on the word avería."""

    def __init__(self):
        self.glosser = Glosser()

    def translate_batch(self, lines):
        if any("avería" in line for line in lines):
            raise RuntimeError("the weights caught fire")
        return [gloss.replace("PAN", "BOLLO") for gloss in self.glosser.gloss_batch(lines)]

    def sentences(self, line, alternatives):
        return [Translation(line, line.capitalize(), ("Primera.", "Segunda.")[:alternatives])]


@pytest.fixture(scope="package")
def url():
    translator = ScriptedTranslator()
    models = Model("text2gloss", None, translator, scores=[SCORE]), Model("gloss2text", None, translator)
    with patch.dict(os.environ, HF_HUB_DISABLE_TELEMETRY="1"), serving(*models, Catalogue()) as address:
        yield address


@pytest.fixture(scope="package")
def client(url, tmp_path_factory):
    client = Client(url, verbose=False, analytics_enabled=False, download_files=tmp_path_factory.mktemp("downloads"))
    yield client
    client.close()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("There is no chromium on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def visit(browser, url):
    """Open the page as a new visitor. It must raise no script error, and ask no other host for anything."""
    contexts, faults = [], []

    def visit(tab=None, locale="en-GB", **settings):
        contexts.append(browser.new_context(locale=locale, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith((url, "data:", "blob:")) or faults.append(request.url)
        )
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        expect(page.locator(".sentence")).to_be_visible()
        if tab:
            page.get_by_role("tab", name=tab).click()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
