-- Our highlight groups. One that the user or a colour scheme has defined is left alone.
local M = {}

--- Each group as it was last defined here. `default = true` could not follow a change of 'background'.
---@type table<string, table>
local defined = {}

---@return table<string, vim.api.keyset.highlight>
local function defaults()
  local is_dark = vim.o.background == "dark"
  local text = vim.api.nvim_get_hl(0, { name = "Normal", link = false }).fg
  local has_scheme = (vim.g.colors_name or "default") ~= "default"
  local blue = is_dark and { fg = "#5fafff", ctermfg = 75 } or { fg = "#0050f0", ctermfg = 27 }
  return {
    SudokuCell = { link = "Visual" },
    SudokuHintCell = { link = "CurSearch" },
    SudokuHintEvidence = { link = "DiffText" },
    SudokuSquiggleError = { undercurl = true, sp = is_dark and "#ff5050" or "#e00000" },
    SudokuSquiggleWarn = { undercurl = true, sp = is_dark and "#ffc040" or "#b06800" },
    -- In a game all clues have the colour of text, whatever their box, so that colour means an entry.
    ["@lsp.mod.clue.sudoku"] = { bold = true, fg = text, ctermfg = is_dark and 15 or 0 },
    -- Neovim's own colours are all too near to that of text.
    ["@lsp.mod.entry.sudoku"] = has_scheme and { link = "String" } or blue,
  }
end

local function define()
  for name, default in pairs(defaults()) do
    local current = vim.api.nvim_get_hl(0, { name = name })
    if vim.tbl_isempty(current) or vim.deep_equal(current, defined[name]) then
      vim.api.nvim_set_hl(0, name, default)
      defined[name] = vim.api.nvim_get_hl(0, { name = name })
    end
  end
end

function M.attach()
  local group = vim.api.nvim_create_augroup("sudoku.colors", {})
  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = define })
  vim.api.nvim_create_autocmd("OptionSet", { group = group, pattern = "background", callback = define })
  define()
end

return M
