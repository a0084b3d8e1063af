-- :SudokuNewPuzzle. The server makes the puzzle, and says where it goes.
local server = require("sudoku.server")

local M = {}

local DIFFICULTIES = { "easy", "medium", "hard", "diabolical" }
--- The likeliest first. A prime size has no boxes to start from.
local SIZES = { "9x9", "4x4", "6x6", "8x8", "10x10", "12x12", "14x14", "15x15", "16x16", "18x18", "20x20", "21x21", "22x22", "24x24", "25x25" }
local RULES = { "classic", "jigsaw", "diagonal", "windoku", "disjoint", "anti-knight", "anti-king" }

--- What is left out is for the server to choose.
---@class sudoku.PuzzleKind
---@field difficulty string?
---@field size integer?
---@field rules string[]?

---@param words string[] A difficulty, a size and rules, in any order.
---@return sudoku.PuzzleKind
local function kind_of(words)
  local kind = {}
  for index, word in ipairs(vim.tbl_map(string.lower, words)) do
    local side = words[index - 1] ~= "boxes" and (word:match("^%d+$") or word:match("^(%d+)x%1$"))
    if vim.list_contains(DIFFICULTIES, word) then
      kind.difficulty = word
    elseif side then
      kind.size = tonumber(side)
    else
      kind.rules = vim.list_extend(kind.rules or {}, word == "classic" and {} or { word })
    end
  end
  return kind
end

--- Makes this a sudoku buffer if it is unused, and else opens one. Its name is one that no file has yet.
---@param kind sudoku.PuzzleKind
local function open_buffer(kind)
  if vim.fn.wordcount().bytes > 0 or vim.fn.bufname() ~= "" then
    vim.cmd.new()
  end
  local size = ("%dx%d"):format(kind.size or 9, kind.size or 9)
  local stem = table.concat(vim.list_extend({ kind.difficulty, size }, kind.rules or {}), "-"):gsub("%W+", "-")
  local name, number = stem .. ".sudoku", 1
  while vim.uv.fs_stat(name) or vim.fn.bufexists(name) == 1 do
    number = number + 1
    name = ("%s-%d.sudoku"):format(stem, number)
  end
  vim.api.nvim_buf_set_name(0, name)
  vim.bo.filetype = "sudoku"
end

---@param client vim.lsp.Client
---@param edit lsp.TextEdit If the client takes snippets, its text has `$0` where the cursor goes.
local function insert(client, edit)
  local parts = vim.split(edit.newText, "$0", { plain = true })
  vim.lsp.util.apply_text_edits({ { range = edit.range, newText = table.concat(parts) } }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  local lines = vim.split(parts[1], "\n")
  vim.api.nvim_win_set_cursor(0, { edit.range.start.line + #lines, #lines[#lines] })
end

--- Inserts a puzzle, in a new buffer unless this one is for sudoku.
---@param kind sudoku.PuzzleKind
local function make(kind)
  local is_new = vim.bo.filetype ~= "sudoku"
  if is_new then
    open_buffer(kind)
  end
  local client, buffer, tick = server.require_client(), vim.api.nvim_get_current_buf(), vim.b.changedtick
  if not client then
    return
  end
  local params = vim.tbl_extend("error", vim.lsp.util.make_position_params(0, client.offset_encoding), kind)
  client:request("sudoku/newPuzzles", params, function(failure, puzzles)
    if failure then
      if is_new and vim.api.nvim_buf_is_valid(buffer) and not vim.bo[buffer].modified then
        vim.api.nvim_buf_delete(buffer, {})
      end
      vim.notify(failure.message, vim.log.levels.WARN)
    -- A large one takes seconds, and its edit is for the text as it was.
    elseif vim.api.nvim_get_current_buf() ~= buffer or vim.b.changedtick ~= tick then
      vim.notify("The buffer has changed, so no puzzle was inserted", vim.log.levels.WARN)
    elseif puzzles then
      insert(client, puzzles[1].textEdit)
    end
  end, buffer)
end

--- With a difficulty among the `words`, it makes the puzzle at once. Else it asks for all that they leave open.
---@param words string[]
function M.new(words)
  local kind = kind_of(words)
  if kind.difficulty then
    return make(kind)
  end
  local questions = { { prompt = "Choose a difficulty", choices = DIFFICULTIES } }
  if not kind.size then
    table.insert(questions, { prompt = "Choose a size", choices = SIZES })
  end
  if not kind.rules then
    table.insert(questions, { prompt = "Choose the rules", choices = RULES })
  end
  local function ask(number)
    local question = questions[number]
    if not question then
      return make(kind_of(words))
    end
    vim.ui.select(question.choices, { prompt = question.prompt }, vim.schedule_wrap(function(choice)
      if choice then
        table.insert(words, choice)
        ask(number + 1)
      end
    end))
  end
  ask(1)
end

---@param typed string
---@return string[]
function M.complete(typed)
  return vim.iter({ DIFFICULTIES, SIZES, RULES }):flatten():filter(function(word) return vim.startswith(word, typed) end):totable()
end

return M
