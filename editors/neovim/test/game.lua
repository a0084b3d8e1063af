-- The start of a game, its colours, and keys that go one too far.
local editor = require("editor")
local eval, run, press, expect, open, drawn = editor.eval, editor.run, editor.press, editor.expect, editor.open, editor.drawn

editor.restart()
editor.watch_screen()
open("start.sudoku", vim.list_slice(editor.classic, 2))
editor.choose("Start solving")
expect("Start solving goes to the first empty cell", "{ vim.fn.line('.'), vim.fn.col('.') }", { 3, 7 })
press("i534678912<Esc>")
expect("a row is typed as it reads", "vim.fn.getline(3, 4)", { "| 5 3 4 | 6 7 8 | 9 1 2 |", editor.game[4] })

local function looks(column)
  return ("{ color = %s.foreground, is_bold = %s.bold }"):format(drawn(3, column), drawn(3, column))
end
press("G")
for background, blue in pairs({ light = 0x0050f0, dark = 0x5fafff }) do
  press((":set background=%s<CR>"):format(background))
  expect("entries are blue on " .. background, ("{ %s, %s }"):format(looks(7), looks(11)), { { color = blue }, { color = blue } })
  local clue = { color = eval("vim.api.nvim_get_hl(0, { name = 'Normal' }).fg"), is_bold = true }
  expect("and clues are bold text in every box", ("{ %s, %s }"):format(looks(3), looks(13)), { clue, clue })
end

run("vim.o.columns = 40")
expect("a long status does not push the rows apart", "vim.fn.screenpos(0, 4, 1).row - vim.fn.screenpos(0, 3, 1).row", 1)
run("vim.o.columns = 80")

run("vim.ui.select = function(items) vim.g.titles = vim.iter(items):map(function(it) return it.action.title end):join() end")
press("4G05|gra")
expect("a game's menu opens", "vim.g.titles ~= nil", true)
expect("with a hint and no other layouts", "{ vim.g.titles:match('Hint'), vim.g.titles:match('Rewrite') }", { "Hint" })
press("K")
local hover = "table.concat(vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview or -1), 1, '$'))"
expect("a hover does not repeat the status", ("{ %s:match('r2c2'), %s:match('filled') }"):format(hover, hover), { "r2c2" })

--- Presses `keys` in a file of `lines`, and gives its lines once all have been read.
local function after(lines, keys)
  open("safe.sudoku", lines)
  run("vim.g.lines = nil")
  press(keys .. "<Esc>:let g:lines = getline(1, '$')<CR>")
  return "vim.g.lines"
end

for _, keys in ipairs({
  "3G07|i<Up>9<BS><BS>",
  "gg20|x",
  "gg20|r9",
  "gg20|r<CR>",
  "gg20|s9",
  "ggA<Del>",
  "ggA<C-w>",
  "ggA<C-u>",
  "2G0i<C-w>",
  "2G0i<C-u>",
}) do
  expect(keys .. " leaves the clues comment alone", after(editor.game, keys), editor.game)
end

local noted = vim.list_extend(vim.deepcopy(editor.classic), { "A note" })
for _, keys in ipairs({ "ggA<Del><Del>", "G0i<BS><BS>", "G0i<C-w>", "G0i<C-u>" }) do
  expect(keys .. " stops at the board", after(noted, keys), noted)
end

for _, keys in ipairs({ "3GA", "3G07|i<End>" }) do
  local row = ("(%s or {})[3]"):format(after(editor.game, keys .. "#1 maybe 4"))
  expect(keys .. " and # start a note", row, editor.game[3] .. " #1 maybe 4")
end

local row = ("((%s or {})[4] or ''):gsub(' +', ' '):sub(1, 11)"):format(after(editor.game, "4G05|i<M-p>247<Right>247<M-p><Up>2<Left><Del>4"))
expect("the marks that an entry took come back", row, "| 6 27 27 |")
