"""Each tab in headless Chromium. Loading the page is the slow part, so a test follows one visitor for a while."""

import re

from playwright.sync_api import expect

from rulse.files.tables import read_table

MARKUP = "<img src=x onerror=ran=1> ${ran=1} {{7}}"
SUBTITLES = "1\n00:00:01,000 --> 00:00:03,000\nEl niño come pan.\n"


def ask(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


def upload(page, area, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"{area} input[type=file]").set_input_files(file)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    path = started.value.path()
    return path.rename(path.with_name(started.value.suggested_filename))


def test_translating_both_ways(visit):
    page = visit()
    answer = page.locator("#compare-answer")
    expect(answer).to_contain_text("Marian learnt from ruLSE", use_inner_text=True)

    ask(page, "Spanish text", "El niño no come pan. Vivo con María.")
    expect(page.locator(".sentence")).to_have_count(2)
    first, second = page.locator(".sentence").all()
    expect(first.locator(".rulse mark")).to_have_text("PAN")
    expect(first.locator(".marian mark")).to_have_text("BOLLO")
    expect(second.locator(".pair mark")).to_have_count(0)
    expect(answer.locator(".time")).to_have_text([re.compile(r"\d ms")] * 2)
    eat = first.locator(".signs li", has_text="COMER")
    expect(eat.locator(".word")).to_have_text("come")
    expect(eat.locator("[data-mark=negation]")).to_be_visible()
    eat.hover()
    expect(first.locator(".words .lit")).to_have_text("come")
    expect(second.locator(".name figcaption")).to_have_text(list("MARÍA"))
    assert second.locator(".name img").evaluate_all("all => all.filter(image => image.naturalWidth).length") == 5
    expect(first.locator(".steps ol")).to_be_hidden()
    first.locator(".steps summary").press("Enter")
    expect(first.locator(".steps .glosses").last).to_have_text(first.locator(".rulse .glosses").text_content())

    page.get_by_role("button", name="Ayer compré dos libros.").click()
    expect(answer.locator(".words")).to_have_text(["Ayer compré dos libros."])
    expect(page.get_by_label("Spanish text")).to_have_value("Ayer compré dos libros.")

    ask(page, "Spanish text", "El coche tiene una avería.")
    expect(answer.locator(".problem")).to_contain_text("the weights caught fire")
    expect(answer.locator(".rulse")).to_contain_text("COCHE")
    ask(page, "Spanish text", "a" * 2001)
    expect(answer).to_contain_text("the limit is 2,000")
    ask(page, "Spanish text", MARKUP)
    expect(answer.locator(".words")).to_have_text([MARKUP])

    page.get_by_role("tab", name="LSE → Spanish").click()
    expect(page.locator(".translation")).to_be_visible()
    ask(page, "LSE glosses", MARKUP)
    expect(page.locator(".translation")).to_have_text(MARKUP)
    expect(page.locator(".alternatives li")).to_have_text(["Primera.", "Segunda."])
    assert page.evaluate("window.ran") is None


def test_editing_rules_and_glossing_files(visit):
    page = visit("Rules")
    trial, rules = page.locator("#trial"), page.locator(".editor[data-table=rules]")
    expect(trial).to_contain_text("None of the")
    page.get_by_label("Your test sentences").fill("El niño come pan.")
    page.get_by_role("tab", name="Your lexicon").click()
    page.locator(".editor[data-table=lexicon]").get_by_role("button", name="Add a row").click()
    page.keyboard.type("pan")
    page.keyboard.press("Tab")
    page.keyboard.type("HOGAZA")
    expect(trial.locator(".own .new mark")).to_have_text("HOGAZA")

    upload(page, "#rules-actions", "mine.csv", "name;input;output\nfine;1_punct;\nbroken;1_det;7\n")
    expect(trial.locator(".faults li")).to_have_count(1)
    trial.get_by_role("button", name="Rule table, row 3").click()
    rules.locator("details[open] [name=output]").fill("0_SEÑAL")
    expect(trial.locator(".own .new .glosses")).to_have_text("SEÑAL NIÑO COMER HOGAZA")
    rules.locator("details[open]").get_by_role("button", name="Move up").click()
    saved = download(page, page.locator("#rules-actions").get_by_role("button", name="Download XLSX"))
    assert [(row["name"], row["output"]) for _, row in read_table(saved)] == [("broken", "0_SEÑAL"), ("fine", "")]
    rules.locator("details[open]").get_by_role("button", name="Delete").click()
    expect(trial.locator(".own .new .glosses")).to_have_text("EL NIÑO COMER HOGAZA")
    rules.get_by_role("button", name="Undo").click()
    upload(page, "#rules-actions", "other.csv", "a,b\n1,2\n")
    expect(page.locator("#rules-problem")).to_contain_text("other.csv")
    expect(rules.locator("details")).to_have_count(2)

    other = visit("Rules")
    other.get_by_label("Your test sentences").fill("El niño come pan.")
    expect(other.locator(".own .glosses")).to_have_text(["NIÑO PAN COMER"])
    expect(other.locator("#trial")).to_contain_text("None of the")
    expect(other.locator(".editor[data-table=lexicon] details")).to_have_count(0)
    other.close()

    page.get_by_role("tab", name="Files").click()
    upload(page, "#tab-files", "clase.srt", SUBTITLES)
    preview, button = page.locator("#conversion .glosses"), page.get_by_role("button", name="Download", exact=True)
    expect(preview).to_have_text("NIÑO PAN COMER")
    assert [row["gloss"] for _, row in read_table(download(page, button))] == ["NIÑO PAN COMER"]
    page.get_by_label("SRT", exact=True).check()
    page.get_by_label("Use my edits").check()
    expect(preview).to_have_text("SEÑAL NIÑO COMER HOGAZA")
    assert download(page, button).read_text().strip() == SUBTITLES + "SEÑAL NIÑO COMER HOGAZA"
    upload(page, "#tab-files", "notas.txt", "Hola")
    expect(page.locator("#conversion")).to_contain_text("Subtitles need times")
    expect(button).to_be_disabled()


def test_dataset_and_languages_on_a_phone_in_the_dark(visit):
    page = visit("Datos y resultados", locale="es-ES", viewport={"width": 360, "height": 740}, color_scheme="dark")
    expect(page.locator("#hits tbody tr")).to_have_count(10)
    page.get_by_role("button", name="Siguiente").click()
    expect(page.locator("#hits")).to_contain_text("página 2 de", use_inner_text=True)
    page.get_by_label("Buscar palabras").fill("MEDICO")
    expect(page.locator("#hits tbody tr")).to_have_text([re.compile("m[eé]dico", re.IGNORECASE)] * 10)
    expect(page.locator("#scores")).to_contain_text("88,4", use_inner_text=True)

    page.get_by_label("English").check()
    expect(page.locator("#scores")).to_contain_text("88.4", use_inner_text=True)
    expect(page.get_by_label("Search for words")).to_have_value("MEDICO")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("body")).to_have_class(re.compile("dark"))
    for tab in page.get_by_role("tab").all():
        tab.press("Enter")
        expect(tab).to_have_attribute("aria-selected", "true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
