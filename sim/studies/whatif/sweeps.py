"""A scenario with a `sweep` stands for one scenario for each combination of its values."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from ratings.errors import InputError, close_matches
from ratings.model.settings import Section
from ratings.tables.text_files import validated

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class _Range(Section):
    first: float = Field(alias="from", ge=-1e9, le=1e9)
    to: float = Field(ge=-1e9, le=1e9)
    step: float = Field(default=1, ge=1e-9)


@dataclass(frozen=True)
class _Steps:
    """A range's values, which are counted before any is made."""

    given: _Range

    def __len__(self) -> int:
        return max(math.floor((self.given.to - self.given.first) / self.given.step + 1e-9) + 1, 0)

    def __iter__(self) -> Iterator[float]:
        values = (round(self.given.first + n * self.given.step, 9) for n in range(len(self)))
        return (value if value % 1 else int(value) for value in values)


class Sweep:
    def __init__(self, given: Mapping[str, Any], teams: Sequence[str]) -> None:
        self._values = {name: _values(name, values, teams) for name, values in given.items()}
        self.size = math.prod(map(len, self._values.values()))

    def expand(self, name: str, changes: list[Any]) -> Iterator[tuple[str, list[Any], dict]]:
        """Each scenario's name, changes and values."""
        used = set(_PLACEHOLDER.findall(repr(changes)))
        for variable in sorted(used - set(self._values)) if self._values else ():
            hint = close_matches(variable, self._values)
            raise InputError(f"{{{variable}}} is not in its sweep.{hint}")
        for variable in self._values:
            if variable not in used:
                raise InputError(f'no change uses the sweep\'s {variable}; write "{{{variable}}}".')
        for combination in itertools.product(*self._values.values()):
            values = dict(zip(self._values, combination, strict=True))
            unnamed = [
                f"{key} {value}" for key, value in values.items() if f"{{{key}}}" not in name
            ]
            title = _in_text(name, values) + (f" ({', '.join(unnamed)})" if unnamed else "")
            yield title, _filled(changes, values), values


def _values(name: str, given: Any, teams: Sequence[str]) -> Sequence[Any] | _Steps:
    values: Sequence[Any] | _Steps
    if isinstance(given, str) and given.casefold() == "all":
        values = teams
    elif isinstance(given, Mapping):
        values = _Steps(validated(_Range, given))
    elif isinstance(given, list | tuple | range):
        values = given
    else:
        raise InputError(
            f'the sweep\'s {name} must be a list, "all" for every team, or a range like '
            "{ from = 1, to = 5, step = 2 }."
        )
    if not len(values):
        raise InputError(f"the sweep's {name} has no values.")
    return values


def _in_text(text: str, values: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    """A placeholder that stands alone keeps its value's type."""
    if isinstance(template, Mapping):
        return {key: _filled(part, values) for key, part in template.items()}
    if isinstance(template, list | tuple):
        return [_filled(part, values) for part in template]
    if not isinstance(template, str):
        return template
    alone = _PLACEHOLDER.fullmatch(template)
    return values[alone[1]] if alone and alone[1] in values else _in_text(template, values)
