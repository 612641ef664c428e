import re
import sys

import pytest
from playwright.sync_api import expect

from tests.e2e.editors import COMMENT, SOURCE, STALE, UPDATED, comment_above
from tests.e2e.vscode.stand_in import plant_delaying
from tests.e2e.vscode.window import Window

INDENTED = SOURCE.replace("    public boolean", "    \n    public boolean")
FILES = {
    "Generate": SOURCE.replace("\n", "\r\n"),
    "Update": STALE,
    "QuickFix": STALE,
    "Replace": UPDATED,
    "Ambiguous": STALE.replace("int quantity", "int limit, int quantity"),
    "Late": SOURCE,
    "Whole": SOURCE,
    "Complete": INDENTED,
    "Markdown": INDENTED,
    "Explain": SOURCE,
    "Heat": SOURCE,
    "Settings": SOURCE,
}
TOGGLE = "HierarchyNet: Toggle Heat Map"


@pytest.fixture(scope="module")
def window(browser, code_server, server_on_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("my café")
    for name, text in FILES.items():
        (folder / f"{name}.java").write_bytes(text.encode())
    with Window(browser, code_server, folder, trust=True) as window:
        window.configure()
        window.open("Explain.java")
        expect(window.status).to_contain_text("HierarchyNet: shipped · cpu")
        yield window


def test_the_key_generates_a_comment_in_the_files_line_ends(window):
    window.open("Generate.java")
    window.go_to("Files.write")
    window.keyboard.press("Meta+Alt+j" if sys.platform == "darwin" else "Shift+Alt+j")
    comment = window.until(
        lambda: comment_above(window.text().replace("\r\n", "\n"), "public void save")
    )
    assert "@param file " in comment
    assert window.text().replace(comment.replace("\n", "\r\n"), "") == FILES["Generate"]


def test_the_same_command_updates_a_comment(window):
    window.open("Update.java")
    window.go_to("int available")
    window.run("HierarchyNet: Generate or Update Javadoc")
    window.until(lambda: window.text() == UPDATED)
    window.run("HierarchyNet: Generate or Update Javadoc")
    expect(window.notification("no Javadoc to write or update")).to_be_visible()


def test_a_stale_tag_is_reported_with_a_quick_fix(window):
    window.open("QuickFix.java")
    expect(window.squiggles.first).to_be_attached()
    window.go_to("nTaken")
    window.code_action("Update Javadoc")
    window.until(lambda: window.text() == UPDATED)
    expect(window.squiggles).to_have_count(0)


def test_the_command_asks_when_a_renamed_parameter_is_ambiguous(window):
    window.open("Ambiguous.java")
    window.go_to("int available")
    window.run("HierarchyNet: Generate or Update Javadoc")
    window.choices.filter(has_text="nTaken is now limit").click()
    window.until(lambda: "@param limit the quantity to take\n" in window.text())


def test_the_picked_summary_replaces_the_written_one(window):
    window.open("Replace.java")
    window.go_to("int available")
    window.run("HierarchyNet: Replace Summary...")
    expect(window.page.get_by_placeholder("Choose the new summary")).to_be_visible()
    first_word = window.choices.last.inner_text().split()[0]
    window.choices.last.click()
    text = window.until(lambda: "Takes away" not in (text := window.text()) and text)
    before, after = UPDATED.split("Takes away some 🚲.")
    assert text.startswith(before + first_word)
    assert text.endswith(after)


def test_documenting_a_file_is_one_undo_step(window):
    window.open("Whole.java")
    window.run("HierarchyNet: Document This File")
    window.until(lambda: len(COMMENT.findall(window.text())) == 5)
    assert COMMENT.sub("", window.text()) == SOURCE
    window.go_to("class Inventory")
    window.keyboard.press("ControlOrMeta+z")
    window.until(lambda: window.text() == SOURCE)


@pytest.mark.parametrize(
    ("name", "typed", "shape"),
    [
        ("Complete", "/**", r"    /\*\*\n     \* Mine\.\n     \*\n(     \* .*\n)+     \*/\n"),
        ("Markdown", "///", r"    /// Mine\.\n    ///\n(    /// .*\n)+"),
    ],
    ids=["javadoc", "markdown"],
)
def test_completion_writes_an_indented_comment_with_tab_stops(window, name, typed, shape):
    window.open(f"{name}.java")
    window.go_to("public boolean contains")
    window.keyboard.press("ArrowUp")
    window.keyboard.type(typed)
    window.page.locator(".suggest-widget").get_by_text("Javadoc (HierarchyNet)").click()
    expect(window.lines.filter(has_text="@param")).to_be_visible()
    window.keyboard.insert_text("Mine.")
    window.keyboard.press("Tab")
    window.keyboard.insert_text("my item")
    text = window.until(lambda: "@param item my item\n" in (text := window.text()) and text)
    assert re.sub(shape + "(?=    public boolean contains)", "", text) == SOURCE


def test_hovers_explain_a_method_and_a_statement(window):
    window.open("Explain.java")
    expect(window.hover("remove(", "Generated summary:")).to_contain_text("%")
    expect(window.hover("throw new", "Rank")).to_contain_text("available < quantity")


def test_the_heat_map_follows_the_cursor_and_the_text(window):
    def labelled(code):
        return window.until(lambda: code in (labels := window.heat_labels()) and labels)

    def ranks(labels):
        return sorted(int(rank) for rank in re.findall(r"#(\d+) · <?\d+%", str(labels.values())))

    window.open("Heat.java")
    window.go_to("int available")
    window.run(TOGGLE)
    assert ranks(labelled("if (available < quantity) {")) == [1, 2, 3, 4, 5]
    colours = window.heat.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert len(colours) >= 5
    assert "rgba(0, 0, 0, 0)" not in colours

    window.keyboard.press("ControlOrMeta+Enter")
    window.keyboard.insert_text("available++;")
    window.until(lambda: ranks(window.heat_labels()) == [1, 2, 3, 4, 5, 6])

    window.go_to("Files.write")
    assert ranks(labelled("Files.write(file, stock.keySet());")) == [1, 2]

    window.run(TOGGLE)
    expect(window.heat).to_have_count(0)
    assert window.heat_labels() == {}


def test_a_setting_takes_effect_while_the_server_runs(window):
    window.open("Settings.java")
    window.configure(reportMissingJavadoc=True)
    expect(window.squiggles).to_have_count(5)
    window.configure()
    expect(window.squiggles).to_have_count(0)


def test_an_edit_made_for_older_text_is_refused(window):
    gate = window.folder / "gate"
    ran = plant_delaying(window.folder / "delaying", gate)
    window.open("Late.java")
    window.configure(**{"server.path": "delaying"})
    window.until(ran.exists)
    expect(window.status).to_contain_text("shipped")

    window.go_to("Files.write")
    window.code_action("Generate Javadoc")
    window.until(gate.exists)
    window.go_to("import java.io")
    window.keyboard.insert_text("package meanwhile;\n")
    window.until(lambda: "meanwhile" in window.text())
    gate.unlink()
    expect(window.notification("The file changed")).to_be_visible()
    assert window.text() == "package meanwhile;\n" + SOURCE
    window.configure()
