"""The commands `place` and `sessions`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from topicweave.cli.columns import (
    IdColumn,
    KeywordsColumn,
    TextColumn,
    TitleColumn,
    chosen_columns,
    column,
)

MAX_SESSION = 500


class Method(StrEnum):
    PROTOTYPES = "prototypes"
    HIERARCHICAL = "hierarchical"
    CENTROID = "centroid"


Out = Annotated[Path, typer.Option(metavar="FILE", help="A .csv, .tsv or .xlsx file.")]
StreamColumn = Annotated[str | None, column("streams")]
SessionColumn = Annotated[str | None, column("sessions")]


def place(
    context: typer.Context,
    new: Annotated[
        Path,
        typer.Argument(metavar="NEW", help="This year's submissions: title, abstract, keywords."),
    ],
    past: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="A past programme, with a stream column. Repeatable."),
    ],
    out: Out,
    streams: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="This year's streams: stream, and perhaps description, capacity and area. "
            "Default: the past ones.",
        ),
    ] = None,
    method: Annotated[
        Method,
        typer.Option(
            case_sensitive=False,
            help="hierarchical is the paper's model, and centroid the TF-IDF baseline.",
        ),
    ] = Method.PROTOTYPES,
    redo: Annotated[
        bool,
        typer.Option("--redo", help="Place again the earlier suggestions that you left untouched."),
    ] = False,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    keywords_column: KeywordsColumn = None,
    stream_column: StreamColumn = None,
    session_column: SessionColumn = None,
) -> None:
    """Suggest a stream for each submission.

    Streams that you have filled in stay, and inform the rest.
    """
    from topicweave.programme.place import place_files

    chosen = chosen_columns(context)
    place_files(new, past, streams, out, method=method, redo=redo, chosen=chosen, say=typer.echo)


def sessions(
    context: typer.Context,
    placed: Annotated[
        Path, typer.Argument(metavar="PLACED", help="Submissions with a stream column.")
    ],
    out: Out,
    size: Annotated[
        int, typer.Option(min=2, max=MAX_SESSION, metavar="N", help="Papers in a session.")
    ] = 4,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    keywords_column: KeywordsColumn = None,
    stream_column: StreamColumn = None,
    session_column: SessionColumn = None,
) -> None:
    """Group each stream's papers into sessions, with draft titles.

    Sessions that you have filled in stay, and their free places are filled.
    """
    from topicweave.programme.sessions import sessions_files

    sessions_files(placed, out, size=size, chosen=chosen_columns(context), say=typer.echo)
