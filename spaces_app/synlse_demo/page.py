"""The page: its header, its tabs and its look."""

from typing import Any

import gradio as gr
from gradio.themes.utils.fonts import Font, LocalFont

from synlse_demo.endpoints import add_endpoints
from synlse_demo.rendering import render
from synlse_demo.service import Service
from synlse_demo.tabs import dataset, files, rules, to_lse, to_spanish
from synlse_demo.widgets import STATIC, Labels, html
from synlse_demo.wording import LANGUAGES


def build_page(service: Service) -> gr.Blocks:
    labels = Labels()

    def tab(name: str) -> gr.Tab:
        return labels.make(gr.Tab, {"label": f"tab_{name}"}, id=name, elem_id=f"tab-{name}")

    page = gr.Blocks(title="synLSE", analytics_enabled=False, fill_width=True)
    with page:
        with gr.Row(elem_id="masthead"):
            html(render("masthead"))
            choices = [(name, code) for code, name in LANGUAGES.items()]
            language = gr.Radio(
                choices, value="es", label="Idioma · Language", container=False, scale=0, elem_id="language"
            )
        with gr.Tabs(overflow_behavior="wrap", elem_id="sections"):
            with tab("to_lse"):
                to_lse.build(service, labels, page.load)
            with tab("to_spanish") as opened:
                to_spanish.build(service, labels, opened.select)
            with tab("rules") as opened:
                editors = rules.build(service, labels, opened.select)
            with tab("files"):
                files.build(service, labels, editors)
            with tab("dataset") as opened:
                dataset.build(service, labels, opened.select)
        html(render("footer"))
        labels.follow(language, page)
        add_endpoints(service)
    page.queue(max_size=200, default_concurrency_limit=4)
    return page


def appearance() -> dict[str, Any]:
    """Arguments for `launch`. The theme's fonts come with Gradio."""
    theme = gr.themes.Base(
        primary_hue="teal",
        neutral_hue="slate",
        font=[LocalFont("IBM Plex Sans", weights=(400, 700)), Font("sans-serif")],
        font_mono=[LocalFont("IBM Plex Mono", weights=(400, 700)), Font("monospace")],
    ).set(
        body_text_color_subdued="*neutral_600",
        body_text_color_subdued_dark="*neutral_400",
        block_title_text_color="*neutral_700",
        block_info_text_color="*neutral_600",
        button_primary_background_fill="*primary_700",
        button_primary_background_fill_dark="*primary_700",
        button_primary_background_fill_hover="*primary_800",
        button_primary_background_fill_hover_dark="*primary_600",
        button_secondary_background_fill="*neutral_100",
        button_secondary_background_fill_dark="*neutral_800",
        button_secondary_background_fill_hover="*neutral_200",
        button_secondary_background_fill_hover_dark="*neutral_700",
        input_border_width="1px",
        input_border_color="*neutral_400",
        input_border_color_dark="*neutral_600",
        input_background_fill="white",
        input_background_fill_dark="*neutral_900",
        checkbox_border_color="*neutral_500",
        checkbox_border_color_dark="*neutral_400",
        color_accent="*primary_700",
    )
    style, script = ((STATIC / name).read_text(encoding="utf-8") for name in ("style.css", "page.js"))
    return {
        "theme": theme,
        "head": f"<style>{style}</style><script>{script}</script>",
        "favicon_path": STATIC / "icon.svg",
        "footer_links": ["api"],
    }
