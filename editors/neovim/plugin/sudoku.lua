if vim.fn.has("nvim-0.11") == 0 then
  return
end

vim.lsp.enable("sudoku_lsp")

local group = vim.api.nvim_create_augroup("sudoku", {})

-- Before the server is up, so that keys typed ahead do not go in as text.
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "sudoku",
  callback = function()
    require("sudoku").take_keys()
  end,
})

-- Not the configuration's `on_attach`, which a user's own would replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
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

vim.api.nvim_create_user_command("SudokuHint", function()
  require("sudoku.hint").give()
end, { desc = "Explain the next step, or take the one that is explained" })

vim.api.nvim_create_user_command("SudokuNewPuzzle", function(command)
  require("sudoku.puzzle").new(command.fargs)
end, {
  desc = "Insert a new puzzle with its clues locked",
  nargs = "*",
  complete = function(typed)
    return require("sudoku.puzzle").complete(typed)
  end,
})
