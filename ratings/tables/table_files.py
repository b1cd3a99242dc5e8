"""Finding the header and the rows in a CSV or Parquet file. Use it through `read_table`."""

import csv
import io
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.tables.cells import clean, column_name, loose
from ratings.tables.text_files import read_text

MAX_COLUMNS = 1000
MAX_ROWS = 2_000_000  # of a text file
MAX_CELLS = 20_000_000
MAX_PARQUET_ROWS = 10_000_000
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50  # rows


def is_parquet(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".parquet", ".pq")


def read_parquet(path: Path, known: Mapping[str, str], only_known: bool) -> pd.DataFrame:
    """A Parquet file or a folder of parts, with its columns' own types."""
    import pyarrow
    import pyarrow.dataset

    parts = sorted(path.glob("[!._]*.parquet")) if path.is_dir() else [path]
    if not parts or not path.exists():
        raise InputError(
            "is a folder without Parquet parts." if not parts else "no such file.", path
        )
    try:
        data = pyarrow.dataset.dataset([str(part) for part in parts], format="parquet")
        if data.count_rows() > MAX_PARQUET_ROWS:
            raise InputError(f"has more than the limit of {MAX_PARQUET_ROWS:,} rows.", path)
        names = _column_names(data.schema.names, known, only_known, path, None)
        table = data.to_table(columns=[data.schema.names[place] for place in names])
        frame = table.rename_columns(list(names.values())).to_pandas(ignore_metadata=True)
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"cannot be read as Parquet: {error}", path) from None
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def read_frame(frame: pd.DataFrame, known: Mapping[str, str], only_known: bool) -> pd.DataFrame:
    """A caller's DataFrame under the same column names, with rows counted from 1."""
    names = _column_names(list(map(str, frame.columns)), known, only_known, "the table", None)
    chosen = frame.iloc[:, list(names)].set_axis(list(names.values()), axis="columns")
    return chosen.set_axis(pd.RangeIndex(1, len(frame) + 1))


def read_csv(
    path: Path, known: Mapping[str, str], only_known: bool, max_bytes: int
) -> tuple[pd.DataFrame, str]:
    """The cells as text, indexed by their rows in the file, and the delimiter."""
    text = read_text(path, max_bytes)
    delimiter, header_at = _find_header(text, known, path)
    line_ends = max(text.count("\n"), text.count("\r"))
    if line_ends > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows.", path)
    if text.count(delimiter) + line_ends > MAX_CELLS:
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells.", path)
    header, *rows = _split(text, delimiter, path)[header_at:]
    while not header[-1].strip():
        header.pop()
    names = _column_names(header, known, only_known, path, header_at + 1)
    width = len(header)
    if len(rows) * width > MAX_CELLS:  # short rows count as padded
        raise InputError(f"has more than the limit of {MAX_CELLS:,} cells.", path)
    body = {}
    for number, row in enumerate(rows, header_at + 2):
        if _is_filler(row) or row[:width] == header:
            continue
        if "".join(row[width:]).strip():
            cause = f"has more cells than the header's {width}."
            raise InputError(
                f"{cause} Put quotes round a cell with {delimiter!r} in it.", path, number
            )
        body[number] = row[:width] + [""] * (width - len(row))
    grid = np.array(list(body.values()), dtype=object).reshape(len(body), width)[:, list(names)]
    places, distinct = pd.factorize(grid.ravel())
    cells = np.array([clean(cell) for cell in distinct], dtype=object)[places].reshape(grid.shape)
    rows_in_file = pd.Index(list(body), dtype="int64")
    return pd.DataFrame(cells, rows_in_file, list(names.values()), dtype=object), delimiter


def _is_filler(row: list[str]) -> bool:
    """An empty row, or a comment: a row that starts with "# " or a Markdown fence."""
    return not "".join(row).strip() or row[0].startswith(("# ", "```"))


def _find_header(text: str, known: Mapping[str, str], path: Path) -> tuple[str, int]:
    """The delimiter and row that give the most known names or, failing that, the most cells."""
    start = text[:100_000]
    stated = re.match(r'"?sep=(.)"?\s*[\r\n]', start)
    candidates = []
    for delimiter in stated[1] if stated else _DELIMITERS:
        reader = csv.reader(io.StringIO(start, ""), delimiter=delimiter, skipinitialspace=True)
        for place, row in enumerate(islice(reader, _HEADER_WITHIN)):
            if not _is_filler(row) and not (stated and place == 0):
                matches = len({loose(cell) for cell in row} & known.keys())
                filled = sum(bool(cell.strip()) for cell in row)
                # A title may name a column too, so width decides between single matches.
                candidates.append(((matches, filled if matches < 2 else 0), delimiter, place))
                if matches == filled > 2:  # nothing but known names
                    return delimiter, place
    if not candidates:
        raise InputError("is empty; it needs a header row.", path)
    if known and not any(score[0] for score, _, _ in candidates):
        expected = ", ".join(list(dict.fromkeys(known.values()))[:8])
        raise InputError(f"has no header row with column names such as {expected}.", path)
    _, delimiter, place = max(candidates, key=lambda found: (found[0], -found[2]))
    return delimiter, place


def _split(text: str, delimiter: str, path: Path) -> list[list[str]]:
    # Spaces after a closing quote are harmless; any other stray quote could swallow rows.
    text = re.sub(f'" +(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row)
    except csv.Error as error:
        cause = f"has a quotation mark that is not closed, or an overlong cell ({error})."
        raise InputError(cause, path, len(rows) + 1) from None
    return rows


def _column_names(
    header: list[str], known: Mapping[str, str], only_known: bool, path: str | Path, row: int | None
) -> dict[int, str]:
    """Names by position. A column without a heading is left out, as is a needless alias."""
    if len(header) > MAX_COLUMNS:
        raise InputError(f"has more than the limit of {MAX_COLUMNS:,} columns.", path, row)
    spellings = [loose(cell) for cell in header]
    names: dict[int, str] = {}
    for place, (cell, spelling) in enumerate(zip(header, spellings, strict=True)):
        name = known.get(spelling)
        if name and loose(name) != spelling and loose(name) in spellings:
            name = None
        if not cell.strip() or (only_known and not name):
            continue
        name = name or column_name(cell) or clean(cell)
        if name in names.values():
            raise InputError(f"has two columns for {name}.", path, row)
        names[place] = name
    return names
