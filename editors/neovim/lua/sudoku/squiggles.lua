-- Shows our server's diagnostics in Insert mode too, where digits are typed, and curls their underlines.
local M = {}

local HANDLER = "sudoku/squiggles"
--- Above Neovim's own underline, which 'severity_sort' raises by up to four.
local PRIORITY = vim.hl.priorities.diagnostics + 5
local marks = vim.api.nvim_create_namespace("sudoku.squiggles")

---@class sudoku.Squiggle
---@field group string ours
---@field underline string the group that Neovim draws with
---@field hue string what Neovim's own colours make that group

---@type table<vim.diagnostic.Severity, sudoku.Squiggle>
local SQUIGGLES = {
  [vim.diagnostic.severity.ERROR] = { group = "SudokuSquiggleError", underline = "DiagnosticUnderlineError", hue = "Red" },
  [vim.diagnostic.severity.WARN] = { group = "SudokuSquiggleWarn", underline = "DiagnosticUnderlineWarn", hue = "Yellow" },
}

--- Whether the user or a colour scheme has chosen how such a diagnostic is underlined.
---@param squiggle sudoku.Squiggle
---@return boolean
local function is_restyled(squiggle)
  local shade = vim.o.background == "dark" and "NvimLight" or "NvimDark"
  local color = vim.api.nvim_get_color_by_name(shade .. squiggle.hue)
  local usual = { underline = true, sp = color, cterm = { underline = true } }
  return not vim.deep_equal(vim.api.nvim_get_hl(0, { name = squiggle.underline }), usual)
end

---@param namespace integer
---@param buffer integer
---@param options vim.diagnostic.OptsResolved
local function show(namespace, buffer, _, options)
  if not (options.underline and vim.api.nvim_buf_is_loaded(buffer)) then
    return
  end
  for _, found in ipairs(vim.diagnostic.get(buffer, { namespace = namespace, severity = options.underline.severity })) do
    local squiggle = SQUIGGLES[found.severity]
    if squiggle and not is_restyled(squiggle) then
      vim.api.nvim_buf_set_extmark(buffer, marks, found.lnum, found.col, {
        end_row = found.end_lnum,
        end_col = found.end_col,
        hl_group = squiggle.group,
        priority = PRIORITY,
        -- The text may have changed since the server saw it.
        strict = false,
      })
    end
  end
end

--- Neovim calls this for every namespace, other servers' too.
---@param namespace integer
---@param buffer integer
local function hide(namespace, buffer)
  if vim.diagnostic.config(nil, namespace)[HANDLER] and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  end
end

---@param client vim.lsp.Client
function M.attach(client)
  local namespace = vim.lsp.diagnostic.get_namespace(client.id)
  local chosen = vim.diagnostic.config(nil, namespace)
  if chosen[HANDLER] then
    return
  end
  vim.diagnostic.handlers[HANDLER] = { show = show, hide = hide }
  vim.diagnostic.config(vim.tbl_extend("keep", chosen, { update_in_insert = true, [HANDLER] = {} }), namespace)
  vim.api.nvim_create_autocmd("ColorScheme", {
    group = vim.api.nvim_create_augroup("sudoku.squiggles", {}),
    callback = function()
      vim.diagnostic.show(namespace)
    end,
  })
end

return M
