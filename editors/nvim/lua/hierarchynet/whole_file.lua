-- Documents a whole file, with progress on the command line.
local actions = require("hierarchynet.actions")
local server = require("hierarchynet.server")

local M = {}

local METHOD = "workspace/executeCommand"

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
  return request and request.type == "pending" and request.method == METHOD
end

vim.api.nvim_create_autocmd("LspProgress", {
  group = vim.api.nvim_create_augroup("hierarchynet.whole_file", {}),
  pattern = "report",
  callback = function(event)
    local token, progress = event.data.params.token, event.data.params.value
    if token == token_for(vim.api.nvim_get_current_buf()) then
      vim.api.nvim_echo({ { ("%s: %s"):format(progress.title, progress.message) } }, false, {})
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
      return server.notify("This file cannot be documented.")
    end
    local params = {
      command = command.command,
      arguments = command.arguments,
      workDoneToken = token_for(buffer),
    }
    requests[buffer] = server.request(client, buffer, METHOD, params, function(count)
      if count > 0 then -- otherwise the server says why
        server.notify(("Wrote %d comment%s."):format(count, count == 1 and "" or "s"))
      end
    end)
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
