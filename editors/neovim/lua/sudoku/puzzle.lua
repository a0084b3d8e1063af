-- :SudokuNewPuzzle. The server makes the puzzle, and says where it goes.
local server = require("sudoku.server")

local M = {}

---@param client vim.lsp.Client
---@param edit lsp.TextEdit If the client takes snippets, its text has `$0` where the cursor goes.
local function insert(client, edit)
  local parts = vim.split(edit.newText, "$0", { plain = true })
  vim.lsp.util.apply_text_edits({ { range = edit.range, newText = table.concat(parts) } }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  local lines = vim.split(parts[1], "\n")
  vim.api.nvim_win_set_cursor(0, { edit.range.start.line + #lines, #lines[#lines] })
end

--- Inserts a puzzle, in a new buffer unless this one is for sudoku. Without a difficulty it asks for one.
---@param difficulty string
function M.new(difficulty)
  if vim.bo.filetype ~= "sudoku" then
    vim.cmd(vim.fn.wordcount().bytes == 0 and vim.fn.bufname() == "" and "setlocal filetype=sudoku" or "new +setlocal\\ filetype=sudoku")
  end
  local client, buffer = server.require_client(), vim.api.nvim_get_current_buf()
  if not client then
    return
  end
  local tick = vim.b.changedtick
  -- A menu may leave the user free to go on, and the edit is for the text as it was.
  local take = vim.schedule_wrap(function(puzzle)
    if puzzle and (vim.api.nvim_get_current_buf() ~= buffer or vim.b.changedtick ~= tick) then
      vim.notify("The buffer has changed, so no puzzle was inserted", vim.log.levels.WARN)
    elseif puzzle then
      insert(client, puzzle.textEdit)
    end
  end)
  client:request("sudoku/newPuzzles", vim.lsp.util.make_position_params(0, client.offset_encoding), function(failure, all)
    local puzzles = vim.tbl_filter(function(it) return difficulty == "" or it.label == "New puzzle: " .. difficulty end, all or {})
    if #puzzles == 0 then
      local labels = vim.tbl_map(function(it) return (it.label:gsub(".*: ", "")) end, all or {})
      local why = #labels > 0 and "Here a new puzzle can only be " .. table.concat(labels, ", ") or "No 9x9 puzzle can keep the rules that hold here"
      vim.notify(failure and failure.message or why, vim.log.levels.WARN)
    elseif #puzzles == 1 then
      take(puzzles[1])
    else
      vim.ui.select(puzzles, { prompt = "Choose a difficulty", format_item = function(it) return it.label end }, take)
    end
  end, buffer)
end

return M
