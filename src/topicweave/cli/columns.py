"""The options that name a table's columns."""

from typing import Annotated, Any

import typer


def column(holding: str) -> Any:
    """An option `--ROLE-column`, for a parameter called `ROLE_column`."""
    return typer.Option(metavar="HEADER", help=f"The column of {holding}.")


def chosen_columns(context: typer.Context) -> dict[str, str | None]:
    """Role -> header, from the running command's column options."""
    options = context.params.items()
    return {name.removesuffix("_column"): v for name, v in options if name.endswith("_column")}


IdColumn = Annotated[str | None, column("ids")]
TitleColumn = Annotated[str | None, column("titles")]
TextColumn = Annotated[str | None, column("abstracts or full texts")]
KeywordsColumn = Annotated[str | None, column("keywords")]
ReferencesColumn = Annotated[str | None, column("the ids that each document cites")]
SourceColumn = Annotated[str | None, column("citing ids, in the links")]
TargetColumn = Annotated[str | None, column("cited ids, in the links")]
