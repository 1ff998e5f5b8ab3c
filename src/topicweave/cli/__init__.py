"""The `topicweave` command. Each command imports what it needs, so that `--help` is instant."""

import io
import sys

import typer

from topicweave.cli.network import apply, fit
from topicweave.cli.programme import place, sessions
from topicweave.cli.reproduce import reproduce
from topicweave.errors import InputError

app = typer.Typer(
    help="Topic models that use a text's links, or an expert's hierarchy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(fit)
app.command()(apply)
app.command()(place)
app.command()(sessions)
app.command()(reproduce)


def main() -> None:
    """Run a command; what users can mend themselves gets a message instead of a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # ids may be beyond the terminal's script
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
