"""Real browsers for the tests. They open pages from files, and reach no network."""

import base64
import io
import os
import shutil

import pytest
from pypdf import PdfReader
from selenium import webdriver

DESKTOP, PHONE, SIDEWAYS = (1280, 900), (360, 740), (740, 360)
A4 = {"width": 21.0, "height": 29.7}  # centimetres; narrower than Letter
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def _find(what, *names):
    for path in filter(None, map(shutil.which, names)):
        return path
    return pytest.skip(f"no {what} on PATH (looked for {', '.join(names)})")


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = _find("Chromium", "chromium", "chromium-browser", "google-chrome")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # who cannot use its sandbox
    for flag in ["--headless", "--disable-gpu", *_QUIET, *["--no-sandbox"] * as_root]:
        options.add_argument(flag)
    options.enable_bidi = True
    return webdriver.Chrome(options, webdriver.ChromeService(_find("driver", "chromedriver")))


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("Firefox", "firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_find("driver", "geckodriver")))


def visit(browser, file, size=DESKTOP, fragment=""):
    """Open a page afresh in a viewport of this size, which may be smaller than any window."""
    browser.get("about:blank")
    viewport = dict(zip(("width", "height"), size, strict=True))
    browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=viewport)
    browser.get(file.as_uri() + fragment)


def evaluate(browser, script):
    """Run statements among the page's own constants, which Firefox hides from `execute_script`."""
    return browser.execute_script("return window.eval(arguments[0])", f"(() => {{ {script} }})()")


def print_to_pdf(browser):
    """Not by `print_page`, which Chromium's driver gives up on after ten seconds."""
    tab = browser.current_window_handle
    return base64.b64decode(browser.browsing_context.print(tab, page=A4, shrink_to_fit=False))


def printed_pages(browser):
    return PdfReader(io.BytesIO(print_to_pdf(browser))).pages
