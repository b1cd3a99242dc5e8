import pytest

from tests.sim.report.browsers import start_chromium, start_firefox


@pytest.fixture(
    scope="session", params=[start_chromium, start_firefox], ids=["chromium", "firefox"]
)
def browser(request):
    with request.param() as driver:
        yield driver
