"""Downloads through nflreadpy, tried again after a failure that may pass."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from time import sleep

import pandas as pd

WAITS = (1.0, 4.0)  # seconds before each further try
LONGEST_WAIT = 30.0  # whatever the server asks for
_NOT_FOUND = (404, 410)
_MAY_PASS = (408, 429, 500, 502, 503, 504)


class DownloadError(Exception):
    """Why a file did not arrive. One that is `unpublished` is no fault of the connection."""

    def __init__(
        self, cause: str, *, unpublished: bool = False, may_pass: bool = False, wait: float = 0
    ) -> None:
        super().__init__(cause)
        self.unpublished, self.may_pass, self.wait = unpublished, may_pass, wait


def download(
    loader: str, seasons: list[int], options: Mapping[str, str], *, fresh: bool, patient: bool
) -> pd.DataFrame:
    """Call a loader of nflreadpy's: past its cache if `fresh`, and only once unless `patient`."""
    import nflreadpy

    waits = list(WAITS if patient else ())
    while True:
        try:
            with _own_settings(fresh):
                return getattr(nflreadpy, loader)(*seasons, **options).to_pandas()
        except (ConnectionError, ValueError) as trouble:
            failure = _explained(trouble)
        if not (failure.may_pass and waits):
            raise failure
        sleep(min(max(waits.pop(0), failure.wait), LONGEST_WAIT))


@contextmanager
def _own_settings(fresh: bool) -> Iterator[None]:
    """A copy of the caller's settings, which caches on disk unless he chose otherwise."""
    module = import_module("nflreadpy.config")
    theirs, changes = module.get_config(), {}
    if "cache_mode" not in theirs.model_fields_set:
        changes["cache_mode"] = module.CacheMode.FILESYSTEM
    if fresh:
        changes["cache_duration"] = 0
    vars(module)["config"] = theirs.model_copy(update=changes)
    try:
        yield
    finally:
        vars(module)["config"] = theirs


def _explained(trouble: Exception) -> DownloadError:
    """nflreadpy gives every failure one of two types; the error behind it tells them apart."""
    behind = trouble.__cause__
    if isinstance(trouble, ValueError) and behind is None:  # a season outside the release
        return DownloadError(f"not published: {trouble}", unpublished=True)
    response = getattr(behind, "response", None)
    if response is not None and not response.ok:
        status = response.status_code
        if status in _NOT_FOUND:
            return DownloadError("not published", unpublished=True)
        asked = response.headers.get("Retry-After", "")
        return DownloadError(
            f"the server answered {status} {response.reason}".strip(),
            may_pass=status in _MAY_PASS,
            wait=float(asked) if asked.isdecimal() else 0,
        )
    kind = type(behind).__name__
    if isinstance(trouble, ValueError) or kind in ("ChunkedEncodingError", "ContentDecodingError"):
        return DownloadError("the file arrived cut off or damaged", may_pass=True)
    cause = "the server did not answer in time" if "Timeout" in kind else "no connection"
    return DownloadError(cause, may_pass=True)
