"""Two commands, with no pause between them. Neovim itself checks no version in a fresh buffer."""

import json

import pytest

from tests.e2e import pairs
from tests.e2e.neovim.user import LOAD_PLUGIN, SNIPPET

CHOOSE_FIRST = "function vim.ui.select(items, _, choose) choose(items[1]) end\n"
KINDS = {
    "generate": "refactor.rewrite",
    "replace-summary": "refactor.rewrite.summary",
    "document-file": "source.javadoc",
}


def through_the_plugin(command):
    return f"vim.cmd('HierarchyNet {command.verb}')"


def through_code_actions(command):
    context = f"{{ only = {{ '{KINDS[command.verb]}' }}, diagnostics = {{}} }}"
    return f"vim.lsp.buf.code_action({{ context = {context} }})"


def open_fresh(user, name):
    user.file = user.file.with_name(f"{name}.java")
    user.edit(pairs.SOURCE)


def fire(user, how, commands):
    user.lua("\n".join(f"vim.fn.cursor({each.line}, 20) {how(each)}" for each in commands))


def check(user, buffer, commands):
    def text():
        return "\n".join(buffer[:]) + "\n"

    user.until(lambda: pairs.is_done(text(), commands) and user.is_idle())
    pairs.check(text(), commands)


@pytest.mark.parametrize(
    ("config", "how"),
    [(LOAD_PLUGIN, through_the_plugin), (SNIPPET, through_code_actions)],
    ids=["plugin", "snippet"],
)
def test_every_pair_lands_once_during_start_up_and_after(start_neovim, held_model, config, how):
    words = ", ".join(map(json.dumps, held_model.command))
    held = f'vim.lsp.config("hierarchynet", {{ cmd = {{ {words} }} }})\n'
    user = start_neovim(config + held + CHOOSE_FIRST)
    fired = []
    for number, commands in enumerate(pairs.PAIRS):
        open_fresh(user, f"Early{number}")
        if how is through_code_actions:  # the plugin waits for the server by itself
            user.until(user.is_attached)
        fire(user, how, commands)
        fired.append((user.nvim.current.buffer, commands))
    held_model.release()
    for buffer, commands in fired:
        check(user, buffer, commands)

    for number, commands in enumerate(pairs.PAIRS):
        open_fresh(user, f"Late{number}")
        user.until(user.is_attached)
        fire(user, how, commands)
        check(user, user.nvim.current.buffer, commands)
