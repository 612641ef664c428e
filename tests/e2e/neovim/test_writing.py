import re

import pytest

from tests.e2e.editors import COMMENT, SOURCE, STALE, UPDATED, comment_above
from tests.e2e.neovim.user import LOAD_PLUGIN

both_line_ends = pytest.mark.parametrize("line_end", ["\n", "\r\n"])

NATIVE_COMPLETION = """
vim.opt.completeopt:append({ "menuone", "noinsert" })
vim.api.nvim_create_autocmd("LspAttach", {
  callback = function(event)
    vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
  end,
})
"""
# Types just after the request is sent. The server hears of it too late to allow for it.
TYPE_DURING = """
local method = ...
vim.api.nvim_create_autocmd("LspRequest", {
  callback = function(event)
    if event.data.request.method == method then
      vim.api.nvim_buf_set_lines(0, 0, 0, false, { "// typed" })
      return true
    end
  end,
})
"""
SLOW_SYNC = 'vim.lsp.config("hierarchynet", { flags = { debounce_text_changes = 600000 } })'


@both_line_ends
def test_generates_then_updates(user, line_end):
    user.open(STALE, line_end)
    user.until(lambda: "stale-tags" in user.diagnostics)

    user.go_to("Files.write")
    user.change("HierarchyNet generate")
    comment = comment_above(user.text, "public void save")
    assert "@param file " in comment
    assert user.text.replace(comment, "") == STALE

    user.go_to("stock.put(item")
    user.change('execute "normal \\<Plug>(hierarchynet-generate)"')
    user.until(lambda: not user.diagnostics)
    assert "no Javadoc to update" in user.message_from("HierarchyNet update")

    user.command("write")
    expected = UPDATED.replace("    public void save", comment + "    public void save")
    assert user.file.read_bytes() == expected.replace("\n", line_end).encode()


def test_asks_which_parameter_a_tag_now_describes(user):
    user.open(STALE.replace("String item, int quantity", "String item, int reserve, int quantity"))
    user.lua("""
        function vim.ui.select(items, options, choose)
          choose(vim.iter(items):find(function(item)
            return options.format_item(item) == "nTaken is now quantity"
          end))
        end
    """)
    user.go_to("remove(")
    user.change("HierarchyNet update")
    assert "@param quantity the quantity to take" in user.text
    assert "@param reserve " in user.text


def test_replaces_only_the_summary_with_the_one_chosen(user):
    user.open(UPDATED)
    user.lua("""
        function vim.ui.select(items, options, choose)
          _G.chosen = options.format_item(items[#items])
          choose(items[#items])
        end
    """)
    user.go_to("remove(")
    user.change("HierarchyNet replace-summary")
    summary = re.search(r"/\*\*\n     \* (.*?)\n     \*\n", user.text, re.DOTALL)[1]
    markup = re.compile(r"@code|\W")
    assert markup.sub("", summary) == markup.sub("", user.lua("return chosen"))
    assert user.text.replace(summary, "Takes away some 🚲.") == UPDATED


@both_line_ends
def test_documents_the_file_as_one_undo_step(user, line_end):
    user.open(SOURCE, line_end)
    user.command("HierarchyNet document-file")
    user.until(lambda: any("Wrote 5 comments" in message for message in user.messages))
    assert any("skipped 1 declaration" in message for message in user.messages)
    assert COMMENT.subn("", user.text) == (SOURCE, 5)
    user.command("undo")
    assert user.text == SOURCE


def test_cancelling_writes_nothing(user):
    methods = "".join(f"  public int get{n}(int a) {{ return a + {n}; }}\n" for n in range(3000))
    source = f"public class Inventory {{\n{methods}}}\n"
    user.open(source)
    user.command("HierarchyNet document-file")
    user.until(lambda: user.pending("workspace/executeCommand"))
    assert "is being documented" in user.message_from("HierarchyNet document-file")
    assert "Cancelled" in user.message_from("HierarchyNet cancel")
    user.until(lambda: not user.pending("workspace/executeCommand"))
    assert user.text == source


@both_line_ends
def test_completion_writes_the_same_comment_as_the_action(start_neovim, line_end):
    user = start_neovim(LOAD_PLUGIN + NATIVE_COMPLETION)
    user.open(SOURCE, line_end)
    user.go_to("remove(")
    user.change("HierarchyNet generate")
    generated = user.text
    user.command("undo")

    user.go_to("remove(")
    user.nvim.input("O/**")
    user.until(lambda: user.nvim.call("pumvisible"))
    user.nvim.input("<C-Y>")
    user.until(lambda: user.lua("return vim.snippet.active()"))
    assert user.text == generated

    user.nvim.input("<Tab>")
    user.until(lambda: "@param item" in user.nvim.current.line)
    user.nvim.input("what to take<Esc>")
    user.until(lambda: "     * @param item what to take\n" in user.text)


@pytest.mark.parametrize(
    ("command", "method"),
    [
        ("HierarchyNet generate", "codeAction/resolve"),
        ("HierarchyNet document-file", "workspace/executeCommand"),
        ("normal gra", "codeAction/resolve"),
    ],
)
def test_refuses_an_edit_for_an_older_text(start_neovim, command, method):
    user = start_neovim(LOAD_PLUGIN + SLOW_SYNC)
    user.open()
    user.lua("function vim.ui.select(items, _, choose) choose(items[1]) end")
    user.lua(TYPE_DURING, method)
    user.go_to("save(")
    assert "nothing was written" in user.message_from(command)
    assert user.text == "// typed\n" + SOURCE


def test_takes_settings_at_the_start_and_while_running(start_neovim):
    settings = "{ settings = { hierarchynet = { reportMissingJavadoc = true } } }"
    user = start_neovim(LOAD_PLUGIN + f'vim.lsp.config("hierarchynet", {settings})')
    user.open()
    user.until(lambda: "missing-javadoc" in user.diagnostics)

    user.lua("""
        local client = vim.lsp.get_clients({ name = "hierarchynet" })[1]
        client.settings.hierarchynet = { commentStyle = "markdown" }
        client:notify("workspace/didChangeConfiguration", { settings = client.settings })
    """)
    user.until(lambda: not user.diagnostics)
    user.go_to("save(")
    user.change("HierarchyNet")
    assert "    /// @param file " in user.text
