-- Keeps a buffer's heat map on the member under the cursor, and true to the text.
local marks = require("hierarchynet.heat_marks")
local server = require("hierarchynet.server")

local M = {}

local METHOD = "hierarchynet/heatMap" ---@type any not one that Neovim's types list
local PAUSE_MS = 120

---@class hierarchynet.View
---@field buffer integer
---@field group integer its autocommands
---@field generation integer counts moves and edits, each of which outdates the answers under way

---@type table<integer, hierarchynet.View?> by buffer, while its heat map is on
local views = {}

---@param view hierarchynet.View
local function close(view)
  if views[view.buffer] == view then
    views[view.buffer] = nil
    view.generation = view.generation + 1
    vim.api.nvim_del_augroup_by_id(view.group)
    marks.clear(view.buffer)
  end
end

---@param view hierarchynet.View
---@param on_nothing? function called if the cursor is in no member
local function refresh(view, on_nothing)
  local buffer, generation = view.buffer, view.generation
  local client = server.clients(buffer)[1]
  if not client or buffer ~= vim.api.nvim_get_current_buf() then
    return
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request(METHOD, params, function(failure, map)
    if view.generation ~= generation then
      return
    end
    marks.clear(buffer)
    if failure then
      close(view) -- or each move would repeat the message
      server.notify(failure.message, vim.log.levels.WARN)
    elseif map then
      marks.draw(buffer, map, client.offset_encoding)
    elseif on_nothing then
      on_nothing()
    end
  end, buffer)
end

---@param view hierarchynet.View
local function refresh_after_a_pause(view)
  view.generation = view.generation + 1
  local generation = view.generation
  vim.defer_fn(function()
    if view.generation == generation then
      refresh(view)
    end
  end, PAUSE_MS)
end

---@param view hierarchynet.View
local function follow(view)
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI", "BufEnter", "LspAttach" }, {
    group = view.group,
    buffer = view.buffer,
    callback = function()
      refresh_after_a_pause(view)
    end,
  })
  local function on_change()
    if views[view.buffer] ~= view then
      return true -- detaches
    end
    marks.clear(view.buffer)
    refresh_after_a_pause(view)
  end
  vim.api.nvim_buf_attach(view.buffer, false, {
    on_lines = on_change,
    on_reload = on_change,
    on_detach = function()
      close(view)
    end,
  })
end

function M.toggle()
  local buffer = vim.api.nvim_get_current_buf()
  local shown = views[buffer]
  if shown then
    close(shown)
  elseif server.require_client() then
    local group = vim.api.nvim_create_augroup("hierarchynet.heat_map." .. buffer, {})
    local view = { buffer = buffer, group = group, generation = 0 }
    views[buffer] = view
    follow(view)
    refresh(view, function()
      server.notify("The heat map is on. Move the cursor into a method.")
    end)
  end
end

return M
