-- Faint backgrounds for a jigsaw's regions, the diagonals and windoku's windows. The server chooses them.
local M = {}

local namespace = vim.api.nvim_create_namespace("sudoku.tints")
--- So many lines beyond the windows are ready before they scroll in.
local MARGIN = 100
--- Below the colours of the text, its diagnostics and the marked cell.
local PRIORITY = 10

--- A terminal has no transparency, so the colour is mixed with the background here.
---@param color string `#rrggbbaa`
---@return string
local function highlight_group(color)
  local is_dark = vim.o.background == "dark"
  local back = vim.api.nvim_get_hl(0, { name = "Normal", link = false }).bg or (is_dark and 0 or 0xffffff)
  local share, mixed, cube = tonumber(color:sub(8), 16) / 255, 0, 0
  for _, shift in ipairs({ 16, 8, 0 }) do
    local own, under = bit.band(bit.rshift(tonumber(color:sub(2, 7), 16), shift), 255), bit.band(bit.rshift(back, shift), 255)
    mixed = mixed * 256 + math.floor(under + (own - under) * share)
    -- Of 256 colours, these are the nearest to black or to white.
    cube = cube * 6 + (is_dark and 0 or 4) + (own > 127 and 1 or 0)
  end
  local name = "SudokuTint" .. color:sub(2)
  vim.api.nvim_set_hl(0, name, { bg = mixed, ctermbg = 16 + cube })
  return name
end

---@param client vim.lsp.Client
---@param buffer integer
---@param tints { color: string, ranges: lsp.Range[] }[]
local function paint(client, buffer, tints)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, tint in ipairs(tints) do
    local group = highlight_group(tint.color)
    for _, range in ipairs(tint.ranges) do
      local row = range.start.line
      local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
      local from = vim.str_byteindex(line, client.offset_encoding, range.start.character, false)
      local to = vim.str_byteindex(line, client.offset_encoding, range["end"].character, false)
      local mark = { end_col = to, hl_group = group, priority = PRIORITY, right_gravity = false, end_right_gravity = true }
      vim.api.nvim_buf_set_extmark(buffer, namespace, row, from, mark)
    end
  end
end

---@param client vim.lsp.Client
---@param buffer integer
local function show(client, buffer)
  local first, last = math.huge, 0
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    first, last = math.min(first, vim.fn.line("w0", window)), math.max(last, vim.fn.line("w$", window))
  end
  if last == 0 or client:is_stopped() then
    return
  end
  local tick = vim.b[buffer].changedtick
  local range = { start = { line = math.max(0, first - MARGIN), character = 0 }, ["end"] = { line = last + MARGIN, character = 0 } }
  client:request("sudoku/tints", { textDocument = { uri = vim.uri_from_bufnr(buffer) }, range = range }, function(_, tints)
    if vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
      paint(client, buffer, tints or {})
    end
  end, buffer)
end

---@param client vim.lsp.Client
---@param buffer integer
---@param group integer
function M.attach(client, buffer, group)
  local function renew()
    if vim.api.nvim_buf_is_loaded(buffer) then
      show(client, buffer)
    end
  end
  -- Diagnostics come when the rules have changed, too.
  local events = { "BufWinEnter", "TextChanged", "TextChangedI", "DiagnosticChanged" }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = renew })
  vim.api.nvim_create_autocmd({ "WinScrolled", "ColorScheme" }, { group = group, callback = renew })
  vim.api.nvim_create_autocmd("OptionSet", { group = group, pattern = "background", callback = renew })
  vim.schedule(renew)
end

return M
