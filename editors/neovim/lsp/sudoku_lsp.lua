--- No URI names an unnamed buffer: Neovim takes its own `file://` for the buffer `/`.
---@param buffer integer
local function give_name(buffer)
  local number, name = 0, nil
  repeat
    number = number + 1
    name = ("untitled-%d.sudoku"):format(number)
  until vim.fn.bufexists(name) == 0 and not vim.uv.fs_stat(name)
  vim.api.nvim_buf_set_name(buffer, name)
end

---@type vim.lsp.Config
return {
  cmd = { "sudoku-lsp", "--stdio" },
  filetypes = { "sudoku" },
  capabilities = { experimental = { sudokuTints = true, sudokuHint = true } },
  commands = {
    ["sudoku.hint"] = function(command, context)
      require("sudoku.hint").run_command(command, context)
    end,
  },
  ---@param buffer integer
  ---@param start fun(root: string?)
  root_dir = function(buffer, start)
    if vim.api.nvim_buf_get_name(buffer) == "" then
      -- A buffer of another file type is not ours to name.
      if vim.bo[buffer].filetype ~= "sudoku" then
        return
      end
      give_name(buffer)
    end
    start(nil)
  end,
}
