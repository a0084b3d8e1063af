-- Neovim's completion replaces text only up to the cursor. This removes the rest of the cell or word.
local M = {}

--- The line and the cursor's byte when completions were asked for.
---@type { line: string, byte: integer }?
local asked

---@param event { data: { request: { type: string, method: string } } }
local function note_request(event)
  if event.data.request.type == "pending" and event.data.request.method == "textDocument/completion" then
    asked = { line = vim.api.nvim_get_current_line(), byte = vim.api.nvim_win_get_cursor(0)[2] }
  end
end

local function remove_rest()
  local done = vim.tbl_get(vim.v.completed_item, "user_data", "nvim", "lsp")
  local client = done and vim.lsp.get_client_by_id(done.client_id)
  local range = done and vim.tbl_get(done.completion_item, "textEdit", "range")
  if not (asked and range and client and client.name == "sudoku_lsp") then
    return
  end
  local rest = asked.line:sub(asked.byte + 1, vim.str_byteindex(asked.line, client.offset_encoding, range["end"].character, false))
  local line, byte = unpack(vim.api.nvim_win_get_cursor(0))
  if rest ~= "" and vim.startswith(vim.api.nvim_get_current_line():sub(byte + 1), rest) then
    vim.api.nvim_buf_set_text(0, line - 1, byte, line - 1, byte + #rest, {})
  end
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  vim.api.nvim_create_autocmd("LspRequest", { group = group, buffer = buffer, callback = note_request })
  vim.api.nvim_create_autocmd("CompleteDone", { group = group, buffer = buffer, callback = remove_rest })
end

return M
