"""The command line: `twenty-to-one`, or `python -m bot` in a checkout."""

import argparse
import asyncio
import sys
from importlib.util import find_spec
from pathlib import Path

from bot import upkeep
from bot.hosting import (
    HostSettings,
    SetupError,
    TryAgainError,
    explaining_database,
    load_settings,
    serve,
    start_logging,
)


def main() -> None:
    arguments = _parser().parse_args()
    try:
        settings = load_settings()
        level = "WARNING" if arguments.command == "demo" else settings.log_level
        start_logging(level, settings.token)
        with explaining_database(settings.database):
            _run(arguments, settings)
    except (SetupError, TryAgainError) as failure:
        print(failure, file=sys.stderr)
        sys.exit(failure.exit_code)


def _run(arguments: argparse.Namespace, settings: HostSettings) -> None:
    match arguments.command:
        case "demo":
            _demo(open_browser=not arguments.no_browser)
        case "backup":
            print(asyncio.run(upkeep.backup(settings.database, arguments.file)))
        case "forget":
            print(asyncio.run(upkeep.forget(settings.database, arguments.user_id)))
        case "prune":
            print(asyncio.run(upkeep.prune(settings.database, arguments.days)))
        case _:
            _serve(settings)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "twenty-to-one", description="A Discord bot for old-school D&D. With no command, it runs."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    demo = commands.add_parser("demo", help="open a practice table in the browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    backup = commands.add_parser("backup", help="copy the database, safely while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    forget = commands.add_parser("forget", help="delete a user's data at every table")
    forget.add_argument("user_id", type=whole_number, metavar="USER_ID")
    prune = commands.add_parser("prune", help="delete the tables that have been idle for so long")
    prune.add_argument("days", type=whole_number, metavar="DAYS")
    return parser


def whole_number(text: str) -> int:
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError(text)
    return number


def _serve(settings: HostSettings) -> None:
    if not settings.token:
        raise SetupError(
            "Set DISCORD_TOKEN in the environment or in .env, or try "
            "`twenty-to-one demo`, which needs none."
        )
    asyncio.run(serve(settings))


def _demo(*, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise SetupError(
            'The demo is an extra: in the project\'s folder, run `uv tool install ".[demo]"`.'
        )
    from bot.demo import run_demo

    asyncio.run(run_demo(open_browser=open_browser))


if __name__ == "__main__":
    main()
