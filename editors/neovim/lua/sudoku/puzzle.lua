-- :SudokuNewPuzzle. The server makes the puzzle, and says where it goes.
local server = require("sudoku.server")

local M = {}

local PATIENCE_MS = 5000

---@param client vim.lsp.Client
---@param buffer integer
---@param edit lsp.TextEdit Its text has `$0` where the cursor goes.
local function insert(client, buffer, edit)
  local before, after = edit.newText:match("^(.-)%$0(.*)$")
  vim.lsp.util.apply_text_edits({ { range = edit.range, newText = before .. after } }, buffer, client.offset_encoding)
  local lines = vim.split(before, "\n")
  vim.api.nvim_win_set_cursor(vim.fn.bufwinid(buffer), { edit.range.start.line + #lines, #lines[#lines] })
end

--- Inserts a puzzle, in a new buffer unless this one is for sudoku. Without a difficulty it asks for one.
---@param difficulty string
function M.new(difficulty)
  if vim.bo.filetype ~= "sudoku" then
    vim.cmd(vim.fn.wordcount().bytes == 0 and vim.fn.bufname() == "" and "setlocal filetype=sudoku" or "new +setlocal\\ filetype=sudoku")
  end
  vim.wait(PATIENCE_MS, function() return server.client() ~= nil end, 10)
  local client, buffer = server.client(), vim.api.nvim_get_current_buf()
  if not client then
    return vim.notify("The sudoku-lsp server is not running: see :checkhealth sudoku", vim.log.levels.ERROR)
  end
  client:request("sudoku/newBoards", vim.lsp.util.make_position_params(0, client.offset_encoding), function(_, boards)
    local puzzles = vim.tbl_filter(function(board)
      return board.detail == "puzzle" and (difficulty == "" or board.label == "New puzzle: " .. difficulty)
    end, boards or {})
    local function take(puzzle)
      return puzzle and insert(client, buffer, puzzle.textEdit)
    end
    if #puzzles == 0 then
      vim.notify("No such puzzle can be made here: a classic one is easy, medium, hard or diabolical", vim.log.levels.WARN)
    elseif #puzzles == 1 then
      take(puzzles[1])
    else
      vim.ui.select(puzzles, { prompt = "Choose a difficulty", format_item = function(it) return it.label end }, take)
    end
  end, buffer)
end

return M
