import signal

import pytest

from rulse.cli.commands import rulse as command
from rulse.cli.running import run


@pytest.fixture
def rulse(capfd, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder. Returns (status, output, messages)."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def invoke(*arguments):
        with pytest.raises(SystemExit) as stop:
            run(command, list(map(str, arguments)))
        return stop.value.code, *capfd.readouterr()

    yield invoke
    signal.signal(signal.SIGTERM, handler)
