-- Refuses edits made for an older text. Neovim's own check skips version 0, which every buffer has
-- until its first change, and tells the server that a refused edit was applied.
local M = {}

local MESSAGE = "The buffer changed meanwhile, so nothing was written. Ask again."

---@type table<integer, true>
local guarded = {}

---@param edit? lsp.WorkspaceEdit
---@return boolean
local function is_stale(edit)
  return vim.iter(edit and edit.documentChanges or {}):any(function(change)
    local buffer = vim.uri_to_bufnr(change.textDocument.uri)
    return not vim.api.nvim_buf_is_loaded(buffer)
      or vim.lsp.util.buf_versions[buffer] ~= change.textDocument.version
  end)
end

---@type lsp.Handler
local function apply_edit(failure, params, context)
  if is_stale(params.edit) then
    return { applied = false, failureReason = MESSAGE } -- the server passes it on to the user
  end
  return vim.lsp.handlers["workspace/applyEdit"](failure, params, context)
end

---@param handler lsp.Handler
---@return lsp.Handler
local function failing_if_stale(handler)
  return function(failure, action, context)
    if action and is_stale(action.edit) then
      local code = vim.lsp.protocol.ErrorCodes.ContentModified
      return handler({ code = code, message = MESSAGE }, nil, context)
    end
    return handler(failure, action, context)
  end
end

---Covers the client itself, so that `gra` and other plugins' menus are as safe as our commands.
---@param client vim.lsp.Client
function M.guard(client)
  if guarded[client.id] then
    return
  end
  guarded[client.id] = true
  client.handlers["workspace/applyEdit"] = apply_edit
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  function client:request(method, params, handler, buffer)
    if method == "codeAction/resolve" and handler then
      handler = failing_if_stale(handler)
    end
    return request(self, method, params, handler, buffer)
  end
end

return M
