-- What is drawn under a mistake, and what K says of it.
local editor = require("editor")
local run, press, expect, open, drawn = editor.run, editor.press, editor.expect, editor.open, editor.drawn

local RED = 0xff5050
local OUR_NAMESPACE = "vim.lsp.diagnostic.get_namespace(vim.lsp.get_clients({ name = 'sudoku_lsp' })[1].id)"

local function line_under(line, column)
  local cell = drawn(line, column)
  return ("(%s.undercurl and 'curly' or %s.underline and 'straight' or 'none')"):format(cell, cell)
end

--- Starts Neovim after `setup`, and types a second 5 into row 1, staying in Insert mode.
local function type_clash(setup)
  editor.restart({ "--cmd", "lua " .. setup })
  editor.watch_screen()
  open("clash.sudoku", editor.classic)
  press("3G07|i5")
  expect("the clash is found in Insert mode", "{ #vim.diagnostic.get(0), vim.fn.mode() }", { 2, "i" })
end

-- Neovim would hold this change back for an hour.
type_clash("vim.lsp.config('*', { flags = { debounce_text_changes = 3600000 } })")
expect("both copies get a curly line", ("{ %s, %s }"):format(line_under(3, 3), line_under(3, 7)), { "curly", "curly" })
expect("which is red", drawn(3, 7) .. ".special", RED)
local column = editor.eval("vim.fn.screenpos(0, 3, 1).col")
press("<Left>")
expect("and shows through the cell's mark", ("{ %s.background ~= nil, %s }"):format(drawn(3, 7), line_under(3, 7)), { true, "curly" })
press("<Del>")
expect("it goes with the clash", ("{ %s, vim.fn.mode() }"):format(line_under(3, 3)), { "none", "i" })
expect("and the board has not moved", "vim.fn.screenpos(0, 3, 1).col", column)

press("5<Esc>")
run("vim.diagnostic.set(vim.api.nvim_create_namespace('other'), 0, { { lnum = 0, col = 2, end_col = 5, message = '' } })")
expect("other diagnostics look as before", ("{ %s, %s }"):format(line_under(1, 3), line_under(3, 3)), { "straight", "curly" })
expect("and wait for Normal mode", "vim.diagnostic.config().update_in_insert", false)

run("vim.diagnostic.config({ underline = false })")
expect("the user can turn underlines off", line_under(3, 3), "none")
run("vim.diagnostic.config({ underline = true })")
expect("and on", line_under(3, 3), "curly")
run(("vim.diagnostic.config({ underline = { severity = 'WARN' } }, %s)"):format(OUR_NAMESPACE))
expect("or keep them for warnings", line_under(3, 3), "none")
run(("vim.diagnostic.config({ underline = true }, %s)"):format(OUR_NAMESPACE))

vim.fn.mkdir(editor.folder .. "/colors")
vim.fn.writefile({ "hi clear", "hi DiagnosticUnderlineError guisp=#123456" }, editor.folder .. "/colors/own.vim")
run("vim.opt.runtimepath:append('.') vim.cmd.colorscheme('own')")
expect("a colour scheme's underline wins", ("{ %s, %s.special }"):format(line_under(3, 3), drawn(3, 3)), { "straight", 0x123456 })
run("vim.cmd.colorscheme('default')")
expect("until it goes", ("{ %s, %s.special }"):format(line_under(3, 3), drawn(3, 3)), { "curly", RED })

type_clash("vim.api.nvim_set_hl(0, 'SudokuSquiggleError', { underdouble = true })")
expect("the user's own group wins", drawn(3, 3) .. ".underdouble", true)

type_clash([[vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
  vim.diagnostic.config({ update_in_insert = false }, vim.lsp.diagnostic.get_namespace(event.data.client_id))
end })]])
run("vim.cmd.redraw()")
expect("the user can have them wait for Normal mode", line_under(3, 3), "none")
press("<Esc>")
expect("where they then show", line_under(3, 3), "curly")

local short_row = vim.deepcopy(editor.classic)
short_row[4] = "| 6 . . | 1 9 5 | . . |"
local findings = {
  ["row-length"] = short_row,
  ["board-length"] = { editor.game[1]:sub(-81, -2) },
  ["invalid-rule"] = vim.list_extend({ "# sudoku: diagonl" }, editor.classic, 2),
}
for code, lines in pairs(findings) do
  open(code .. ".sudoku", lines)
  expect(code .. " is found", "(vim.diagnostic.get(0)[1] or {}).code", code)
  run("local found = vim.diagnostic.get(0)[1] vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })")
  press("K")
  local hover = "vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview or -1), 1, '$')"
  expect("and K explains it", ("#table.concat(%s) > #vim.diagnostic.get(0)[1].message"):format(hover), true)
end
