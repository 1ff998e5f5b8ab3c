"""A user's links: from a table or a column of references, to a matrix and an account of it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from scipy import sparse

from topicweave.corpus.corpus import link_matrix
from topicweave.corpus.files import lines, read_text
from topicweave.corpus.linqs import parse_pairs
from topicweave.corpus.tables import read_table
from topicweave.corpus.workbook import is_workbook

Pair = tuple[str, str]
"""The citing id, and the cited id."""

LINK_COLUMNS = {
    "source": ("source", "citing", "from", "source id", "citing id", "citing paper id"),
    "target": ("target", "cited", "to", "target id", "cited id", "cited paper id"),
}
_RESPELLINGS = re.compile(r"^(https?://(dx\.)?(doi|openalex)\.org/|doi:|0+)|\.0$")
_PROSE = re.compile(r"[^\W\d]{2}[.,]? [^\W\d]")


def read_pairs(
    path: Path, ids: Collection[str], chosen: Mapping[str, str | None], *, linqs: bool = False
) -> list[Pair]:
    """The links in a table with a header, or in a bare list of two ids a line."""
    if path.suffix.lower() == ".cites":
        return [(b, a) for a, b in parse_pairs(read_text(path), str(path))]
    if not (is_workbook(path) or any(chosen.values())):
        text = read_text(path)
        first = next(lines(text[:10_000].lstrip()), "").strip()
        separator = next((mark for mark in "\t;," if mark in first), None)
        ends = [end.strip(' "') for end in first.split(separator)]
        # Any other first line may be a header, which we could read the wrong way round.
        if len(ends) == 2 and (any(end in ids for end in ends) or all(map(str.isdigit, ends))):
            return [(b, a) if linqs else (a, b) for a, b in parse_pairs(text, str(path), separator)]
    table = read_table(path, LINK_COLUMNS, required=list(LINK_COLUMNS), chosen=chosen)
    table.refuse_rounded("target")
    rows = zip(table.names("source"), table["target"], strict=True)
    return [(source, target) for source, target in rows if target]


def reference_pairs(
    sources: Iterable[str], cells: Iterable[str], ids: Collection[str]
) -> list[Pair]:
    """A pair for each id listed in each cell.

    >>> reference_pairs("abc", ["b; c", "['a', 'x']", "a b"], {"a", "b", "c"})
    [('a', 'b'), ('a', 'c'), ('b', 'a'), ('b', 'x'), ('c', 'a'), ('c', 'b')]
    """
    used = set("".join(ids))
    # A mark that ids contain, as DOIs do, separates only when a space follows it.
    marks = [re.escape(mark) + r"\s" * (mark in used) for mark in ";|,"]
    separators = [re.compile(rf"{marks[0]}|{marks[1]}|[\r\n]"), re.compile(marks[2])]
    separators += [] if " " in used else [re.compile(r"\s")]
    numeric = "".join(used).isdigit()

    def listed(cell: str) -> list[str]:
        if cell in ids:
            return [cell]
        if cell[:1] + cell[-1:] == "[]":
            cell = cell[1:-1]
        # The volume and pages of a written-out citation must not pass for ids.
        usable = separators[:1] if numeric and _PROSE.search(cell) else separators
        parts = next((mark.split(cell) for mark in usable if mark.search(cell)), [cell])
        return [part if part in ids else part.strip("'\"") for part in map(str.strip, parts)]

    rows = zip(sources, cells, strict=True)
    return [(source, target) for source, cell in rows for target in listed(cell) if target]


@dataclass(frozen=True)
class Links:
    """The links that resolved, and what became of the others."""

    matrix: sparse.csr_array  # citing x cited documents
    account: str


def resolve(
    pairs: Sequence[Pair], ids: Sequence[str], fitted: Sequence[str] | None = None
) -> Links:
    """Links among `ids` or, if `fitted` is given, from `ids` to those documents."""
    known = (set(ids),) * 2 if fitted is None else (set(ids), set(fitted))
    others = [pair for pair in pairs if pair[0] != pair[1]]
    matrix = link_matrix(ids, others) if fitted is None else _across(ids, others, fitted)
    if not pairs:
        return Links(matrix, "There are no links.")
    lost = [pair for pair in others if pair[0] not in known[0] or pair[1] not in known[1]]
    loops, repeats = len(pairs) - len(others), len(others) - len(lost) - matrix.nnz
    sentences = [f"{matrix.nnz:,} of {len(pairs):,} links resolved."]
    if lost:
        cause = "With an unknown id" if fitted is None else "Not from a new to a fitted document"
        source, target = lost[0]
        sentences.append(f"{cause}: {len(lost):,}, such as {source!r} citing {target[:80]!r}.")
        sentences += _near_misses(lost, known)
    if loops:
        sentences.append(f"From a document to itself: {loops:,}.")
    if repeats:
        sentences.append(f"Repeated: {repeats:,}.")
    return Links(matrix, " ".join(sentences))


def _across(ids: Sequence[str], pairs: list[Pair], fitted: Sequence[str]) -> sparse.csr_array:
    # A document may be both new and fitted, so each side's ids get a prefix of their own.
    names = [*(f"<{name}" for name in ids), *(f">{name}" for name in fitted)]
    square = link_matrix(names, ((f"<{citing}", f">{cited}") for citing, cited in pairs))
    return square[: len(ids), len(ids) :]


def _near_misses(lost: list[Pair], known: tuple[set[str], ...]) -> list[str]:
    """Ids are matched exactly, but people should hear of those that differ in spelling alone."""

    def loosely(name: str) -> str:
        return _RESPELLINGS.sub("", unicodedata.normalize("NFKC", name).casefold())

    spelled = {loosely(name): name for name in sorted(set.union(*known))}
    for pair in lost[:: len(lost) // 10_000 + 1]:
        for name in pair:
            if spelled.get(loosely(name), name) != name and not any(name in ids for ids in known):
                return [f"Ids must match exactly, and {name!r} is not {spelled[loosely(name)]!r}."]
    return []
