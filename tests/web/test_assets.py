"""A page's styles and scripts arrive joined."""

import re

import pytest

from upcard.web.assets import script
from upcard.web.rendering import STATIC, STATIC_PATH


@pytest.mark.parametrize("name", sorted(file.stem for file in STATIC.glob("js/*")))
def test_a_script_keeps_to_the_imports_and_exports_that_can_be_joined(name):
    joined = script(name)
    assert re.findall(r"^(?:import|export)\b \w*", joined, re.MULTILINE) == ["export const"]
    assert not re.search(r"^const \{[^}]* as ", joined, re.MULTILINE)


def test_the_gms_page_asks_for_one_script_and_for_its_styles_together(sample):
    page = sample.ask("GET", sample.gm.page, sample.gm.browser).text
    (code,) = re.findall(r'<script [^>]*src="([^"]+)"', page)
    styles, _dark = re.findall(r'rel="stylesheet" href="([^"]+)"', page)
    assert sample.ask("GET", code).text.count("new WebSocket") == 1
    assert all(rule in sample.ask("GET", styles).text for rule in (":root {", "#lists {"))


@pytest.mark.parametrize("path", ["css/base+nothing.css", "css/base+base.css", "js/dom+gm.js", "css/.css"])
def test_only_our_own_files_are_joined_and_each_once(sample, path):
    assert sample.ask("GET", f"{STATIC_PATH}/{path}").status_code == 404
