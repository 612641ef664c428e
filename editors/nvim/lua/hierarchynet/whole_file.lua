-- Documents a whole file, with progress on the command line.
local actions = require("hierarchynet.actions")
local server = require("hierarchynet.server")

local M = {}

---@type table<integer, integer?> the newest request's id, by buffer
local requests = {}

---@param buffer integer
local function token_for(buffer)
  return "hierarchynet.documentFile/" .. buffer
end

---@param client vim.lsp.Client
---@param buffer integer
local function is_running(client, buffer)
  local request = client.requests[requests[buffer]]
  return request and request.type == "pending" and request.method == "workspace/executeCommand"
end

vim.api.nvim_create_autocmd("LspProgress", {
  group = vim.api.nvim_create_augroup("hierarchynet.whole_file", {}),
  pattern = { "report", "end" },
  callback = function(event)
    local token, progress = event.data.params.token, event.data.params.value
    if token == token_for(vim.api.nvim_get_current_buf()) then
      local text = progress.percentage and ("HierarchyNet: %d%%"):format(progress.percentage)
      vim.api.nvim_echo({ { text or "" } }, false, {})
    end
  end,
})

function M.document()
  actions.list({ "source.javadoc" }, function(offered, client, buffer)
    if is_running(client, buffer) then
      return server.notify("This file is being documented; `:HierarchyNet cancel` stops it.")
    end
    local command = offered[1] and offered[1].command
    if not command then
      return server.notify("There is nothing to document in this file.")
    end
    requests[buffer] = server.request(client, buffer, "workspace/executeCommand", {
      command = command.command,
      arguments = command.arguments,
      workDoneToken = token_for(buffer),
    })
  end)
end

function M.cancel()
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.clients(buffer)[1]
  if client and is_running(client, buffer) then
    client:cancel_request(assert(requests[buffer]))
    server.notify("Cancelled.")
  else
    server.notify("This file is not being documented.")
  end
end

return M
