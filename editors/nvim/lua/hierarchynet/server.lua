-- Finds the language server and talks to it, and to no other.
local M = {}

local NAME = "hierarchynet"
local START_TIMEOUT_MS = 10000

M.INSTALL_ADVICE = "Run `pip install .` in a clone of HierarchyNet; see :help hierarchynet-server."

---@param message string
---@param level? integer
function M.notify(message, level)
  vim.notify("HierarchyNet: " .. message, level or vim.log.levels.INFO)
end

---@return string[]? command nil if the user's own function starts the server
function M.command()
  local command = vim.lsp.config[NAME].cmd
  return type(command) == "table" and command or nil
end

---@return string? problem
function M.missing()
  local command = M.command()
  if command and vim.fn.executable(command[1]) == 0 then
    return ("`%s` was not found."):format(command[1])
  end
end

---@return boolean warned
function M.warn_if_missing()
  local problem = M.missing()
  if problem then
    M.notify(problem .. " " .. M.INSTALL_ADVICE, vim.log.levels.WARN)
  end
  return problem ~= nil
end

---@param buffer? integer any buffer if nil
---@return vim.lsp.Client[]
function M.clients(buffer)
  return vim.lsp.get_clients({ name = NAME, bufnr = buffer })
end

---The current buffer's client, waiting for one that is starting. Tells the user if there is none.
---@return vim.lsp.Client?
function M.require_client()
  local buffer = vim.api.nvim_get_current_buf()
  vim.wait(START_TIMEOUT_MS, function()
    local filter = { name = NAME, bufnr = buffer, _uninitialized = true }
    return #vim.lsp.get_clients(filter) == #M.clients(buffer)
  end, 10)
  local client = M.clients(buffer)[1]
  if not client and not M.warn_if_missing() then
    local message = vim.bo[buffer].filetype == "java"
        and "The server is not attached to this buffer; see :checkhealth hierarchynet."
      or "This is not a Java buffer."
    M.notify(message, vim.log.levels.WARN)
  end
  return client
end

---Sends a request, and shows the user its error if it fails.
---@param client vim.lsp.Client
---@param buffer integer
---@param method string
---@param params table
---@param on_result? fun(result: any)
---@return integer? id
function M.request(client, buffer, method, params, on_result)
  local _, id = client:request(method --[[@as any]], params, function(failure, result)
    if failure then
      M.notify(failure.message, vim.log.levels.WARN)
    elseif on_result then
      on_result(result)
    end
  end, buffer)
  return id
end

return M
