"""Retake the README's screenshot with the shipped models: python spaces_app/screenshot.py"""

import io
import shutil
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from rulse.cli.running import run
from rulse.errors import UserError
from synlse_demo.catalogue import Catalogue
from synlse_demo.models import load_model
from synlse_demo.server import serving


@click.command(help=__doc__)
@click.option("-o", "--output", type=click.Path(path_type=Path), default=Path(__file__).parents[1] / "docs/demo.png")
@click.option("--text", help="By default, the first example.")
@click.option("--model", help="A text2gloss checkpoint, in place of the shipped one.")
def screenshot(output: Path, text: str | None, model: str | None) -> None:
    marian = load_model("text2gloss", model)
    if marian.failure:
        raise UserError(marian.failure)
    with serving(marian, load_model("gloss2text"), Catalogue()) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1080, "height": 600}, device_scale_factor=1.5, locale="en-GB")
        page.goto(url)
        page.wait_for_selector(".sentence")
        page.wait_for_timeout(5000)  # until the workers have warmed up, so that the times shown are usual ones
        if text:
            page.get_by_label("Spanish text").fill(text)
        page.get_by_role("button", name="Gloss", exact=True).click()
        page.wait_for_timeout(2000)
        page.mouse.move(0, 0)
        bottom = page.locator(".honesty").evaluate("note => note.getBoundingClientRect().bottom + scrollY")
        png = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": 1080, "height": bottom + 16})
    Image.open(io.BytesIO(png)).convert("RGB").save(output, optimize=True)
    click.echo(f"Wrote {output} ({output.stat().st_size // 1000} kB).")


if __name__ == "__main__":
    run(screenshot)
