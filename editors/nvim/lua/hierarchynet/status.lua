-- What each running server last said about its model.
local server = require("hierarchynet.server")

local M = {}

---@class hierarchynet.Status
---@field state "loading"|"ready"|"failed"
---@field model string
---@field backend string
---@field device string
---@field message? string

---@type table<integer, hierarchynet.Status?>
local statuses = {}

---@param client_id integer
---@param status hierarchynet.Status
function M.record(client_id, status)
  statuses[client_id] = status
end

---@param client vim.lsp.Client
---@return string text
---@return boolean failed
function M.describe(client)
  local status = statuses[client.id]
  if not status then
    return "The server has not named its model.", false
  elseif status.state == "failed" then
    return status.message or "The model did not load.", true
  elseif status.state == "loading" then
    return ("Loading the model %s."):format(status.model), false
  end
  return ("Ready: model %s, %s on %s."):format(status.model, status.backend, status.device), false
end

function M.show()
  local client = server.require_client()
  if client then
    local text, failed = M.describe(client)
    server.notify(text, failed and vim.log.levels.ERROR or nil)
  end
end

return M
