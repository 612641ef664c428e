"""The page of `hnet explain --html`, in a real browser."""

import pytest

from hierarchynet import Model
from hnet_server.cli.main import main
from tools.paths import EXAMPLE

PAINTED = '#code [class*="heat-"]'


@pytest.fixture
def open_page(browser, tmp_path):
    """Checks too that the page asks for nothing but itself, and logs no error."""
    page, output, requests, errors = browser.new_page(), tmp_path / "out.html", [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))

    def opened(location):
        assert main(["explain", location, "--html", str(output)]) == 0
        page.goto(output.as_uri())
        return page

    yield opened
    page.close()
    assert (requests, errors) == ([output.as_uri()], [])


@pytest.fixture(scope="module")
def explanation():
    return Model().explain(EXAMPLE.read_text(), 20)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_the_page_shows_the_heat_and_each_kind_of_edge_can_be_hidden(open_page, explanation):
    page, source = open_page(f"{EXAMPLE}:20"), EXAMPLE.read_text()
    assert page.text_content("h1") == explanation.summary.replace("`", "")
    assert texts(page, ".line") == [line[4:] for line in source.splitlines()[19:26]]
    for level in range(1, 6):
        heat = [source[span.start : span.end] for span in explanation.heat if span.level == level]
        assert texts(page, f"#code .heat-{level}") == heat
    assert page.locator("#vertices button").count() == len(explanation.vertices)
    for kind in ("ast", "next_subtree", "control", "data"):
        shown = page.locator(f"g.{kind}:visible")
        assert shown.count() == sum(edge.kind == kind for edge in explanation.edges) > 0
        page.uncheck(f"input[value={kind}]")
        assert shown.count() == 0


def test_a_word_shows_its_code_by_pointer_click_and_keyboard(open_page, explanation):
    page = open_page(f"{EXAMPLE}:20")
    overview, words = texts(page, PAINTED), page.locator("h1 button")
    assert words.count() == len(explanation.words) > 1

    def shows(index):
        tokens = explanation.words[index].tokens
        expected = [token.text for token in tokens if token.share >= 0.01]
        return sorted(texts(page, PAINTED)) == sorted(expected)

    page.keyboard.press("Tab")
    assert shows(0)
    page.keyboard.press("Enter")
    words.nth(1).hover()
    assert shows(1)
    page.mouse.move(0, 0)
    assert shows(0)
    words.nth(1).click()
    page.mouse.move(0, 0)
    assert shows(1)
    page.keyboard.press("Escape")
    assert texts(page, PAINTED) == overview


def test_a_vertex_marks_its_code_and_names_what_it_depends_on(open_page):
    page = open_page(f"{EXAMPLE}:20")
    page.locator("#vertices button", has_text="stock.put").hover()
    assert texts(page, ".marked") == ["stock.put(item, available - quantity)"]
    assert "Takes data from lines 20, 21. Is controlled by line 22." in page.text_content("#detail")
    assert page.locator("g.data:not(.aside)").count() == 2


def test_users_text_stays_text_in_both_themes(open_page, tmp_path):
    call = 'log("😀</script><!--<script><img src=x onerror=alert(1)>$data &amp; \u202e")'
    file = tmp_path / "<b>&$style.java"
    file.write_text(f"class Secret {{\nvoid f() {{ {call}; g(); }} }}", encoding="utf-8")
    page = open_page(f"{file}:2")
    assert texts(page, PAINTED) == ["void f()", call.replace("\u202e", r"\u202e"), "g()"]
    assert page.title() == f"f in {file.name}"
    assert page.locator("img, #place b").count() == 0
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
