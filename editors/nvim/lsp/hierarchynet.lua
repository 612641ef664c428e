---@type vim.lsp.Config
return {
  cmd = { "hnet-lsp" },
  filetypes = { "java" },
  -- Neovim takes versioned edits without saying so, and only those can be told to be stale.
  capabilities = { workspace = { workspaceEdit = { documentChanges = true } } },
  init_options = { status = true },
  handlers = {
    ["hierarchynet/status"] = function(_, status, context)
      require("hierarchynet.status").record(context.client_id, status)
    end,
  },
}
