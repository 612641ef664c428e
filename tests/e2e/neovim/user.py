"""Drives a real, headless Neovim as a user would."""

import pynvim
import pytest

from tests.e2e.editors import SOURCE, until
from tools.paths import ROOT

PLUGIN = ROOT / "editors" / "nvim"
LOAD_PLUGIN = f"vim.opt.runtimepath:append([[{PLUGIN}]])\n"
SNIPPET = (PLUGIN / "hierarchynet.lua").read_text()
_RECORD_MESSAGES = """
_G.messages = {}
function vim.notify(message) table.insert(messages, message) end
"""


class NeovimUser:
    def __init__(self, home, config=LOAD_PLUGIN):
        init = home / "config" / "nvim" / "init.lua"
        init.parent.mkdir(parents=True, exist_ok=True)
        init.write_text(_RECORD_MESSAGES + config, encoding="utf-8")
        self.file = home / "my café" / "Inventory.java"
        self.file.parent.mkdir()
        self.nvim = pynvim.attach("child", argv=["nvim", "--embed", "--headless", "-n"])
        self.lua, self.command = self.nvim.exec_lua, self.nvim.command

    def quit(self):
        error = self.nvim.vvars["errmsg"]
        with pytest.raises(EOFError):
            self.command("qall!")
        self.nvim.close()
        assert not error

    def until(self, probe):
        return until(
            probe,
            pause=lambda: self.lua("vim.wait(20)"),
            describe=lambda: f"{self.messages}\n{self.nvim.vvars['errmsg']}\n{self.text}",
        )

    def edit(self, source=SOURCE, line_end="\n"):
        self.file.write_text(source, encoding="utf-8", newline=line_end)
        self.lua("vim.cmd.edit(vim.fn.fnameescape(...))", str(self.file))

    def open(self, source=SOURCE, line_end="\n"):
        self.edit(source, line_end)
        self.until(self.is_attached)

    def is_attached(self):
        return self.lua("return #vim.lsp.get_clients({ bufnr = 0 })")

    def is_idle(self):
        return self.lua("return vim.tbl_isempty(vim.lsp.get_clients()[1].requests)")

    def go_to(self, pattern):
        assert self.nvim.call("search", pattern, "cw")

    def change(self, command):
        """Runs a command, and waits for the edit that it leads to."""
        before = self.text
        self.command(command)
        self.until(lambda: self.text != before)

    def message_from(self, command):
        self.lua("messages = {}")
        self.command(command)
        (message,) = self.until(lambda: self.messages)
        return message

    def hover(self, pattern):
        """Presses K until it shows something, as the server answers null while it is busy."""
        self.command("fclose!")
        self.go_to(pattern)

        def press():
            self.command("normal K")
            self.until(lambda: not self.pending("textDocument/hover"))
            return self.lua("""
                local window = vim.b.lsp_floating_preview
                return window and vim.api.nvim_win_is_valid(window)
                  and vim.fn.getbufline(vim.api.nvim_win_get_buf(window), 1, "$")
            """)

        return "\n".join(self.until(press))

    def pending(self, method):
        requests = self.lua("return vim.tbl_values(vim.lsp.get_clients()[1].requests)")
        return any(request["method"] == method for request in requests)

    def health(self):
        self.command("checkhealth hierarchynet")
        self.until(lambda: self.nvim.current.buffer.options["filetype"] == "checkhealth")
        return self.text

    @property
    def text(self):
        return "\n".join(self.nvim.current.buffer[:]) + "\n"

    @property
    def messages(self):
        return self.lua("return messages")

    @property
    def diagnostics(self):
        return [diagnostic["code"] for diagnostic in self.lua("return vim.diagnostic.get(0)")]
