"""Printing. Results go to standard output; notices, progress and errors to standard error.

Text from users' files is printed as it is: never as markup, and without control characters.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    import pandas as pd

Format = str | Callable[[Any], str]  # a format spec such as ".1f", or a function

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PIPE_WIDTH = 200  # so that a table sent to a file is not squeezed
_LOG_EVERY = 15.0  # seconds between lines of progress where there is no terminal


def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = _PIPE_WIDTH
    return made


def plain(text: object, style: str = "") -> Text:
    """Text that a terminal can only display."""
    return Text(_CONTROL.sub("?", str(text)), style=style)


def say(text: object = "", style: str = "") -> None:
    """A line of the result."""
    _print_line(console(), text, style)


def note(text: object) -> None:
    """A notice beside the result."""
    _print_line(console(stderr=True), text, "")


def _print_line(to: Console, text: object, style: str) -> None:
    shown = str(text).encode(to.encoding, "replace").decode(to.encoding)
    to.print(plain(shown, style), soft_wrap=True)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, title: str = "", left: int = 1
) -> Table:
    """A table whose first `left` columns are text and whose others are numbers."""
    made = Table(
        title=plain(title, "bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for place, header in enumerate(headers):
        made.add_column(plain(header), justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        made.add_row(*map(plain, row))
    return made


def print_frame(
    frame: "pd.DataFrame", *, title: str = "", formats: Mapping[str, Format] | None = None
) -> None:
    """Print a DataFrame without its index. Missing values are left blank."""
    import pandas as pd

    def cell(column: str, value: Any) -> str:
        how = (formats or {}).get(column, "g" if isinstance(value, float) else "")
        if pd.isna(value):
            return ""
        return how(value) if callable(how) else format(value, how)

    rows = [list(map(cell, frame.columns, row)) for row in frame.itertuples(index=False)]
    made = table(list(frame.columns), rows, title=title)
    for column, kind in zip(made.columns, frame.dtypes, strict=True):
        column.justify = "right" if pd.api.types.is_numeric_dtype(kind) else "left"
    console().print(made)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `report(done, total)`: a bar on a terminal, an occasional line in a log."""
    errors = console(stderr=True)
    if not errors.is_terminal:
        last = time.monotonic()

        def log(done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _LOG_EVERY:
                last = time.monotonic()
                note(f"{label}: {done:,} of {total:,}")

        yield log
        return

    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(
        *columns, console=errors, transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:
        task = bar.add_task(plain(label).plain, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
