-- The Alt keys for our commands. A key that the user has mapped stays theirs.
local M = {}

local SHORTCUTS = {
  ["<M-h>"] = "SudokuHint",
  ["<M-p>"] = "SudokuPencil",
}

---@param buffer integer the current one
function M.attach(buffer)
  for key, command in pairs(SHORTCUTS) do
    for _, mode in ipairs({ "n", "i" }) do
      if vim.fn.maparg(key, mode) == "" then
        vim.keymap.set(mode, key, ("<Cmd>%s<CR>"):format(command), { buffer = buffer })
      end
    end
  end
end

return M
