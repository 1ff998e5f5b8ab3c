"""The `topicweave` command. Each command imports what it needs, so that `--help` is instant."""

import sys

import typer

from topicweave.cli.network import apply, fit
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


def main() -> None:
    """Run a command; what users can mend themselves gets a message instead of a traceback."""
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
