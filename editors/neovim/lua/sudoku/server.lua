-- The server's requests for keys, which docs/keys.md describes.
local M = {}

local NAME = "sudoku_lsp"
local PATIENCE_MS = 3000

--- A key has timed out. Until the server answers it, keys are plain and do not wait.
local is_stalled = false

---@class sudoku.KeysResult
---@field edit? lsp.TextEdit
---@field cursor lsp.Position
---@field origin? lsp.Position
---@field message? string
---@field state string
---@field plain? boolean

---@param client vim.lsp.Client
---@return boolean
function M.has_keys(client)
  return client.name == NAME and vim.tbl_get(client.server_capabilities, "experimental", "sudokuKeys") == true
end

--- The client of the current buffer, if its server is up and has these requests.
---@return vim.lsp.Client?
function M.client()
  local client = vim.lsp.get_clients({ bufnr = 0, name = NAME })[1]
  return client and M.has_keys(client) and not client:is_stopped() and client or nil
end

--- The byte in its line of a position in the current buffer.
---@param client vim.lsp.Client
---@param position lsp.Position
---@return integer
function M.byte(client, position)
  return vim.str_byteindex(vim.fn.getline(position.line + 1), client.offset_encoding, position.character, false)
end

--- Waits for what `keys` do at the cursor. Nil if they are plain text.
---@param client vim.lsp.Client
---@param keys string[]
---@param state string?
---@return sudoku.KeysResult?
function M.keys(client, keys, state)
  if is_stalled and next(client.requests) then
    return nil
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params = vim.tbl_extend("error", params, { keys = keys, state = state, pencil = vim.b.sudoku_pencil })
  local answer
  -- Given buffer 0, Neovim would not send its pending changes first.
  is_stalled = client:request("sudoku/keys", params, function(_, result)
    answer, is_stalled = result, false
  end, vim.api.nvim_get_current_buf())
  vim.wait(PATIENCE_MS, function()
    return not is_stalled or client:is_stopped()
  end, 1)
  return answer
end

return M
