-- Plugin managers put a repository's root on 'runtimepath'; the Neovim plugin is in editors/nvim.
local root = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
local plugin = vim.fs.joinpath(root, "editors", "nvim")

-- It goes before the `after` folders, so that the user's files there override ours.
local folders = vim.opt.runtimepath:get()
local place = 1
while folders[place] and vim.fs.basename(vim.fs.normalize(folders[place])) ~= "after" do
  place = place + 1
end
table.insert(folders, place, vim.fn.escape(plugin, ","))
vim.opt.runtimepath = folders

dofile(vim.fs.joinpath(plugin, "plugin", "hierarchynet.lua"))
