-- A window of wrapped text next to the current one. A floating one could cover a board.
local M = {}

local MIN_WIDTH = 40
local MAX_WIDTH = 80
--- Between the board and a panel beside it.
local GAP = 3

local WINDOW_OPTIONS = {
  wrap = true,
  linebreak = true,
  breakindent = true,
  -- Each step stands out from the lines that it wraps into.
  breakindentopt = "shift:2",
  smoothscroll = true,
  winfixbuf = true,
}

--- The columns of the current window that the cursor's line leaves free.
---@return integer
local function room_beside()
  local window = vim.fn.getwininfo(vim.api.nvim_get_current_win())[1]
  return window.width - window.textoff - vim.fn.strdisplaywidth(vim.fn.getline(".")) - GAP
end

--- Shows `text` beside the cursor's board if there is room, or else in at most the window's lowest third.
--- The cursor stays where it is.
---@param title string
---@param text string
---@return integer window
function M.open(title, text)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(text, "\n"))
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = "wipe"

  local room, max_height = room_beside(), math.ceil(vim.api.nvim_win_get_height(0) / 3)
  local is_beside = room >= MIN_WIDTH
  local window = vim.api.nvim_open_win(buffer, false, {
    split = is_beside and "right" or "below",
    win = 0,
    width = is_beside and math.min(room, MAX_WIDTH) or nil,
    height = not is_beside and 1 or nil,
    style = "minimal",
  })
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[window][0][name] = value
  end
  vim.wo[window][0].statusline = title .. "%=%P"
  if not is_beside then
    vim.api.nvim_win_set_height(window, math.min(vim.api.nvim_win_text_height(window, {}).all, max_height))
  end
  return window
end

--- Closes a panel, unless it is closed already or is the last window.
---@param window integer
function M.close(window)
  pcall(vim.api.nvim_win_close, window, true)
end

return M
