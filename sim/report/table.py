"""A table ready to be shown, on a page or in the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Column:
    """How a table shows one column of a DataFrame."""

    name: str
    heading: str
    show: str | Callable[[Any], str] = ""  # a format spec, or a function
    shaded: bool = False  # tint the cell by its value, from 0 to 1
    aside: str = ""  # a column of text to add in a lighter face, such as an error
    optional: bool = False  # left out on a phone
    note: str = ""  # a column of text to add on a phone alone, in place of an optional column

    def text(self, value: Any) -> str:
        if pd.isna(value):
            return ""
        return self.show(value) if callable(self.show) else format(value, self.show)


@dataclass(frozen=True)
class Table:
    """Sortable by any column. Rows whose `faint` column is true are greyed."""

    frame: pd.DataFrame
    columns: Sequence[Column]
    caption: str = ""
    faint: str = ""
    wide: bool = False  # the page's full width, however few its columns
    folded: bool = False  # only its caption shows until it is opened
    half: bool = False  # half the page's width, however many its columns
    grid: bool = False  # many columns of odds, set close, and without their % signs on a phone

    @property
    def narrow(self) -> bool:
        return self.half or (len(self.columns) <= 5 and not self.wide)

    def is_number(self, column: Column) -> bool:
        return pd.api.types.is_numeric_dtype(self.frame[column.name])

    def texts(self) -> list[list[str]]:
        """Its cells as plain text. Asides are padded, so that the figures before them line up."""
        columns = []
        for column in self.columns:
            cells = [column.text(value) for value in self.frame[column.name]]
            if column.aside and (width := max(map(len, self.frame[column.aside]), default=0)):
                asides = zip(cells, self.frame[column.aside], strict=True)
                if self.is_number(column):
                    cells = [f"{cell} {aside:>{width}}" for cell, aside in asides]
                else:
                    cells = [f"{cell:<3} {aside}" for cell, aside in asides]
            columns.append(cells)
        return [list(row) for row in zip(*columns, strict=True)]
