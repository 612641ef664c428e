---@type vim.lsp.Config
return {
  cmd = { "hnet-lsp" },
  filetypes = { "java" },
  init_options = { status = true },
  handlers = {
    ["hierarchynet/status"] = function(_, status, context)
      require("hierarchynet.status").record(context.client_id, status)
    end,
  },
}
