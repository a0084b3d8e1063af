-- Usage: nvim --clean -l test.lua, with sudoku-lsp on PATH.
package.path = vim.fs.dirname(arg[0]) .. "/?.lua;" .. package.path
local editor = require("editor")
local eval, press, expect, open = editor.eval, editor.press, editor.expect, editor.open
local choose, says = editor.choose, editor.says

local classic = editor.classic
local board = vim.list_slice(classic, 2)
local rows = vim.iter(board):map(function(line) return (line:gsub("[^%d.]", "")) end):filter(function(row) return row ~= "" end):totable()

local text = "vim.fn.getline(1, '$')"
local first_row = "vim.fn.getline(3)"
local squiggles = "vim.tbl_map(function(d) return { d.lnum, d.col, d.end_col } end, vim.diagnostic.get(0))"
local marks = "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('sudoku'), 0, -1, { details = true })"
local function statuses(line)
  local range = ("{ start = { line = %d, character = 0 }, ['end'] = { line = %d, character = 999 } }"):format(line, line)
  local hints = ("vim.lsp.inlay_hint.get({ bufnr = 0, range = %s })"):format(range)
  return ("vim.tbl_map(function(h) return h.inlay_hint.label:match('%%d.*') end, %s)"):format(hints)
end
local function complete(keys)
  press(keys .. "<C-x><C-o>")
  expect("the menu opens", "vim.fn.pumvisible()", 1)
end

-- Diagnostics, hover and fixes
open("classic.sudoku", classic)
expect("the status shows", statuses(2), { "30 digits, one solution, easy" })
expect("comments are set up", "vim.bo.commentstring", "# %s")
press("3G03|r8")
expect("each copy is underlined", squiggles, { { 2, 2, 3 }, { 4, 6, 7 }, { 6, 2, 3 } })
press("K")
local hover = "vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, '$') or {}"
expect("the hover explains", ("table.concat(%s):match('r1c1') ~= nil"):format(hover), true)
eval("rawset(vim.ui, 'select', function(items, _, choose) choose(items[1]) end) and nil")
press("gra")
expect("the first fix restores the clue", text, classic)
expect("the squiggles go", squiggles, {})

-- From an empty file to a whole puzzle
for index, between in ipairs({ "<CR>", "" }) do
  local name = ("new%d.sudoku"):format(index)
  open(name, {})
  expect("an empty file says how to get a board", ("vim.inspect(%s):match('CTRL%%-X CTRL%%-O') ~= nil"):format(marks), true)
  complete("i")
  press("<C-y>")
  expect("the whole board is inserted, with the cursor on r1c1", "{ vim.fn.line('$'), vim.b.sudoku_cell }", { 13, "r1c1" })
  press(table.concat(rows, between) .. "<Esc>:silent write<CR>")
  expect("the saved file is the puzzle", ("vim.fn.readfile('%s')"):format(name), board)
  for how, keys in pairs({ Backspace = "<BS><Esc>", Delete = "<Left><Del><Esc>", x = "<Esc>07|x", undo = "<Esc>u" }) do
    press("2G07|i9")
    expect("a mistake", "vim.fn.getline(2)", "| 5 3 9 | . 7 . | . . . |")
    press(keys)
    expect(how .. " takes it back", text, board)
  end
end

-- A whole game
local game = editor.plugin .. "/../game/"
open("game.sudoku", vim.fn.readfile(game .. "puzzle.sudoku"))
local names = { Backspace = "<BS>", Delete = "<Del>", Enter = "<CR>", Undo = "<C-o>u" }
press("i")
for key in table.concat(vim.fn.readfile(game .. "keys.txt"), "\n"):gsub(";[^\n]*", ""):gmatch("%S+") do
  press(names[key] or (#key == 1 and key or "<" .. key .. ">"))
end
press("<Esc>:silent write<CR>")
expect("a game is played by arrows and digits", "vim.fn.readfile('game.sudoku')", vim.fn.readfile(game .. "solved.sudoku"))

-- The marked cell is the one that changes
for keys, row in pairs({
  ["04|r4"] = "| 4 3 . | . 7 . | . . . |",
  ["09|r4"] = "| 5 3 . | 4 7 . | . . . |",
  ["03|r4l."] = "| 4 4 . | . 7 . | . . . |",
  ["03|r<Esc>"] = classic[3],
  ["03|s12<Esc>"] = "| 1 2 . | . 7 . | . . . |",
  ["04|s12<Esc>"] = "| 1 2 . | . 7 . | . . . |",
  ["03|cw12<Esc>"] = "| 1 2 . | . 7 . | . . . |",
  ["07|i4<Esc>r2"] = "| 5 3 2 | . 7 . | . . . |",
  ["023|i4 <Esc>r2"] = "| 5 3 . | . 7 . | . . 2 |",
  ["05|X"] = "| 5 . . | . 7 . | . . . |",
  ["05|i<C-w><Esc>"] = "| 5 . . | . 7 . | . . . |",
  ["03|<C-v>llr."] = "| ... . | . 7 . | . . . |",
  ["03|i<C-v>052<Esc>"] = "| 45 3 . | . 7 . | . . . |",
  ["03|:let @a = '12'<CR>i<C-r>a<Esc>"] = "| 1 2 . | . 7 . | . . . |",
  ["jA # 1<Esc>3G."] = classic[3] .. " # 1",
  ["04|R124<Esc>"] = "| 1 2 4 | . 7 . | . . . |",
  ["i<LeftMouse><6,2><2-LeftMouse><6,2>4<Esc>"] = "| 5 4 . | . 7 . | . . . |",
}) do
  open("marked.sudoku", classic)
  press("3G" .. keys .. ":let g:done = getline(3)<CR>")
  expect(keys, "vim.g.done", row)
  eval("vim.cmd('unlet g:done')")
end
open("moves.sudoku", classic)
press("5G03|jl")
expect("j passes a frame line, and l a gap", "vim.b.sudoku_cell", "r4c2")
press("k")
expect("and so does k", "vim.b.sudoku_cell", "r3c2")
press("kkk")
expect("which leaves the board at its edge", "{ vim.fn.line('.'), vim.b.sudoku_cell }", { 1 })
press("6G05|r4x13Gjx:let g:done = line('.')<CR>")
expect("keys do not damage a frame", ("{ vim.g.done, %s }"):format(text), { 14, classic })
open("bare.sudoku", rows)
press("i<CR><Up>Title<Esc>2GA<CR>")
expect("Enter opens a line at either end", "vim.fn.getline(1, 4)", { "Title", rows[1], "", rows[2] })

-- Keys
open("keys.sudoku", classic)
press("3G07|i4<Esc>u")
expect("one undo takes back a digit", "{ vim.fn.undotree().seq_last, vim.fn.getline(3) }", { 1, classic[3] })
press("<C-r>")
expect("and redo restores it", first_row, "| 5 3 4 | . 7 . | . . . |")
press("4G03|i7 5 2<Esc>")
expect("typed spaces change nothing", "vim.fn.getline(4)", "| 7 5 2 | 1 9 5 | . . . |")
press("3G07|i468<Esc>5G07|.")
expect("a burst crosses a border", first_row, "| 5 3 4 | 6 8 . | . . . |")
expect("and . repeats it", "vim.fn.getline(5)", "| . 9 4 | 6 8 . | . 6 . |")
press("3G03|x4G03|.")
expect("x empties a cell, and . repeats it", "vim.fn.getline(3, 4)", { "| . 3 4 | 6 8 . | . . . |", "| . 5 2 | 1 9 5 | . . . |" })
press("3G05|3x")
expect("a count empties so many", first_row, "| . . . | . 8 . | . . . |")
press("3G04|")
expect("the cell is marked", ("vim.tbl_map(function(m) return { m[2], m[3], m[4].end_col } end, %s)"):format(marks), { { 2, 2, 3 } })
press("3GA # a 12<BS>3<Esc>ggA 1 2<Esc>0x")
expect("a note is plain text", first_row, "| . . . | . 8 . | . . . | # a 13")
expect("and so is a title", "vim.fn.getline(1)", " The classic 1 2")
press("<Esc>:silent SudokuTypeOver<CR>4G03|x")
expect("the toggle makes keys plain", "vim.fn.getline(4)", "|  5 2 | 1 9 5 | . . . |")
press("u:silent SudokuTypeOver<CR>")

-- Completion
open("complete.sudoku", classic)
complete("3G07|i")
press("<C-n><C-y><Esc>")
expect("a completed digit replaces its cell", first_row, "| 5 3 2 | . 7 . | . . . |")
open("packed.sudoku", rows)
complete("gg03|i")
press("<C-y><Esc>")
expect("also right after a digit", "vim.fn.getline(1)", "531.7....")
complete("ggO# sudoku: anti")
press("<C-y><Esc>")
expect("a rule is completed", "vim.fn.getline(1)", "# sudoku: anti-knight")
press("A, box<C-x><C-o>")
expect("the only match is inserted", "vim.fn.getline(1):match('boxes')", "boxes")
press("<Esc>")
expect("also one of two words", "vim.fn.getline(1)", "# sudoku: anti-knight, boxes 3x3")

open("large.sudoku", {})
complete("i")
press(("<C-n>"):rep(8) .. "<C-y>")
expect("a 16x16 board is inserted", "{ vim.fn.line('$'), vim.b.sudoku_cell }", { 21, "r1c1" })
press("121 2.167<Esc>")
expect("numbers of two digits keep the columns", "vim.fn.getline(2):sub(1, 29)", "| 12  1  2  . | 16  7  .  . |")

-- The user's own mappings
press("<Esc>:inoremap ( ()<lt>Left><CR>:inoremap ; <lt>Esc><CR>:iabbrev teh the<CR>:nnoremap x dw<CR>")
press(":inoremap <lt>BS> <lt>C-g>u<lt>BS><CR>")
open("mapped.sudoku", classic)
press("ggA teh (end;0x3G05|i<BS>;hx")
expect("mappings and abbreviations work", "vim.fn.getline(1)", "The classic the (end)")
expect("and on a board their keys act on cells", first_row, "| . . . | . 7 . | . . . |")
press(":nnoremap Q dw<CR>:nmap s Q<CR>:nmap k kzz<CR>gg0sk")
expect("recursive mappings work off the board", "vim.fn.getline(1)", "classic the (end)")
press(":inoremap <lt>C-l> <lt>Cmd>let g:read = getcharstr()<lt>CR><CR>3G03|i<C-l>41;")
expect("a mapping can read a digit for itself", ("{ vim.g.read, %s }"):format(first_row), { "4", "| 1 . . | . 7 . | . . . |" })
press(":nunmap s<CR>:nunmap k<CR>:imapclear | iabclear | nunmap x<CR>")

-- Pencil marks, on a puzzle that needs more than singles
local hard = "1.....5694.2.....8.5...9.4....64.8.1....1....2.8.35....4.5...1.9.....4.2621.....5"
open("hard.sudoku", vim.fn.split(hard, [[.\{9}\zs]]))
expect("it is not easy", statuses(0) .. "[1] ~= nil and not " .. statuses(0) .. "[1]:match('easy')", true)
choose("Fill in pencil marks")
expect("marks are filled in", "#vim.fn.getline(1) > 9", true)
press(("<M-h>"):rep(400))
expect("hints alone solve it", statuses(0), { "81 digits, solved" })

-- The same findings as `check`
vim.fn.mkdir(editor.folder .. "/project")
vim.fn.writefile({ 'require = "unique"', 'enable = ["repeated-puzzle"]' }, editor.folder .. "/project/sudoku.toml")
local line = table.concat(rows)
vim.fn.writefile({ line, "", line, "", "1" .. line:sub(2) }, editor.folder .. "/project/set.sudoku")
local checked = vim.system({ "sudoku-lsp", "check", "--format", "json", "project" }, { cwd = editor.folder }):wait().stdout
local findings = vim.tbl_map(function(json)
  local finding = vim.json.decode(json)
  return ("%d %s %s"):format(finding.line, finding.code, finding.message)
end, vim.split(checked, "\n", { trimempty = true }))
assert(checked:match("repeated%-puzzle") and checked:match("no%-solution"), checked)
press(":silent edit! project/set.sudoku<CR>")
local shown = "vim.tbl_map(function(d) return ('%d %s %s'):format(d.lnum + 1, d.code, d.message) end, vim.diagnostic.get(0))"
expect("sudoku.toml gives the findings of check", ("vim.fn.sort(%s)"):format(shown), vim.fn.sort(findings))

-- A game with known clues, over two runs of the editor
local puzzle, halfway = vim.fn.readfile(game .. "puzzle.sudoku"), vim.fn.readfile(game .. "halfway.sudoku")
local has_pencil = "vim.api.nvim_eval_statusline(vim.o.statusline, {}).str:match('^PENCIL') ~= nil"
open("clues.sudoku", puzzle)
press("2G03|")
choose("Start solving")
expect("Start solving writes the clues", "{ vim.fn.getline(1), vim.b.sudoku_cell }", { halfway[1], "r1c3" })
press("3G03|i9")
expect("a clue is not typed over", says("r1c1 is a clue"), true)
press("16<Down><Left><Left><Left><M-p>2747")
expect("the status line shows the pencil", has_pencil, true)
press("<Left>73<Esc><M-p>jllr3khh<M-p>r3<M-p>:silent write<CR>")
expect("the game is saved with its marks", "{ vim.fn.readfile('clues.sudoku'), " .. has_pencil .. " }", { halfway, false })
local modifiers = "vim.tbl_map(function(at) return ((vim.lsp.semantic_tokens.get_at_pos(0, unpack(at)) or {})[1] or {}).modifiers end, { { 2, 2 }, { 2, 7 }, { 3, 4 } })"
expect("clues, entries and marks differ", modifiers, { { clue = true }, { entry = true }, { mark = true } })

editor.restart()
open("clues.sudoku", vim.fn.readfile(editor.folder .. "/clues.sudoku"))
press("13G03|")
choose("Hint")
expect("a hint opens its panel", "vim.fn.winnr('$')", 2)
expect("a hint names the wrong entry", "vim.fn.getbufline(vim.fn.winbufnr(2), 1)[1]:match('1 at r1c3 is wrong') ~= nil", true)
expect("and goes to it, which has no diagnostic", "{ vim.b.sudoku_cell, vim.diagnostic.get(0) }", { "r1c3", {} })
choose("")
expect("the first action clears it", "vim.fn.getline(3)", "| 5 3  .  | 6 7 . | . . . |")
local solved = vim.tbl_filter(function(line) return line:match("^[+|]") end, vim.fn.readfile(game .. "solved.sudoku"))
local clues, entries = table.concat(rows), ""
for at, digit in table.concat(solved):gsub("%D", ""):gmatch("()(.)") do
  entries = entries .. (clues:sub(at, at) == "." and digit or "")
end
press("3G08|i" .. entries .. "<Esc>")
expect("the game is finished", text, vim.list_extend({ halfway[1] }, solved))

-- A new puzzle
open("puzzle.sudoku", {})
press(":SudokuNewPuzzle hard<CR>")
expect("a new puzzle is ready to solve", ("(%s[1] or ''):match('^0 of .* one solution, hard') ~= nil"):format(statuses(2)), true)
-- The digit of the row's first clue could be taken for that clue.
press(("i%d<Esc>"):format(eval("vim.fn.getline(3):match('%d') or 0") % 9 + 1))
expect("from its first empty cell", ("(%s[1] or ''):sub(1, 4)"):format(statuses(2)), "1 of")
eval("rawset(vim.ui, 'select', function(items, _, choose) choose(items[1]) end) and nil")
press(":SudokuNewPuzzle<CR>")
expect("another is chosen from a list, and goes below it", "{ vim.fn.getline(15), vim.fn.getline(16):sub(1, 15) }", { "", "# sudoku: clues" })
press("u")
expect("one undo takes it back", "vim.fn.line('$')", 14)
eval("rawset(vim.ui, 'select', function(items, _, choose) choose(items[2]) end) and nil")
press(":SudokuNewPuzzle<CR>")
expect("the size and the rules are asked for too", "{ vim.fn.getline(16), #vim.fn.getline(17) }", { "# sudoku: jigsaw", #"# sudoku: clues " + 16 })
press(":silent edit! notes.txt<CR>")
eval("rawset(_G, 'usual_notify', vim.notify) and rawset(vim, 'notify', function(message) vim.g.refusal = message end) and nil")
press(":SudokuNewPuzzle hard 4<CR>")
expect("a refusal leaves no buffer behind", "{ (vim.g.refusal or ''):sub(1, 9), vim.fn.expand('%:t') }", { "Every 4x4", "notes.txt" })
eval("rawset(vim, 'notify', _G.usual_notify) and nil")
press(":SudokuNewPuzzle 6x6 diagonal Medium<CR>")
expect("elsewhere it gets a buffer with a name", "vim.fn.expand('%:t')", "medium-6x6-diagonal.sudoku")
expect("and is of that kind", ("(%s[1] or ''):match('one solution, medium') ~= nil"):format(statuses(3)), true)
press(":close!<CR>")

-- Tints
local function tints(line)
  local all = ("vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('sudoku.tints'), { %d, 0 }, { %d, -1 }, { details = true })"):format(line - 1, line - 1)
  return ("vim.tbl_map(function(it) return { it[3], it[4].end_col, vim.api.nvim_get_hl(0, { name = it[4].hl_group }).bg } end, %s)"):format(all)
end
open("jigsaw.sudoku", vim.fn.readfile(editor.plugin .. "/../../examples/jigsaw.sudoku"))
for _, background in ipairs({ "light", "dark" }) do
  press((":set background=%s<CR>"):format(background))
  expect("tints follow the background", ("#%s == 3 and %s[1][3] > 0x800000"):format(tints(3), tints(3)), background == "light")
  expect("a jigsaw's first row has three", "#" .. tints(3), 3)
  local a, b, c = unpack(eval(tints(3)))
  assert(vim.deep_equal({ a[1], a[2], b[1], b[2] }, { 0, 7, 8, 11 }) and a[3] ~= b[3] and b[3] ~= c[3], vim.inspect({ a, b, c }))
  expect("and its map the same", tints(13), { a, b, c })
end
press("13G07|rB")
expect("they follow a map that is being edited", ("%s[1][2]"):format(tints(3)), 5)
press("0jlllxrc")
expect("where keys act on cells too", "vim.fn.getline(14)", "A A A C B B C C C")
press("2Gdd")
expect("and go with the declaration", tints(2), {})

-- Far down a large collection
local many = {}
for _ = 1, 5000 do
  vim.list_extend(many, classic)
end
open("many.sudoku", many)
press("G3k03|")
expect("the last of 5,000 boards has its status", statuses(#many - 12), { "30 digits, one solution, easy" })
expect("and its colours", ("#(vim.lsp.semantic_tokens.get_at_pos(0, %d, 2) or {}) > 0"):format(#many - 12), true)

-- An unnamed buffer
press(":enew | set filetype=sudoku<CR>")
expect("an unnamed buffer gets a name, and attaches", "{ vim.fn.bufname(), #vim.lsp.get_clients({ bufnr = 0 }) }", { "untitled-1.sudoku", 1 })
local buffers = eval("#vim.api.nvim_list_bufs()")
eval(("vim.fn.setline(1, %s)"):format(vim.inspect(rows)))
press("i8<Esc>")
expect("and gets its own diagnostics", "{ #vim.diagnostic.get(0), #vim.api.nvim_list_bufs() }", { 3, buffers })

-- Without the server
eval("vim.lsp.get_clients()[1]:stop(true)")
expect("the server stops", "#vim.lsp.get_clients()", 0)
press("gg0i12<BS><Esc>lx")
expect("and keys work as usual", "vim.fn.getline(1)", "13..7....")

press(":help sudoku-settings<CR>")
expect("the help page opens", "vim.fn.expand('%:t')", "sudoku.txt")
press(":checkhealth sudoku<CR>")
expect("the health check finds the server", [[vim.fn.search('OK sudoku-lsp \\d', 'nw') > 0]], true)

-- Each of these starts a Neovim of its own.
for _, topic in ipairs({ "squiggles", "hints", "game", "startup", "markdown" }) do
  require(topic)
end
editor.quit()
