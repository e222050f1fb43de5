from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of reference corpora beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference data folder ../shared is absent")
    return folder
