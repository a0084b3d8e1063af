local M = {}

--- Sets a buffer up once the server has attached to it.
---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  if vim.bo[buffer].filetype ~= "sudoku" then
    return
  end
  if require("sudoku.server").has_keys(client) then
    local group = vim.api.nvim_create_augroup("sudoku." .. buffer, {})
    require("sudoku.insert").attach(buffer, group)
    require("sudoku.normal").attach(buffer)
    require("sudoku.marks").attach(buffer, group)
    require("sudoku.tints").attach(client, buffer, group)
    require("sudoku.pencil").attach(buffer)
    require("sudoku.completion").attach(client, buffer, group)
  elseif vim.lsp.on_type_formatting then
    -- An older server.
    vim.lsp.on_type_formatting.enable(true, { client_id = client.id })
  end
end

return M
