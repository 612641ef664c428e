import shutil

import pytest

from tests.e2e.editors import SOURCE, comment_above
from tests.e2e.neovim.user import LOAD_PLUGIN, PLUGIN, SNIPPET
from tools.paths import ROOT


@pytest.mark.parametrize("config", [SNIPPET, SNIPPET + LOAD_PLUGIN], ids=["alone", "with plugin"])
def test_the_snippet_starts_one_server_that_writes_and_hovers(start_neovim, config):
    user = start_neovim(config)
    user.open()
    user.go_to("save(")
    chosen = 'function(action) return action.title == "Generate Javadoc" end'
    user.change(f"lua vim.lsp.buf.code_action({{ apply = true, filter = {chosen} }})")
    assert user.text.replace(comment_above(user.text, "public void save"), "") == SOURCE
    assert "Generated summary" in user.hover(r"void \zssave(")
    assert user.lua("return #vim.lsp.get_clients()") == 1


def test_the_whole_repository_works_as_a_package(start_neovim, tmp_path):
    packages = tmp_path / "data/nvim/site/pack/mine/start"
    packages.mkdir(parents=True)
    (packages / "hierarchynet").symlink_to(ROOT)
    user = start_neovim("")
    user.open()
    user.until(lambda: "onnx on cpu" in user.message_from("HierarchyNet status"))

    health = user.health()
    assert "onnx on cpu" in health
    assert "may not choose the model" in health
    assert "ERROR" not in health

    user.command("help :HierarchyNet")
    assert "*:HierarchyNet*" in user.nvim.current.line


@pytest.mark.parametrize("is_package", [True, False], ids=["package", "plugin manager"])
def test_the_users_after_folder_overrides_the_plugin(start_neovim, tmp_path, is_package):
    mine = tmp_path / "config/nvim/after/lsp/hierarchynet.lua"
    mine.parent.mkdir(parents=True)
    mine.write_text('return { cmd = { "my-server" } }')
    if is_package:
        packages = tmp_path / "data/nvim/site/pack/mine/start"
        packages.mkdir(parents=True)
        (packages / "hierarchynet").symlink_to(ROOT)
    user = start_neovim("" if is_package else f"vim.opt.runtimepath:prepend([[{ROOT}]])")
    assert user.lua("return vim.lsp.config.hierarchynet.cmd") == ["my-server"]
    assert user.lua("return vim.lsp.config.hierarchynet.filetypes") == ["java"]


def test_the_help_tags_are_current_and_cover_every_subcommand(user, tmp_path):
    shutil.copy(PLUGIN / "doc/hierarchynet.txt", tmp_path)
    user.lua("vim.cmd.helptags(...)", str(tmp_path))
    tags = (tmp_path / "tags").read_text()
    assert tags == (PLUGIN / "doc/tags").read_text()

    names = user.nvim.call("getcompletion", "HierarchyNet ", "cmdline")
    assert "heat-map" in names
    for keys in (f"<Plug>(hierarchynet-{name})" for name in names):
        assert keys in tags
        assert user.nvim.call("maparg", keys, "n")


def test_a_missing_server_gives_one_message(start_neovim):
    user = start_neovim(LOAD_PLUGIN + 'vim.lsp.config("hierarchynet", { cmd = { "not-there" } })')
    user.edit()
    user.command("edit Other.java")
    (message,) = user.until(lambda: user.messages)
    assert "`not-there` was not found" in message
    assert "`pip install .` in a clone" in message
    assert user.message_from("HierarchyNet generate") == message
    assert "ERROR `not-there` was not found" in user.health()


def test_commands_say_why_they_do_nothing(user):
    assert "not a Java buffer" in user.message_from("HierarchyNet heat-map")
    assert "Use one of: cancel, " in user.message_from("HierarchyNet nonsense")
    user.open()
    assert "no Javadoc to generate" in user.message_from("HierarchyNet generate")
    assert "no summary to replace" in user.message_from("HierarchyNet replace-summary")
    assert "not being documented" in user.message_from("HierarchyNet cancel")
    assert "not modifiable" in user.message_from("setlocal nomodifiable | HierarchyNet generate")
    assert user.text == SOURCE
    assert "Save this buffer" in user.message_from("enew | setfiletype java | HierarchyNet")


@pytest.mark.parametrize("trusted", [False, True])
def test_a_project_chooses_the_model_only_if_the_user_allows_it(start_neovim, trusted):
    trust = 'vim.lsp.config("hierarchynet", { init_options = { trusted = true } })'
    user = start_neovim(LOAD_PLUGIN + trust * trusted)
    user.file.with_name(".hierarchynet.toml").write_text('model = "./no-such-model"')
    user.open()
    user.go_to("save(")
    if trusted:
        user.command("HierarchyNet generate")
        user.until(lambda: "no-such-model" in "".join(user.messages))
        assert user.text == SOURCE
    else:
        user.change("HierarchyNet generate")
        history = user.nvim.command_output  # Neovim 0.11 prints a server's warnings itself
        user.until(lambda: ".hierarchynet.toml" in history("messages") + "".join(user.messages))
