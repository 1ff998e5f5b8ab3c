"""Finding a table's header, and the column that plays each role."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from topicweave.errors import InputError

HEADER_WITHIN = 50  # rows: a title and notes may stand above the header


@dataclass(frozen=True)
class Wanted:
    """The columns that a command looks for. See `tables.read_table`."""

    columns: Mapping[str, Sequence[str]]
    required: Sequence[str | tuple[str, ...]]
    chosen: Mapping[str, str | None]

    def aliases(self, role: str) -> Sequence[str]:
        return [name] if (name := self.chosen.get(role)) else self.columns[role]

    def matches(self, header: Iterable[str]) -> dict[str, list[str]]:
        """The headers that could play each role."""
        keys = [(cell, header_key(cell)) for cell in header if len(cell) < 200]
        # A chosen column plays no second role, but titles that serve as ids are still titles.
        taken = {header_key(name) for role, name in self.chosen.items() if name and role != "id"}
        found = {}
        for role in self.columns:
            aliases = {header_key(alias) for alias in self.aliases(role)}
            if not self.chosen.get(role):
                aliases -= taken
            if cells := [cell for cell, key in keys if key in aliases]:
                found[role] = cells
        return found

    def missing(self, header: Iterable[str]) -> list[tuple[str, ...]]:
        """The needs that this header leaves unmet, each as the roles that would meet it."""
        needs: list[tuple[str, ...]] = [(role,) for role, name in self.chosen.items() if name]
        needs += [(need,) if isinstance(need, str) else need for need in self.required]
        found = self.matches(header)
        return [need for need in needs if not found.keys() & need]

    def find_header(self, rows: Sequence[list[str]]) -> tuple[int, list[str]]:
        """The first row that names the most roles; failing that, the first of the fullest."""

        def merit(numbered: tuple[int, list[str]]) -> tuple[int, int]:
            roles = len(self.matches(numbered[1]))
            return roles, 0 if roles else sum(map(bool, numbered[1]))

        return max(enumerate(rows[:HEADER_WITHIN]), key=merit, default=(0, []))

    def resolve(self, header: Sequence[str], place: str) -> dict[str, str]:
        """Each role's one header: `id` wins over `#`, but `abstract` beside `text` is ambiguous."""
        for need in self.missing(header):
            names = " or ".join(repr(alias) for role in need for alias in self.aliases(role)[:2])
            raise InputError(
                f"{place}: no column is named {names}. The header has "
                f"{', '.join(repr(cell[:40]) for cell in header[:30])}. "
                "Rename a column, or name it with an option (see --help)."
            )
        headers = {}
        for role, cells in self.matches(header).items():
            best = [c for c in cells if header_key(c) == role == self.aliases(role)[0]] or cells
            if len(best) > 1:
                raise InputError(
                    f"{place}: the columns {best[0]!r} and {best[1]!r} could both be the {role}. "
                    "Rename one, or choose with an option (see --help)."
                )
            headers[role] = best[0]
        return headers


def header_key(header: str) -> str:
    """A header without the differences of case, spacing and underscores."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", header)).casefold()
