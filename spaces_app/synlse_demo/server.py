"""Start and stop the web server."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from starlette.middleware import Middleware

from rulse.errors import UserError
from rulse.glosser import Glosser
from synlse_demo import trial
from synlse_demo.catalogue import Catalogue
from synlse_demo.fingerspelling import alphabet
from synlse_demo.guard import Guard
from synlse_demo.limits import MAX_FILE_MEGABYTES
from synlse_demo.models import Model
from synlse_demo.page import appearance, build_page
from synlse_demo.sandbox import Sandbox
from synlse_demo.scratch import scratch_folder
from synlse_demo.service import Service

_GRADIO_SETTINGS = {
    "GRADIO_ANALYTICS_ENABLED": "False",
    # Even so, Gradio would keep 10,000 requests and summarise them with pandas after each one.
    "GRADIO_ANALYTICS_MAX_EVENTS": "1",
    "GRADIO_ANALYTICS_CACHE_FREQUENCY": str(2**62),
}


@contextmanager
def serving(
    text2gloss: Model, gloss2text: Model, catalogue: Catalogue, *, host: str = "127.0.0.1", port: int | None = None
) -> Iterator[str]:
    """Serve the demo from a thread, and give its URL."""
    with scratch_folder() as scratch, closing(Sandbox(trial.baseline)) as sandbox:
        os.environ.update(_GRADIO_SETTINGS, GRADIO_TEMP_DIR=str(scratch))
        service = Service(Glosser(), text2gloss, gloss2text, catalogue, sandbox, scratch)
        service.glosser.gloss("Hola")
        alphabet()
        page = build_page(service)
        try:
            _, url, _ = page.launch(
                server_name=host,
                server_port=port,
                share=False,
                max_file_size=f"{MAX_FILE_MEGABYTES}mb",
                app_kwargs={"middleware": [Middleware(Guard)]},
                state_session_capacity=100,  # Gradio keeps each session's last inputs, which we never read
                enable_monitoring=False,
                run_history=False,
                mcp_server=False,
                ssr_mode=False,
                pwa=False,
                quiet=True,
                prevent_thread_lock=True,
                **appearance(),
            )
        except OSError as error:
            place = f"{host}, port {port}" if port else host
            raise UserError(
                f"Cannot listen on {place}. Stop what uses it, or choose another --port or --host."
            ) from error
        try:
            sandbox.start()
            yield url
        finally:
            page.close(verbose=False)
