import shutil

import pytest
from playwright.sync_api import sync_playwright

_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")  # no longer, as Playwright holds the thread's event loop
def browser():
    if not (chromium := next(filter(None, map(shutil.which, _CHROMIUMS)), None)):
        pytest.skip(f"PATH has none of {', '.join(_CHROMIUMS)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
