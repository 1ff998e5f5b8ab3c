"""The commands `fit` and `apply`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from topicweave.cli.columns import (
    IdColumn,
    KeywordsColumn,
    ReferencesColumn,
    SourceColumn,
    TargetColumn,
    TextColumn,
    TitleColumn,
    chosen_columns,
)

MAX_TOPICS = 2000


class Model(StrEnum):
    WEAVETOPIC = "weavetopic"
    RANKTOPIC = "ranktopic"
    TOPICALRANK = "topicalrank"
    ITOPIC = "itopic"
    RTM = "rtm"
    LDA = "lda"
    PLSA = "plsa"


Documents = Annotated[
    Path,
    typer.Argument(
        metavar="DOCS",
        help="CSV, TSV, xlsx or JSON lines with id, and title, abstract or text; OpenAlex works; "
        "AMiner's tagged text; or a LINQS .content file.",
    ),
]
Links = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A table with source and target, where source cites target."),
]
NoLinks = Annotated[
    bool, typer.Option("--no-links", help="Use the text alone, even if there are references.")
]


def fit(
    context: typer.Context,
    documents: Documents,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    links: Links = None,
    model: Annotated[
        Model, typer.Option(case_sensitive=False, help="The topic model.")
    ] = Model.WEAVETOPIC,
    topics: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_TOPICS, metavar="K", help="How many topics: 10 if not given."),
    ] = None,
    seed: Annotated[
        int,
        typer.Option(
            min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same result."
        ),
    ] = 0,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help="For stop words and stems: en, de, zh, ... or none. Default: told from the text.",
        ),
    ] = None,
    min_documents: Annotated[
        int, typer.Option(min=1, metavar="N", help="Drop words that are in fewer documents.")
    ] = 2,
    no_links: NoLinks = False,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    keywords_column: KeywordsColumn = None,
    references_column: ReferencesColumn = None,
    source_column: SourceColumn = None,
    target_column: TargetColumn = None,
) -> None:
    """Find topics, and each topic's most important documents.

    Writes documents.csv, topics.csv, report.html and model.npz.
    """
    from topicweave.network.fit import fit_files

    fit_files(
        documents,
        links,
        out,
        model_name=model,
        n_topics=topics,
        seed=seed,
        language=language,
        min_documents=min_documents,
        use_links=not no_links,
        chosen=chosen_columns(context),
        say=typer.echo,
    )


def apply(
    context: typer.Context,
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="The model.npz that `fit` wrote.")],
    documents: Documents,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .csv, .tsv or .xlsx file.")],
    links: Links = None,
    no_links: NoLinks = False,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    keywords_column: KeywordsColumn = None,
    references_column: ReferencesColumn = None,
    source_column: SourceColumn = None,
    target_column: TargetColumn = None,
) -> None:
    """Give a saved model's topics to new documents.

    Links count where a new document cites a fitted one.
    """
    from topicweave.network.apply import apply_files

    chosen = chosen_columns(context)
    apply_files(model, documents, links, out, use_links=not no_links, chosen=chosen, say=typer.echo)
