-- Keys that are typed ahead, while the server starts.
local editor = require("editor")
local press, expect = editor.press, editor.expect

local entered = vim.deepcopy(editor.game)
entered[3] = "| 5 3 9 | . 7 . | . . . |"
vim.fn.writefile(entered, editor.folder .. "/early.sudoku")

--- Starts `nvim early.sudoku` with `keys` waiting, and `cmd` as the server.
local function type_ahead(cmd, keys)
  local configure = ("lua vim.lsp.config('sudoku_lsp', { cmd = %s })"):format(vim.inspect(cmd))
  local feed = ("lua vim.api.nvim_input(%q)"):format(keys)
  -- Neovim's report of a failed server would wait for Enter.
  editor.restart({ "--cmd", configure, "--cmd", "lua vim.notify = function() end", "early.sudoku", "-c", feed })
end

for _, keys in ipairs({ "3G07|i7", "3G07|xi7", "3G07|r7" }) do
  type_ahead({ "sh", "-c", "sleep 0.3; exec sudoku-lsp --stdio" }, keys .. "<Esc>:let g:row = getline(3)<CR>")
  expect(keys .. " waits for the server", "vim.g.row", "| 5 3 7 | . 7 . | . . . |")
end

-- If each of these waited, the test would run out of time.
local digits = ("7"):rep(100)
local servers = {
  missing = { "no-such-sudoku-lsp" },
  failing = { "false" },
  silent = { "sh", "-c", "while read -r line; do :; done" },
}
for kind, cmd in pairs(servers) do
  type_ahead(cmd, "3G07|i" .. digits)
  expect("keys are plain with a " .. kind .. " server", "vim.fn.getline(3)", "| 5 3 " .. digits .. "9 | . 7 . | . . . |")
end

editor.restart()
editor.run([[vim.api.nvim_create_autocmd('FileType', { command = 'nnoremap <buffer> x dw' })]])
editor.open("own.sudoku", editor.classic)
press("x3G03|x")
expect("the user's mapping for the file type holds off the board", "{ vim.fn.getline(1), vim.fn.getline(3) }", {
  "The classic",
  "| . 3 . | . 7 . | . . . |",
})
