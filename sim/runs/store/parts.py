"""Tables kept as one Parquet part for each chunk of seasons, in a folder or in memory."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ratings.errors import InputError

MAX_SIMS = 999_999_999  # nine digits in a part's name, so that names sort as numbers do
PARTIAL = ".partial"  # where files are written before they are moved into place
_PART = re.compile(r"sims-(\d{9})-(\d{9})\.parquet")


def encode(table: pd.DataFrame | pa.Table) -> bytes:
    """A table as the bytes of a Parquet file."""
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table, preserve_index=False, nthreads=1)
    file = pa.BufferOutputStream()
    # Without Arrow's schema, dictionary-encoded text reads back as text, alike for any chunking.
    pq.write_table(table, file, compression="zstd", write_statistics=["sim"], store_schema=False)
    return file.getvalue().to_pybytes()


def decode(part: bytes | Path, columns: Sequence[str] | None = None) -> pd.DataFrame:
    return _arrow(part, columns).to_pandas(use_threads=False)


def _arrow(part: bytes | Path, columns: Sequence[str] | None) -> pa.Table:
    content = part if isinstance(part, bytes) else part.read_bytes()
    try:
        return pq.ParquetFile(pa.BufferReader(content)).read(columns, use_threads=False)
    except (pa.ArrowException, OSError) as error:
        file = part if isinstance(part, Path) else None
        raise InputError("the file is damaged. Delete it and resume the run.", file) from error


def write_atomically(root: Path, files: Mapping[str, bytes]) -> None:
    """Write files under `root`. Each appears whole or not at all, and none until all are ready."""
    (root / PARTIAL).mkdir(exist_ok=True)
    staged_files = {name: root / PARTIAL / f"{place}.staged" for place, name in enumerate(files)}
    try:
        for name, staged in staged_files.items():
            with staged.open("wb") as file:
                file.write(files[name])
                file.flush()
                os.fsync(file.fileno())
        for name, staged in staged_files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            staged.replace(root / name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(root / name)) from error
    finally:
        for staged in staged_files.values():
            staged.unlink(missing_ok=True)


class Parts(ABC):
    """Some tables, each with a part for every finished chunk."""

    def __init__(self, tables: Sequence[str]) -> None:
        self.tables = tuple(tables)

    @abstractmethod
    def add(self, sims: range, parts: Mapping[str, bytes]) -> None:
        """Keep a chunk's encoded part of each table."""

    @abstractmethod
    def finished(self) -> list[range]:
        """The chunks that every table has, in order."""

    @abstractmethod
    def tidy(self) -> None:
        """Make ready for `add`."""

    @abstractmethod
    def _part(self, table: str, sims: range) -> bytes | Path: ...

    @property
    def sims(self) -> int:
        return sum(map(len, self.finished()))

    def missing(self, sims: int) -> list[range]:
        """The stretches of seasons 1 to `sims` that are still to be played."""
        done = self.finished()
        starts = [1, *(chunk.stop for chunk in done)]
        stops = [*(min(chunk.start, sims + 1) for chunk in done), sims + 1]
        return [gap for gap in map(range, starts, stops) if gap]

    def chunk(self, table: str, sims: range, columns: Sequence[str] | None = None) -> pd.DataFrame:
        return decode(self._part(table, sims), columns)

    def stream(self, table: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        """The table a chunk at a time, so that memory does not grow with it."""
        return (self.chunk(table, sims, columns) for sims in self.finished())

    def read(
        self, table: str, columns: Sequence[str] | None = None, chunks: Sequence[range] = ()
    ) -> pd.DataFrame:
        """The whole table, or some `chunks` of it."""
        parts = [_arrow(self._part(table, sims), columns) for sims in chunks or self.finished()]
        return pa.concat_tables(parts).to_pandas() if parts else pd.DataFrame(columns=columns)


class MemoryParts(Parts):
    def __init__(self, tables: Sequence[str]) -> None:
        super().__init__(tables)
        self._chunks: dict[range, Mapping[str, bytes]] = {}

    def add(self, sims: range, parts: Mapping[str, bytes]) -> None:
        self._chunks[sims] = parts

    def finished(self) -> list[range]:
        return sorted(self._chunks, key=lambda sims: sims.start)

    def tidy(self) -> None:
        """Memory holds whole chunks only."""

    def _part(self, table: str, sims: range) -> bytes:
        return self._chunks[sims][table]


class FolderParts(Parts):
    """Each table is a folder of `root` that `pandas.read_parquet` opens."""

    def __init__(self, root: Path, tables: Sequence[str]) -> None:
        super().__init__(tables)
        self.root = root

    def add(self, sims: range, parts: Mapping[str, bytes]) -> None:
        write_atomically(self.root, {_name(table, sims): parts[table] for table in self.tables})

    def finished(self) -> list[range]:
        everywhere = set.intersection(*map(self._chunks_of, self.tables))
        return sorted(everywhere, key=lambda sims: sims.start)

    def tidy(self) -> None:
        """Make the folders, and drop any chunk that a kill left half moved in."""
        finished = set(self.finished())
        for table in self.tables:
            (self.root / table).mkdir(parents=True, exist_ok=True)
            for sims in self._chunks_of(table) - finished:
                self._part(table, sims).unlink()

    def _chunks_of(self, table: str) -> set[range]:
        names = (_PART.fullmatch(file.name) for file in (self.root / table).glob("*.parquet"))
        return {range(int(name[1]), int(name[2]) + 1) for name in names if name}

    def _part(self, table: str, sims: range) -> Path:
        return self.root / _name(table, sims)


def _name(table: str, sims: range) -> str:
    return f"{table}/sims-{sims[0]:09}-{sims[-1]:09}.parquet"
