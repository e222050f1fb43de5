"""The `rulse` command."""


def main() -> None:
    from rulse.cli.commands import rulse
    from rulse.cli.running import run

    run(rulse)
