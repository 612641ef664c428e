"""Does in a VS Code window what a user would."""

import json
import re
from urllib.parse import quote, urlencode

from playwright.sync_api import TimeoutError, expect

from tests.e2e.editors import until

PATIENCE_MS = 90_000
_RETRY_MS = 4000
_EDITOR = ".editor-instance .monaco-editor"
# The box of a piece of text in a rendered line, whatever spans it is split into.
_BOX_OF = """(line, [start, length]) => {
    const range = document.createRange();
    const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    for (let node, seen = 0; (node = nodes.nextNode()); seen += node.length) {
        if (seen <= start) range.setStart(node, Math.min(start - seen, node.length));
        if (seen < start + length) range.setEnd(node, Math.min(start + length - seen, node.length));
    }
    return range.getBoundingClientRect().toJSON();
}"""
_LABELS = """lines => lines.flatMap(line => [...line.querySelectorAll('span')]
    .map(span => getComputedStyle(span, '::after').content)
    .filter(content => content.includes('%'))
    .map(content => [line.textContent.replaceAll('\\u00a0', ' ').trim(), JSON.parse(content)]))"""

expect.set_options(timeout=PATIENCE_MS)


class Window:
    """A window on `folder`, which it has been told to trust or not."""

    def __init__(self, browser, server, folder, *, trust, **options):
        self.folder, self.file = folder, None
        self.page = browser.new_page(viewport={"width": 1280, "height": 1200}, **options)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.request.post(f"{server.url}login", form={"password": server.password})
        self.page.goto(f"{server.url}?{urlencode({'folder': folder}, quote_via=quote)}")
        self.click("Yes, I trust" if trust else "No, I don't trust")
        self.status = self.page.locator('[id="hierarchynet.hierarchynet.status"]')
        self.lines = self.page.locator(f"{_EDITOR} .view-line")
        self.heat = self.page.locator(f'{_EDITOR} .view-overlays [class*="TextEditorDecoration"]')
        self.squiggles = self.page.locator(f'{_EDITOR} .view-overlays [class*="squiggly"]')
        self.choices = self.page.locator(".quick-input-list .monaco-list-row")
        self.keyboard = self.page.keyboard

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()

    def until(self, probe):
        return until(probe, lambda: self.page.wait_for_timeout(50), self._screen)

    def click(self, button):
        self.page.get_by_role("button", name=button).click()

    def run(self, command):
        self._pick(f">{command}", command)

    def open(self, name):
        self.file = self.folder / name
        self._pick(name, name)
        expect(self.page.locator(f'{_EDITOR}.focused[data-uri$="/{name}"]')).to_be_visible()

    def text(self):
        """What the editor has saved, which it does after each change."""
        return self.file.read_bytes().decode()

    def configure(self, **settings):
        section = {f"hierarchynet.{key}": value for key, value in settings.items()}
        (self.folder / ".vscode").mkdir(exist_ok=True)
        (self.folder / ".vscode" / "settings.json").write_text(json.dumps(section))

    def go_to(self, code):
        self.page.mouse.click(*self._point(code))

    def hover(self, code, wanted):
        self.go_to(code)
        hover = self.page.locator(".monaco-hover:visible", has_text=wanted)
        return self._summon(hover, "ControlOrMeta+k", "ControlOrMeta+i")

    def code_action(self, title):
        """Waits for the light bulb, as listing actions for it voids those of an open menu."""
        expect(self.page.locator(f'{_EDITOR} [class*="lightbulb" i]:visible').first).to_be_visible()
        action = self.page.locator(".action-widget .monaco-list-row", has_text=title).first
        self._summon(action, "ControlOrMeta+.")
        action.hover(force=True)  # the menu ignores the mouse until it has moved
        action.click()

    def notification(self, text):
        return self.page.locator(".notification-list-item", has_text=text)

    def heat_labels(self):
        """Maps each line of code to the label at its end."""
        return dict(self.lines.evaluate_all(_LABELS))

    def _pick(self, typed, label):
        """Asks again until it is listed, as extensions load after the window opens."""
        box = self.page.locator(".quick-input-box input")
        choice = self.choices.filter(has=self.page.get_by_text(label, exact=True)).first

        def ask():
            self.keyboard.press("F1")
            if not self._appears(box):
                return False
            box.fill(typed)
            return self._appears(choice)

        self.until(ask)
        choice.click()

    def _summon(self, widget, *keys):
        """Asks again until it shows: the server may be starting, and gives no late hover."""

        def ask():
            for key in ("Escape", *keys):
                self.keyboard.press(key)
            return self._appears(widget)

        self.until(ask)
        return widget

    def _appears(self, locator):
        try:
            locator.first.wait_for(timeout=_RETRY_MS)
        except TimeoutError:
            return False
        return True

    def _point(self, code):
        """A point at which a click puts the cursor before `code`."""
        pattern = re.compile(r"\s".join(map(re.escape, code.split(" "))))
        line = self.lines.filter(has_text=pattern)
        text = line.text_content()
        start = len(text[: pattern.search(text).start()].encode("utf-16-le")) // 2
        box = line.evaluate(_BOX_OF, [start, 1])
        return box["x"] + box["width"] / 3, box["y"] + box["height"] / 2

    def _screen(self):
        return self.page.locator("body").inner_text()
