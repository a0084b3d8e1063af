local M = {}

---@return nil
function M.check()
  vim.health.start("sudoku-lsp")
  if vim.fn.has("nvim-0.11.3") == 0 then
    vim.health.error("Neovim 0.11.3 or later is needed")
    return
  end

  local cmd = vim.lsp.config.sudoku_lsp.cmd
  local binary = type(cmd) == "table" and cmd[1] or "sudoku-lsp"
  if vim.fn.executable(binary) == 1 then
    local version = vim.trim(vim.fn.system({ binary, "--version" }))
    vim.health.ok(("%s at %s"):format(version, vim.fn.exepath(binary)))
  else
    vim.health.error(
      ("the server `%s` was not found"):format(binary),
      "Put it on PATH, or set `cmd`: see :help sudoku-settings"
    )
  end
end

return M
