-- Runs the server's code actions for the member under the cursor.
local server = require("hierarchynet.server")

local M = {}

local GENERATE, UPDATE = "Generate Javadoc", "Update Javadoc"

---Asks for the actions at the cursor.
---@param only string[] their kinds
---@param on_actions fun(actions: lsp.CodeAction[], client: vim.lsp.Client, buffer: integer)
function M.list(only, on_actions)
  local client = server.require_client()
  if not client then
    return
  elseif not vim.bo.modifiable then
    return server.notify("This buffer is not modifiable.", vim.log.levels.WARN)
  elseif vim.api.nvim_buf_get_name(0) == "" then
    return server.notify("Save this buffer first: edits go by file name.", vim.log.levels.WARN)
  end
  local buffer = vim.api.nvim_get_current_buf()
  -- Not "Invoked", for which the server also runs the model to list other summaries.
  local automatic = vim.lsp.protocol.CodeActionTriggerKind.Automatic
  local params =
    vim.tbl_extend("error", vim.lsp.util.make_range_params(0, client.offset_encoding), {
      context = { only = only, diagnostics = {}, triggerKind = automatic },
    })
  server.request(client, buffer, "textDocument/codeAction", params, function(actions)
    on_actions(actions or {}, client, buffer)
  end)
end

---@param action lsp.CodeAction
---@param client vim.lsp.Client
---@param buffer integer
local function apply(action, client, buffer)
  server.request(client, buffer, "codeAction/resolve", action, function(resolved)
    vim.lsp.util.apply_workspace_edit(resolved.edit, client.offset_encoding)
  end)
end

---@param actions lsp.CodeAction[]
---@param prompt string
---@param client vim.lsp.Client
---@param buffer integer
local function choose(actions, prompt, client, buffer)
  vim.ui.select(actions, {
    prompt = prompt,
    format_item = function(action)
      return action.title:match(": (.*)") or action.title
    end,
  }, function(action)
    if action then
      apply(action, client, buffer)
    end
  end)
end

---Applies a lone action that the server is sure of, and says what it removes. The user chooses among
---others, such as "Update Javadoc: n is now count".
---@param titles string[]
---@param otherwise string what to say if none of them is offered
local function apply_offered(titles, otherwise)
  M.list({ "refactor.rewrite" }, function(actions, client, buffer)
    local offered = vim.tbl_filter(function(action)
      return vim.list_contains(titles, action.title:match("^[^:]*"))
    end, actions)
    if #offered == 0 then
      server.notify(otherwise)
    elseif #offered == 1 and vim.list_contains(titles, offered[1].title) then
      apply(offered[1], client, buffer)
    elseif #offered == 1 and offered[1].isPreferred then
      apply(offered[1], client, buffer)
      server.notify(offered[1].title)
    else
      choose(offered, "What changed?", client, buffer)
    end
  end)
end

function M.generate()
  apply_offered({ GENERATE, UPDATE }, "There is no Javadoc to generate or update here.")
end

function M.update()
  apply_offered({ UPDATE }, "There is no Javadoc to update here.")
end

function M.replace_summary()
  M.list({ "refactor.rewrite.summary" }, function(actions, client, buffer)
    if #actions == 0 then
      return server.notify("There is no summary to replace here, or no other to offer.")
    end
    choose(actions, "Replace the summary with:", client, buffer)
  end)
end

return M
