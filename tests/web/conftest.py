"""A real browser for the tests of the web form."""

import os
import shutil

import pytest


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("GROUNDRULES_CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def shelf(asking):
    """These tests go through an interview of four questions."""
    return asking
