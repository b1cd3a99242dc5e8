"""Where a page is written."""

import os
from pathlib import Path

from ratings.errors import InputError


def file_named(out: str | Path, usual_name: str) -> Path:
    """`out`, or a file inside it if it is a folder or ends in a slash as a new folder does."""
    path = Path(out).expanduser()
    if not path.is_dir() and not str(out).endswith(("/", os.sep)):
        return path
    if path.exists() and not path.is_dir():
        raise InputError("is a file, not a folder, so it is left alone.", path)
    return path / usual_name
