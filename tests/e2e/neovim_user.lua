-- Does what a user does on `save`: picks the action, writes the file and asks for the hover.
local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 20), "timed out waiting for " .. what)
end

local function floating_window()
  return vim.iter(vim.api.nvim_list_wins()):find(function(window)
    return vim.api.nvim_win_get_config(window).relative ~= ""
  end)
end

vim.cmd.edit(arg[1])
wait_for("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.api.nvim_buf_set_lines(0, 0, 0, false, { "// typed after opening 🚲" })
vim.fn.search("save(")
local tick = vim.b.changedtick
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.title == "Generate Javadoc"
  end,
})
wait_for("the edit", function()
  return vim.b.changedtick > tick
end)
vim.cmd.write()

vim.fn.search("void \\zssave(")
vim.lsp.buf.hover()
wait_for("the hover", floating_window)
local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(floating_window()), 0, -1, false)
io.stdout:write(table.concat(lines, "\n"))
