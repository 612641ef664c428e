-- :checkhealth hierarchynet
local server = require("hierarchynet.server")
local status = require("hierarchynet.status")

local M = {}

local VERSION_TIMEOUT_MS = 30000

local function check_executable()
  local problem, command = server.missing(), server.command()
  if problem then
    return vim.health.error(problem, server.INSTALL_ADVICE)
  elseif not command then
    return vim.health.info("A function of yours starts the server.")
  end
  local arguments = vim.list_extend(vim.list_slice(command), { "--version" })
  local result = vim.system(arguments, { text = true }):wait(VERSION_TIMEOUT_MS)
  if result.code == 0 then
    vim.health.ok(("Version %s, at %s"):format(vim.trim(result.stdout), vim.fn.exepath(command[1])))
  else
    local failure = ("`%s` failed: %s"):format(
      table.concat(arguments, " "),
      vim.trim(result.stderr)
    )
    vim.health.error(failure, server.INSTALL_ADVICE)
  end
end

local function check_clients()
  local clients = server.clients()
  if #clients == 0 then
    vim.health.info("No server is running. One starts when you open a Java file.")
  end
  for _, client in ipairs(clients) do
    local text, failed = status.describe(client)
    if failed then
      vim.health.error(text, "Run `hnet doctor`, and see :help hierarchynet-settings.")
    else
      vim.health.ok(text)
    end
  end
end

local function report_settings()
  local config = assert(vim.lsp.config.hierarchynet)
  local settings = vim.tbl_get(server.clients()[1] or config, "settings", "hierarchynet")
  vim.health.info("Settings: " .. (settings and vim.inspect(settings) or "the defaults"))
  local trusted = vim.tbl_get(config, "init_options", "trusted") == true
  vim.health.info(("A project's file %s choose the model."):format(trusted and "may" or "may not"))
end

function M.check()
  vim.health.start("Server")
  check_executable()
  check_clients()
  vim.health.start("Configuration")
  report_settings()
end

return M
