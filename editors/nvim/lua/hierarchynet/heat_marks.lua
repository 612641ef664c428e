-- Draws the server's heat map in a buffer.
local colors = require("hierarchynet.colors")

local M = {}

local namespace = vim.api.nvim_create_namespace("hierarchynet.heat_map")
-- Above syntax and semantic tokens, below diagnostics.
local PRIORITY = vim.hl.priorities.diagnostics - 1

---@class hierarchynet.HeatMap
---@field range lsp.Range
---@field summary string
---@field subtrees { range: lsp.Range, rank: integer, share: number }[]
---@field spans { range: lsp.Range, level: integer }[]

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param map hierarchynet.HeatMap
---@return table<integer, string[][]> chunks by row: ranks in the order of the code, then the summary
local function labels(map)
  local subtrees = vim.list_slice(map.subtrees)
  table.sort(subtrees, function(a, b)
    return a.range.start.character < b.range.start.character
  end)
  local rows = vim.defaulttable(function()
    return {}
  end)
  for _, subtree in ipairs(subtrees) do
    local label = ("#%d (%.0f%%)"):format(subtree.rank, 100 * subtree.share)
    vim.list_extend(rows[subtree.range.start.line], { { " " }, { label, "HierarchyNetRank" } })
  end
  local summary = { " Generated summary: " .. map.summary, "HierarchyNetSummary" }
  table.insert(rows[map.range["end"].line], summary)
  return rows
end

---@param buffer integer
---@param map hierarchynet.HeatMap
---@param encoding "utf-8"|"utf-16"|"utf-32"
function M.draw(buffer, map, encoding)
  for _, span in ipairs(map.spans) do
    local row = span.range.start.line
    local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, false)[1] or ""
    local from = vim.str_byteindex(line, encoding, span.range.start.character, false)
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, from, {
      end_col = vim.str_byteindex(line, encoding, span.range["end"].character, false),
      hl_group = colors.group(span.level),
      priority = PRIORITY,
    })
  end
  for row, chunks in pairs(labels(map)) do
    local options = { virt_text = chunks, hl_mode = "combine" }
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, options)
  end
end

return M
