if vim.fn.has("nvim-0.11") == 0 then
  return
end

vim.lsp.enable("sudoku_lsp")

-- Not the configuration's `on_attach`, which a user's own would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("sudoku", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "sudoku_lsp" then
      require("sudoku").attach(client, event.buf)
    end
  end,
})

vim.api.nvim_create_user_command("SudokuTypeOver", function()
  require("sudoku.keys").toggle()
end, { desc = "Toggle whether keys act on a board's cells" })

vim.api.nvim_create_user_command("SudokuPencil", function()
  require("sudoku.pencil").toggle()
end, { desc = "Toggle whether digits are pencil marks" })

vim.api.nvim_create_user_command("SudokuNewPuzzle", function(command)
  require("sudoku.puzzle").new(command.args)
end, {
  desc = "Insert a new puzzle with its clues locked",
  nargs = "?",
  complete = function(typed)
    return vim.tbl_filter(function(word) return vim.startswith(word, typed) end, { "easy", "medium", "hard", "diabolical" })
  end,
})
