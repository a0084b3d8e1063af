-- Shows the cell that the cursor means, and a word of help in an empty buffer.
local keys = require("sudoku.keys")
local server = require("sudoku.server")

local M = {}

local HELP = "For an empty board, press CTRL-X CTRL-O in Insert mode. For a puzzle, run :SudokuNewPuzzle."
--- Above the colours of the text, and below a hint and diagnostics.
local PRIORITY = vim.hl.priorities.diagnostics - 2
local namespace = vim.api.nvim_create_namespace("sudoku")
local turn = 0

function M.show()
  local buffer, client = vim.api.nvim_get_current_buf(), server.client()
  turn = turn + 1
  local own_turn = turn
  local is_empty = vim.fn.line("$") == 1 and vim.fn.getline(1) == ""
  if not client or is_empty then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    if client then
      vim.api.nvim_buf_set_extmark(buffer, namespace, 0, 0, { virt_text = { { HELP, "Comment" } } })
    end
    return
  end
  -- A request also sends the changes that Neovim holds back for 150 ms, so diagnostics follow a key at once.
  client:request("sudoku/cell", vim.lsp.util.make_position_params(0, client.offset_encoding), function(_, cell)
    if own_turn ~= turn or buffer ~= vim.api.nvim_get_current_buf() then
      return
    end
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    vim.b.sudoku_cell = cell and cell.name
    if cell and not cell.plain and keys.is_on() and cell.range.start.line < vim.fn.line("$") then
      local from, to = cell.range.start, cell.range["end"]
      local mark = { end_col = server.byte(client, to), hl_group = "SudokuCell", priority = PRIORITY }
      vim.api.nvim_buf_set_extmark(buffer, namespace, from.line, server.byte(client, from), mark)
    end
  end, buffer)
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  local events = { "BufEnter", "CursorMoved", "CursorMovedI", "TextChanged", "TextChangedI", "TextChangedP" }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = M.show })
  vim.schedule(M.show)
end

return M
