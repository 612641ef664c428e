-- The subcommands of :HierarchyNet. Their modules load on first use.
local M = {}

---@param description string
---@param module string
---@param name string
local function subcommand(description, module, name)
  return {
    description = description,
    run = function()
      require("hierarchynet." .. module)[name]()
    end,
  }
end

M.subcommands = {
  ["generate"] = subcommand("Generate or update Javadoc", "actions", "generate"),
  ["update"] = subcommand("Update Javadoc", "actions", "update"),
  ["replace-summary"] = subcommand("Replace the Javadoc summary", "actions", "replace_summary"),
  ["document-file"] = subcommand("Document this file", "whole_file", "document"),
  ["cancel"] = subcommand("Stop documenting this file", "whole_file", "cancel"),
  ["heat-map"] = subcommand("Toggle the heat map", "heat_map", "toggle"),
  ["status"] = subcommand("Show the model and its device", "status", "show"),
}

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(M.subcommands))
  table.sort(names)
  return names
end

---@param name string
function M.run(name)
  local chosen = M.subcommands[vim.trim(name)]
  if chosen then
    return chosen.run()
  end
  local message = ("There is no %q. Use one of: %s."):format(
    name,
    table.concat(M.complete(""), ", ")
  )
  require("hierarchynet.server").notify(message, vim.log.levels.ERROR)
end

return M
