"""The command `reproduce`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from topicweave.cli import columns
from topicweave.cli.network import MAX_TOPICS, Links
from topicweave.errors import InputError


def reproduce(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    experiment: Annotated[
        str,
        typer.Argument(
            metavar="[EXPERIMENT]",
            help="all; demo, which needs no download; own, for your documents; or one experiment.",
        ),
    ] = "all",
    documents: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For own: as `fit` takes them.")
    ] = None,
    links: Links = None,
    topics: Annotated[
        int | None,
        typer.Option(min=2, max=MAX_TOPICS, metavar="K", help="For own: how many clusters."),
    ] = None,
    label_column: Annotated[str | None, columns.column("known classes")] = None,
    id_column: columns.IdColumn = None,
    title_column: columns.TitleColumn = None,
    text_column: columns.TextColumn = None,
    keywords_column: columns.KeywordsColumn = None,
    references_column: columns.ReferencesColumn = None,
    source_column: columns.SourceColumn = None,
    target_column: columns.TargetColumn = None,
) -> None:
    """Run the papers' experiments, and draw their figures and tables."""
    headers = {f"{role}_column": name for role, name in columns.chosen_columns(context).items()}
    given = {"documents": documents, "links": links, **headers}
    settings = {key: str(value) for key, value in given.items() if value}
    if experiment == "own" and not documents:
        raise InputError("`reproduce own` needs --documents FILE.")
    if experiment != "own" and (settings or topics):
        raise InputError("All options but --out go with `reproduce own` only.")
    from topicweave.replication.reproduce import reproduce as run

    # Users' text goes by the environment, since Hydra's override grammar rejects much of it.
    overrides = [f"dataset.topics={topics}"] if topics else []
    for key, value in settings.items():
        os.environ[f"TOPICWEAVE_{key.upper()}"] = value
        overrides.append(f"++dataset.{key}=${{oc.env:TOPICWEAVE_{key.upper()}}}")
    typer.echo(f"Wrote {run(experiment, overrides, out.absolute())}")
