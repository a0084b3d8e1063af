---@type vim.lsp.Config
return {
  cmd = { "sudoku-lsp", "--stdio" },
  filetypes = { "sudoku" },
}
