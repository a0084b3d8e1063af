-- Pencil mode, in which a digit toggles a mark.
local keys = require("sudoku.keys")

local M = {}

local FLAG = "%{get(b:, 'sudoku_pencil') ? 'PENCIL ' : ''}"
--- What Neovim shows where 'statusline' is empty.
local USUAL_STATUSLINE = "%<%f %h%w%m%r%=%-14.(%l,%c%V%) %P"

local function show_in_statusline()
  local own = vim.o.statusline
  if not own:find("sudoku_pencil", 1, true) then
    -- A status line that is one expression cannot have anything before it.
    own = own == "" and USUAL_STATUSLINE or own:gsub("^%%!(.*)", "%%{%%%1%%}")
    vim.wo[0][0].statusline = FLAG .. own
  end
  vim.cmd.redrawstatus()
end

function M.toggle()
  vim.b.sudoku_pencil = not vim.b.sudoku_pencil
  show_in_statusline()
  keys.tell(vim.b.sudoku_pencil and "Digits toggle pencil marks" or "Digits fill cells")
end

return M
