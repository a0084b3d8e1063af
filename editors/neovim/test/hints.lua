-- A hint in two steps.
local editor = require("editor")
local eval, run, press, expect, open, drawn = editor.eval, editor.run, editor.press, editor.expect, editor.open, editor.drawn

local text = "vim.fn.getline(1, '$')"
local marks = "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('sudoku.hint'), 0, -1, { details = true })"
--- How many windows there are, and whether any cell is marked.
local showing = ("{ vim.fn.winnr('$'), #%s > 0 }"):format(marks)
local SHOWN, GONE = { 2, true }, { 1, false }

--- An expression for whether window `number` draws all these lines, however they wrap.
local function draws(number, lines)
  return ([[(function(window)
    local text = ""
    for row = window.winrow, window.winrow + window.height - 1 do
      for column = window.wincol, window.wincol + window.width - 1 do
        text = text .. vim.fn.screenstring(row, column)
      end
    end
    return text:gsub("%%s", ""):find(%q, 1, true) ~= nil
  end)(vim.fn.getwininfo(vim.fn.win_getid(%d))[1])]]):format(table.concat(lines):gsub("%s", ""), number)
end

local function first_mark(group)
  local found = vim.iter(eval(marks)):find(function(mark)
    return mark[4].hl_group == group
  end)
  return found[2] + 1, found[3] + 1
end

local function background_of(group)
  return eval(("vim.api.nvim_get_hl(0, { name = %q, link = false }).bg"):format(group))
end

editor.restart()
editor.watch_screen()
open("hint.sudoku", editor.game)
press("3G<M-h>")
expect("the first hint changes nothing", ("{ %s, %s }"):format(showing, text), { SHOWN, editor.game })
local line, column = first_mark("SudokuHintCell")
expect("the cursor goes to its cell", "{ vim.fn.line('.'), vim.fn.col('.') }", { line, column })
expect("which is marked", drawn(line, column) .. ".background", background_of("CurSearch"))
expect("and the evidence differently", drawn(first_mark("SudokuHintEvidence")) .. ".background", background_of("DiffText"))

-- In both the reasoning has to wrap.
for columns, layout in vim.spairs({ [44] = "col", [72] = "row" }) do
  press(("<Esc>:set columns=%d<CR><M-h>"):format(columns))
  expect(columns .. " columns have their layout", "{ vim.o.columns, vim.fn.winlayout()[1] }", { columns, layout })
  local reasoning = eval("vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$')")
  assert(#reasoning[1] > eval("vim.fn.winwidth(2)"), reasoning[1])
  expect("with the whole reasoning", draws(2, reasoning), true)
  expect("and the rows below the status", draws(1, vim.list_slice(editor.game, 4)), true)
end

press("3G07|i")
expect("Insert mode begins on a cell", "vim.b.sudoku_cell", "r1c3")
press("<Esc>")
expect("and Escape stays on it", "{ vim.fn.mode(), vim.fn.col('.') }", { "n", 7 })
press("3G03|i<Esc>")
expect("moving and leaving Insert mode keep it", ("{ vim.b.sudoku_cell, %s }"):format(showing), { "r1c1", SHOWN })
press(":SudokuHint<CR>")
local has_digit = ("vim.fn.getline(%d):sub(%d, %d):match('%%d') ~= nil"):format(line, column, column)
expect("the second places the digit", ("{ %s, %s }"):format(has_digit, showing), { true, GONE })
press("u")
expect("as one undo step", text, editor.game)

for how, keys in pairs({ Escape = "<Esc>", ["closing its window"] = "<C-w>o", ["an edit"] = "r1u" }) do
  press("<M-h>")
  expect("a hint shows", showing, SHOWN)
  press(keys)
  expect(how .. " dismisses it", ("{ %s, %s }"):format(showing, text), { GONE, editor.game })
end

editor.choose("Hint")
expect("the menu's Hint begins again, too", ("{ %s, %s }"):format(showing, text), { SHOWN, editor.game })
editor.choose("Hint")
expect("and then places the digit", has_digit, true)
press("u")

press("3G07|i4<M-h>")
expect("a hint shows in Insert mode", ("{ %s, vim.fn.mode() }"):format(showing), { SHOWN, "i" })
line = first_mark("SudokuHintCell")
assert(line ~= 3)
press("<Esc>:let g:line = line('.')<CR>")
expect("whose end leaves the cursor on that row", "vim.g.line", line)
press("i<M-h>")
local last_line = "vim.iter(vim.fn.range(1, 6)):map(function(at) return vim.fn.screenstring(vim.o.lines, at) end):join('')"
expect("the second's message is not hidden by the mode's name", last_line, "Placed")
press("<C-o>u<Esc>:let g:row = getline(3)<CR>")
expect("one undo takes back only the hint's digit", "{ vim.g.row, vim.fn.getline(4, '$') }", {
  "| 5 3 4 | . 7 . | . . . |",
  vim.list_slice(editor.game, 4),
})

press(":silent write<CR>:tab split<CR><M-h>:quit<CR>")
expect("the panel does not outlive its board's window", ("{ vim.fn.tabpagenr('$'), %s }"):format(showing), { 1, GONE })

editor.restart()
run("vim.keymap.set('n', '<M-h>', '<Cmd>let g:own = 1<CR>')")
open("solved.sudoku", vim.fn.readfile(editor.plugin .. "/../game/solved.sudoku"))
press("3G<M-h>")
expect("the user's own ALT-H stays", "vim.g.own", 1)
press(":SudokuHint<CR>")
expect("with no hint to give there is only a message", ("{ %s, %s }"):format(editor.says("no cell to fill"), showing), { true, GONE })
