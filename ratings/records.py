"""Annotated classes as numpy records, so that one definition serves numpy, numba and mypy.

    class Team(Record):
        score: Annotated[int, "i2"]
        mats: Annotated[Grid[int], "i1", 5]
        lineup: Annotated[Grid[int], "i1", (6, 11)]
        kicker: Card
        cards: Annotated[Grid[Card], 96]

`new(Team)` and `Rows(Team, n)` give zeroed numpy memory whose fields Python reads as attributes.
Compiled rules take the very same objects (see `sim.football.compiler.pointers`). In Python every
index and every stored number is checked, so an interpreted game is also a bounds-checked one.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
R = TypeVar("R", bound="Record")


class Record:
    """A window on one element of a structured numpy array."""

    def __init__(self, memory: np.ndarray, start: int) -> None:
        self._bytes = memory
        self._start = start
        self._parts: dict[str, Any] = {}

    def __init_subclass__(cls) -> None:
        for field in fields_of(cls).values():
            setattr(cls, field.name, _accessor(field))

    @property
    def address(self) -> int:
        return int(self._bytes.ctypes.data) + self._start


@dataclass(frozen=True)
class Field:
    """Where one field lies in its record, and what it holds."""

    name: str
    offset: int
    element: np.dtype
    shape: tuple[int, ...]
    record: type[Record] | None


class Grid(Generic[T]):
    """A fixed-size array inside a record, indexed `grid[i]` or `grid[i, j]`."""

    def __init__(self, field: Field, memory: np.ndarray, start: int) -> None:
        self._field, self._bytes, self._start = field, memory, start
        self._number = None if field.record else struct.Struct(field.element.char)
        self._records: dict[int, Any] = {}

    def _place(self, index: int | tuple[int, ...]) -> int:
        flat = 0
        indices = index if isinstance(index, tuple) else (index,)
        for position, length in zip(indices, self._field.shape, strict=True):
            if not 0 <= position < length:
                raise IndexError(f"{self._field.name}[{index}] is outside {self._field.shape}")
            flat = flat * length + position
        return self._start + flat * self._field.element.itemsize

    def __getitem__(self, index: int | tuple[int, ...]) -> T:
        place = self._place(index)
        if self._number:
            return self._number.unpack_from(self._bytes.data, place)[0]
        if place not in self._records:
            assert self._field.record
            self._records[place] = self._field.record(self._bytes, place)
        return self._records[place]

    def __setitem__(self, index: int | tuple[int, ...], value: T) -> None:
        assert self._number, "records are copied with copy_record, not assigned"
        self._number.pack_into(self._bytes.data, self._place(index), value)

    @property
    def array(self) -> np.ndarray:
        """The same memory as a numpy array; for Python only."""
        end = self._start + math.prod(self._field.shape) * self._field.element.itemsize
        return self._bytes[self._start : end].view(self._field.element).reshape(self._field.shape)


class Rows(Generic[R]):
    """Any number of records: `rows[i]` in a rule, `rows.array` for numpy."""

    def __init__(self, record: type[R], rows: int | np.ndarray) -> None:
        dtype = dtype_of(record)
        self.record = record
        self.array = rows if isinstance(rows, np.ndarray) else np.zeros(rows, dtype)
        if self.array.dtype != dtype or self.array.ndim != 1 or not self.array.flags.c_contiguous:
            raise TypeError(f"rows of {record.__name__} need a flat array of its dtype")

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: int) -> R:
        if not 0 <= index < len(self):
            raise IndexError(f"row {index} of {len(self)} {self.record.__name__} records")
        return self.record(self.array.view(np.uint8), int(index) * self.array.itemsize)

    def __iter__(self) -> Iterator[R]:
        return (self[index] for index in range(len(self)))

    @property
    def address(self) -> int:
        return int(self.array.ctypes.data)


def _remembered(function: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache`, which mypy will not let take a class as its key."""
    return cache(function)


def new(record: type[R]) -> R:
    """One zeroed record."""
    return Rows(record, 1)[0]


def as_array(record: Record) -> np.ndarray:
    """The record's memory as a structured array of one element."""
    dtype = dtype_of(type(record))
    return record._bytes[record._start : record._start + dtype.itemsize].view(dtype)


def clear_record(record: Record) -> None:
    """Set every field to zero."""
    as_array(record).view(np.uint8)[:] = 0


def copy_record(target: Record, source: Record) -> None:
    """Overwrite `target` with another record of its class."""
    as_array(target)[:] = as_array(source)


def field_at(record: Record, position: int) -> int:
    """Read a field by its position, in a record whose fields all have one type."""
    return getattr(record, _names(type(record))[position])


def set_field_at(record: Record, position: int, value: int) -> None:
    setattr(record, _names(type(record))[position], value)


@_remembered
def _names(record: type) -> list[str]:
    return list(fields_of(record))


@_remembered
def fields_of(record: type) -> dict[str, Field]:
    """The record's fields in order, each at its natural alignment."""
    fields, offset = {}, 0
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        shape: tuple[int, ...] = ()
        if get_origin(kind) is Grid:
            (kind,), size = get_args(kind), getattr(notes[-1], "shape", notes[-1])
            shape = size if isinstance(size, tuple) else (size,)
        nested = kind if issubclass(kind, Record) else None
        element = dtype_of(nested) if nested else np.dtype(notes[0] if notes else kind)
        offset += -offset % element.alignment
        fields[name] = Field(name, offset, element, shape, nested)
        offset += element.itemsize * math.prod(shape)
    return fields


@_remembered
def dtype_of(record: type) -> np.dtype:
    """The numpy dtype that an annotated class describes."""
    return np.dtype([(f.name, f.element, f.shape) for f in fields_of(record).values()], align=True)


def _accessor(field: Field) -> property:
    if field.shape or field.record:

        def part(self: Record) -> Any:
            if field.name not in self._parts:
                start = self._start + field.offset
                if field.shape:
                    self._parts[field.name] = Grid(field, self._bytes, start)
                elif field.record:
                    self._parts[field.name] = field.record(self._bytes, start)
            return self._parts[field.name]

        return property(part)

    number = struct.Struct(field.element.char)

    def read(self: Record) -> Any:
        return number.unpack_from(self._bytes.data, self._start + field.offset)[0]

    def write(self: Record, value: Any) -> None:
        number.pack_into(self._bytes.data, self._start + field.offset, value)

    return property(read, write)
