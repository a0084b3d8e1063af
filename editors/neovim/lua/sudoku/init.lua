local M = {}

--- Has keys act on the cells of the current buffer. They wait for a server that is still starting.
function M.take_keys()
  local buffer = vim.api.nvim_get_current_buf()
  require("sudoku.insert").attach(buffer)
  require("sudoku.normal").attach(buffer)
  require("sudoku.shortcuts").attach(buffer)
end

--- Sets a buffer up once the server has attached to it.
---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  local group = vim.api.nvim_create_augroup("sudoku." .. buffer, {})
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  require("sudoku.colors").attach()
  require("sudoku.squiggles").attach(client)
  if vim.bo[buffer].filetype ~= "sudoku" then
    require("sudoku.host").attach(client, buffer, group)
    return
  end
  -- Again, since the user's own settings for the file type may have mapped some of the keys since.
  vim.api.nvim_buf_call(buffer, M.take_keys)
  require("sudoku.marks").attach(buffer, group)
  require("sudoku.tints").attach(client, buffer, group)
  require("sudoku.completion").attach(client, buffer, group)
end

return M
