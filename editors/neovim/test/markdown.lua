-- The recipe for Markdown.
local editor = require("editor")
local eval, run, press, expect, open = editor.eval, editor.run, editor.press, editor.expect, editor.open

local options = "{ vim.bo.formatexpr, vim.bo.omnifunc, vim.bo.tagfunc }"
local LSP_OPTIONS = { "v:lua.vim.lsp.formatexpr()", "v:lua.vim.lsp.omnifunc", "v:lua.vim.lsp.tagfunc" }
local OTHER_SERVER = { documentRangeFormattingProvider = true, completionProvider = {}, definitionProvider = true }
local page = vim.iter({ "Two short", "lines.", "", "```sudoku", editor.classic, "```" }):flatten():totable()

editor.restart()
press(":silent edit plain.md<CR>")
expect("a page opens without the server", "vim.bo.filetype", "markdown")
local usual = eval(options)
run("vim.lsp.config('sudoku_lsp', { filetypes = { 'sudoku', 'markdown' } })")

open("page.md", page)
expect("the server takes no option over", options, usual)
press("gqip")
expect("so gq works", "vim.fn.getline(1)", "Two short lines.")

press("6G07|")
local tick = eval("vim.b.changedtick")
editor.choose("Hint")
expect("the menu's Hint explains", "{ vim.fn.winnr('$'), vim.b.changedtick }", { 2, tick })
editor.choose("Hint")
expect("and then places the digit", ("{ vim.fn.winnr('$'), vim.b.changedtick > %d }"):format(tick), { 1, true })

editor.attach_other_server(OTHER_SERVER)
expect("a later server gets the options", options, LSP_OPTIONS)

run("vim.lsp.enable('sudoku_lsp', false)")
expect("ours stops", "#vim.lsp.get_clients({ name = 'sudoku_lsp' })", 0)
run("vim.cmd('silent edit! earlier.md')")
editor.attach_other_server(OTHER_SERVER)
run("vim.lsp.start(vim.tbl_extend('force', vim.lsp.config.sudoku_lsp, { root_dir = '.' }))")
expect("an earlier server keeps them", ("{ vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), %s }"):format(options), { true, LSP_OPTIONS })

run("vim.lsp.enable('sudoku_lsp')")
run("vim.api.nvim_create_autocmd('FileType', { command = 'setlocal formatexpr=Own()' })")
open("own.md", page)
expect("and so does the user", "vim.bo.formatexpr", "Own()")
