-- Neovim 0.11 or newer: add these lines to your init.lua. `hnet-lsp` must be on PATH.
vim.lsp.config("hierarchynet", { cmd = { "hnet-lsp" }, filetypes = { "java" } })
vim.lsp.enable("hierarchynet")
