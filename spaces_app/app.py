"""The entry point of the Hugging Face Space."""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="synlse-wheel-") as unpacked:
        # A Space installs its requirements before it has its files, so they cannot name our wheel.
        for wheel in Path(__file__).parent.glob("synlse-*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(unpacked)
            sys.path.insert(0, unpacked)

        from synlse_demo.cli import main

        if "SPACE_ID" in os.environ:  # its proxy cannot reach the container's loopback
            os.environ.setdefault("SYNLSE_DEMO_HOST", "0.0.0.0")
        main()
