if vim.g.loaded_hierarchynet then
  return
end
vim.g.loaded_hierarchynet = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("HierarchyNet needs Neovim 0.11 or newer.", vim.log.levels.WARN)
  return
end

local commands = require("hierarchynet.commands")

vim.api.nvim_create_user_command("HierarchyNet", function(command)
  commands.run(command.fargs[1] or "generate")
end, { nargs = "?", bar = true, complete = commands.complete, desc = "Write and explain Javadoc" })

for name, subcommand in pairs(commands.subcommands) do
  local keys = ("<Plug>(hierarchynet-%s)"):format(name)
  vim.keymap.set("n", keys, subcommand.run, { desc = subcommand.description })
end

local group = vim.api.nvim_create_augroup("hierarchynet", {})

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "java",
  once = true,
  callback = vim.schedule_wrap(function()
    require("hierarchynet.server").warn_if_missing()
  end),
})

vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "hierarchynet" then
      require("hierarchynet.stale_edits").guard(client)
    end
  end,
})

vim.lsp.enable("hierarchynet")
