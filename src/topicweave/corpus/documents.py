"""A user's documents and links, in whichever format they come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from topicweave.corpus.files import read_text
from topicweave.corpus.languages import preprocessing_for
from topicweave.corpus.links import LINK_COLUMNS, Links, read_pairs, reference_pairs, resolve
from topicweave.corpus.linqs import parse_content
from topicweave.corpus.tables import DOCUMENT_COLUMNS, STREAM_HEADERS, read_table
from topicweave.corpus.text import Vocabulary, count_terms
from topicweave.errors import InputError
from topicweave.progress import counted

# Not "cites": exports use that for a count of citations, which would pass for a numeric id.
_REFERENCE_COLUMNS = {"references": ("references", "referenced works", "refs")}
_LABEL_COLUMNS = {"area": ("area",), "label": ("label", "class", *STREAM_HEADERS)}


@dataclass(frozen=True)
class Documents:
    """Documents before their words are counted."""

    path: Path
    ids: list[str]
    titles: list[str]
    content: list[str] | sparse.csr_array  # texts; LINQS files give counts of unnamed words
    references: list[str]  # each document's cell of cited ids
    labels: np.ndarray | None  # documents x levels, coarse to fine; "" where unknown
    account: str  # what was read, so that a column that was passed over does not go unnoticed

    def caption(self, row: int) -> str:
        """What to call a document: by its title, else by its first words, else by its id."""
        text = " ".join(self.content[row].split()) if isinstance(self.content, list) else ""
        caption, limit = (self.titles[row], 300) if self.titles[row] else (text, 120)
        return caption[:limit] + "…" * (len(caption) > limit) or self.ids[row]

    def count(
        self, language: str | None, min_documents: int
    ) -> tuple[sparse.csr_array, Vocabulary | None]:
        """Documents x words counts, and the words if they have names."""
        if not isinstance(self.content, list):
            return self.content, None
        preprocessing = preprocessing_for(self.content, language)
        texts = counted(self.content, "Counting words")
        try:
            return count_terms(texts, preprocessing, min_documents=min_documents)
        except InputError as error:
            raise InputError(f"{self.path}: {error} See --min-documents.") from None

    def links(
        self,
        path: Path | None,
        chosen: Mapping[str, str | None],
        fitted: Sequence[str] | None = None,
    ) -> Links:
        """The documents' own references and the links in `path`; see `resolve` for `fitted`."""
        linqs, named = not isinstance(self.content, list), bool(path)
        if linqs and not path and (beside := self.path.with_suffix(".cites")).exists():
            path = beside
        ids = {*self.ids, *(fitted or ())}
        pairs = reference_pairs(self.ids, self.references, ids)
        if path:
            columns = {role: chosen.get(role) for role in LINK_COLUMNS}
            pairs += read_pairs(path, ids, columns, linqs=linqs)
        links = resolve(pairs, self.ids, fitted)
        # That new papers cite none of the fitted ones is ordinary; a useless --links is not.
        if not links.matrix.nnz and (named or (pairs and fitted is None)):
            raise InputError(
                f"{path or self.path}: no link can be used. {links.account} The documents' ids "
                f"look like {(fitted or self.ids)[0]!r}. Mend the links, or pass --no-links."
            )
        return links


def read_documents(
    path: Path, chosen: Mapping[str, str | None], *, labelled: bool = False
) -> Documents:
    """Read a table, OpenAlex works, AMiner's tagged text or a LINQS `.content` file."""
    if path.suffix.lower() == ".content":
        ids, counts, classes = parse_content(read_text(path), str(path))
        if not counts.nnz:
            raise InputError(f"{path}: every count is zero.")
        blank = [""] * len(ids)
        account = f"Documents: {len(ids):,}."
        return Documents(path, ids, blank, counts, blank, np.array(classes)[:, None], account)
    columns = {**DOCUMENT_COLUMNS, **_REFERENCE_COLUMNS, **(_LABEL_COLUMNS if labelled else {})}
    chosen = {role: chosen.get(role) for role in columns}
    table = read_table(path, columns, required=["id", ("text", "title")], chosen=chosen)
    table.refuse_rounded("references")
    levels = [table[role] for role in _LABEL_COLUMNS if any(table[role])]
    titles = [" ".join(title.split()) for title in table["title"]]
    labels = np.array(levels).T if levels else None
    read = ", ".join(repr(header.strip()) for header in table.headers.values())
    account = f"Documents: {len(table):,}, from the columns {read}."
    return Documents(path, table.ids(), titles, table.texts(), table["references"], labels, account)
