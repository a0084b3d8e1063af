-- Neovim's completion replaces text only up to the cursor, and 0.11 inserts only an item's first word.
-- This makes the edit that the server gave.
local M = {}

--- The line as it was when completions were asked for.
---@type string?
local asked

---@param event { data: { request: { type: string, method: string } } }
local function note_request(event)
  if event.data.request.type == "pending" and event.data.request.method == "textDocument/completion" then
    asked = vim.api.nvim_get_current_line()
  end
end

--- The server's own form of an item in the menu, and its client, if the item is ours.
---@param item table?
---@return lsp.CompletionItem?, vim.lsp.Client?
local function source_of(item)
  local source = item and vim.tbl_get(item, "user_data", "nvim", "lsp")
  local client = source and vim.lsp.get_client_by_id(source.client_id)
  if client and client.name == "sudoku_lsp" then
    return source.completion_item, client
  end
end

--- Whether one of our items is chosen, but not yet accepted.
---@return boolean
function M.is_selected()
  local menu = vim.fn.complete_info({ "mode", "items", "selected" })
  return menu.mode ~= "" and source_of(menu.items[menu.selected + 1]) ~= nil
end

local function make_edit()
  local item, client = source_of(vim.v.completed_item)
  local edit = item and item.insertTextFormat ~= vim.lsp.protocol.InsertTextFormat.Snippet and item.textEdit
  if not (asked and edit and client) then
    return
  end
  local function byte(position)
    return vim.str_byteindex(asked, client.offset_encoding, position.character, false)
  end
  local before = asked:sub(1, byte(edit.range.start)) .. edit.newText
  vim.api.nvim_set_current_line(before .. asked:sub(byte(edit.range["end"]) + 1))
  vim.api.nvim_win_set_cursor(0, { vim.fn.line("."), #before })
end

---@param client vim.lsp.Client
---@param buffer integer
---@param group integer
function M.attach(client, buffer, group)
  -- Without this, 0.11 expands no snippet, and an empty board is one.
  vim.lsp.completion.enable(true, client.id, buffer)
  vim.api.nvim_create_autocmd("LspRequest", { group = group, buffer = buffer, callback = note_request })
  vim.api.nvim_create_autocmd("CompleteDone", { group = group, buffer = buffer, callback = make_edit })
end

return M
