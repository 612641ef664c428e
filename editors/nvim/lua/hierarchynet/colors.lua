-- The heat map's highlight groups, fitted to the colour scheme.
local M = {}

-- For each level, from cool to hot: a colour, how much of it tints the background, and the stand-in
-- from the 256 of a terminal.
local PALETTES = {
  dark = {
    { 0x8c96aa, 0.12, 235 },
    { 0xe6be3c, 0.13, 236 },
    { 0xf0a01e, 0.2, 238 },
    { 0xff7d14, 0.28, 58 },
    { 0xff5a14, 0.38, 94 },
  },
  light = {
    { 0x8c96aa, 0.14, 255 },
    { 0xffdc3c, 0.2, 230 },
    { 0xffbe1e, 0.3, 229 },
    { 0xff9614, 0.36, 222 },
    { 0xff6414, 0.4, 216 },
  },
}
local TRANSPARENT_BACKGROUNDS = { dark = 0x1c1c1c, light = 0xffffff }

---@param base integer
---@param tint integer
---@param amount number
---@return integer
local function blend(base, tint, amount)
  local blended = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local from, to = math.floor(base / unit) % 0x100, math.floor(tint / unit) % 0x100
    blended = blended + unit * math.floor(from + (to - from) * amount + 0.5)
  end
  return blended
end

---@param level integer
---@return string
function M.group(level)
  return "HierarchyNetHeat" .. level
end

local function define()
  local background = vim.api.nvim_get_hl(0, { name = "Normal", link = false }).bg
    or TRANSPARENT_BACKGROUNDS[vim.o.background]
  for level, color in ipairs(PALETTES[vim.o.background]) do
    local tint, amount, terminal = unpack(color)
    -- A default cannot be redefined, so the public group links to one that can.
    local fitted = M.group(level) .. "Default"
    vim.api.nvim_set_hl(0, fitted, { bg = blend(background, tint, amount), ctermbg = terminal })
    vim.api.nvim_set_hl(0, M.group(level), { link = fitted, default = true })
  end
  vim.api.nvim_set_hl(0, "HierarchyNetRank", { link = "Special", default = true })
  vim.api.nvim_set_hl(0, "HierarchyNetSummary", { link = "Comment", default = true })
end

local group = vim.api.nvim_create_augroup("hierarchynet.colors", {})
vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = define })
vim.api.nvim_create_autocmd(
  "OptionSet",
  { group = group, pattern = "background", callback = define }
)
define()

return M
