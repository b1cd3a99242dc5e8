"""league.toml: the settings as commented TOML, and back."""

from pathlib import Path
from typing import Literal, get_args, get_origin

import tomli_w
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ratings.model.settings import Settings
from ratings.tables.text_files import check_format_version, read_toml, validated

FORMAT_VERSION = 2
_EDITION_OF_FORMAT = {1: 1, 2: 2}  # for a league that names none
_HEAD = f"""\
# A snapsim league. Delete a setting to get its default; era and playoffs then follow the season.
format_version = {FORMAT_VERSION}
"""


def read_settings(path: Path) -> Settings:
    """A league without a name takes its folder's."""
    values = read_toml(path)
    version = values.pop("format_version", None)
    check_format_version(version, path, FORMAT_VERSION)
    defaults = {"name": path.resolve().parent.name, "edition": _EDITION_OF_FORMAT[version]}
    return validated(Settings, defaults | values, path)


def settings_text(settings: Settings) -> str:
    return _HEAD + _section_text(settings)


def _section_text(section: BaseModel) -> str:
    lines, tables = [], []
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, BaseModel):
            about = (type(value).__doc__ or "").partition("\n")[0].partition(". `")[0]
            tables.append(f"\n# {about}\n[{name}]\n{_section_text(value)}")
        elif isinstance(value, dict):
            tables.append(f"\n# {field.description}\n{tomli_w.dumps({name: value})}")
        elif value is not None:
            line, about = tomli_w.dumps({name: value}).rstrip(), describe_field(field)
            lines.append(f"{line:<38}  # {about}\n" if about else f"{line}\n")
    return "".join(lines + tables)


def field_range(field: FieldInfo) -> tuple[float, ...]:
    """A numeric field's lowest and highest value, or nothing."""
    ends = (getattr(rule, end, None) for end in ("ge", "le") for rule in field.metadata)
    return tuple(end for end in ends if end is not None)


def field_choices(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def describe_field(field: FieldInfo) -> str:
    """What a field means and what it may hold."""
    values = ", ".join(field_choices(field)) or " to ".join(f"{e:g}" for e in field_range(field))
    if field.description and values:
        return f"{field.description} ({values})"
    return field.description or values
