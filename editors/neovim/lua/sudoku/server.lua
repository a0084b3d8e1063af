-- Finds the server, waits for it, and turns its positions into the buffer's. docs/keys.md describes its requests.
local M = {}

local NAME = "sudoku_lsp"
local PATIENCE_MS = 3000

--- A key has timed out. Until the server answers it, keys are plain and do not wait.
local is_stalled = false
--- The ids of the clients whose start has been waited for once.
---@type table<integer, true>
local awaited = {}

---@class sudoku.KeysResult
---@field edit? lsp.TextEdit
---@field cursor lsp.Position
---@field origin lsp.Position
---@field message? string
---@field state string
---@field plain boolean

--- The client of the current buffer, if its server is up.
---@return vim.lsp.Client?
function M.client()
  local client = vim.lsp.get_clients({ bufnr = 0, name = NAME })[1]
  return client and not client:is_stopped() and client or nil
end

--- Neovim starts a client in a scheduled call, and keys that were typed ahead come before those.
local function run_scheduled_calls()
  local have_run = false
  vim.schedule(function()
    have_run = true
  end)
  vim.wait(PATIENCE_MS, function()
    return have_run
  end, 1)
end

--- Like `client`, but waits for a server that is starting. One that stays silent is not waited for again.
---@return vim.lsp.Client?
function M.await_client()
  if not M.client() then
    run_scheduled_calls()
  end
  local client = vim.lsp.get_clients({ bufnr = 0, name = NAME, _uninitialized = true })[1]
  if client and not awaited[client.id] then
    awaited[client.id] = true
    vim.wait(PATIENCE_MS, function()
      return client.initialized or client:is_stopped()
    end, 1)
  end
  return M.client()
end

--- Like `await_client`, for a command that can do nothing without the server.
---@return vim.lsp.Client?
function M.require_client()
  local client = M.await_client()
  if not client then
    vim.notify("sudoku-lsp does not run in this buffer: see :checkhealth sudoku", vim.log.levels.WARN)
  end
  return client
end

--- The byte in its line of a position in the current buffer.
---@param client vim.lsp.Client
---@param position lsp.Position
---@return integer
function M.byte(client, position)
  return vim.str_byteindex(vim.fn.getline(position.line + 1), client.offset_encoding, position.character, false)
end

--- A position in the current buffer, as `nvim_win_set_cursor` takes it.
---@param client vim.lsp.Client
---@param position lsp.Position
---@return integer[]
function M.cursor_at(client, position)
  -- To the server, a last line end has an empty line after it.
  return { math.min(position.line + 1, vim.fn.line("$")), M.byte(client, position) }
end

--- Makes an edit in the current buffer.
---@param client vim.lsp.Client
---@param edit lsp.TextEdit
function M.apply(client, edit)
  local from, to = edit.range.start, edit.range["end"]
  local lines = vim.split((edit.newText:gsub("\r\n?", "\n")), "\n")
  vim.api.nvim_buf_set_text(0, from.line, M.byte(client, from), to.line, M.byte(client, to), lines)
end

--- Since 0.12 a null field is `vim.NIL`, which counts as true.
---@param result table?
---@return table?
function M.without_nulls(result)
  for name, value in pairs(result or {}) do
    if value == vim.NIL then
      result[name] = nil
    end
  end
  return result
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
  return M.without_nulls(answer)
end

return M
