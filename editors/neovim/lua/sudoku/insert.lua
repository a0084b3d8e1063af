-- Insert mode. Keys are taken after mappings have had them, and plain ones are not touched, so the user's
-- own mappings and abbreviations work as they do anywhere.
local completion = require("sudoku.completion")
local keys = require("sudoku.keys")

local M = {}

--- The server's names for keys that are no character.
local NAMES = {
  ["<CR>"] = "\n",
  ["<NL>"] = "\n",
  ["<Tab>"] = "\t",
  ["<BS>"] = "Backspace",
  ["<C-H>"] = "Backspace",
  ["<C-W>"] = "Backspace",
  ["<C-U>"] = "Backspace",
  ["<C-BS>"] = "Backspace",
  ["<S-BS>"] = "Backspace",
  ["<Del>"] = "Delete",
  ["<kDel>"] = "Delete",
  ["<Left>"] = "ArrowLeft",
  ["<Right>"] = "ArrowRight",
  ["<Up>"] = "ArrowUp",
  ["<Down>"] = "ArrowDown",
}
--- After these a key is no command, but is inserted or read as it is.
local QUOTES = { ["<C-V>"] = true, ["<C-Q>"] = true, ["<C-K>"] = true, ["<C-G>"] = true }
local DISCARD = ""

---@class sudoku.Stroke
---@field name string
---@field apply fun(): integer[]

--- What the last character would do on the board. It may yet turn out to name a register, or the like.
---@type sudoku.Stroke?
local offered
--- What has to be done before the next key is read.
---@type sudoku.Stroke?
local due
local is_quoted = false
--- The keys that have acted on cells since Insert mode began, or since an arrow.
---@type string[]
local inserted = {}

--- Where Escape leaves the cursor after those: on the cell that was typed last, as it would in text.
---@type integer[]
local resting_place
--- Where the last of them left the cursor.
---@type integer[]
local last_cursor
--- Where the cursor was as Insert mode ended, if that was on a board and nothing had been typed.
---@type integer[]?
local left_cell_at

---@param stroke sudoku.Stroke
local function take(stroke)
  due = stroke
  -- Only after a command does Insert mode notice the new text, cursor and undo step.
  keys.feed("<Cmd><CR>")
end

---@param stroke sudoku.Stroke
local function play(stroke)
  local before = vim.api.nvim_win_get_cursor(0)
  keys.break_undo()
  -- The text is locked while an <expr> mapping reads keys, and an error would remove the listener.
  local is_done, origin = pcall(stroke.apply)
  keys.break_undo()
  local after, is_character = vim.api.nvim_win_get_cursor(0), stroke.name:match("^[^\n]$")
  if #inserted == 0 or not (is_character and vim.deep_equal(before, after)) then
    resting_place = is_character and is_done and origin or after
  end
  last_cursor = after
  table.insert(inserted, stroke.name)
  if vim.startswith(stroke.name, "Arrow") then
    inserted = {}
  end
end

---@param key string as in a mapping
---@param name string as the server has it
---@return string?
local function press(key, name)
  local has_menu = vim.fn.pumvisible() == 1
  if has_menu and (key == "<Up>" or key == "<Down>") then
    return nil
  end
  -- A completion stands in the text unfinished until it is accepted.
  if completion.is_selected() then
    keys.feed("<C-y>" .. (name == "\n" and "" or key))
    return DISCARD
  end
  local apply = keys.ask({ name }, true)
  if not apply then
    inserted = {}
  elseif has_menu then
    keys.feed("<C-e>" .. key)
    return DISCARD
  elseif NAMES[key] then
    take({ name = name, apply = apply })
    return DISCARD
  else
    offered = { name = name, apply = apply }
  end
end

---@param raw string
---@return string?
local function on_key(raw)
  local stroke = due
  offered, due = nil, nil
  if stroke then
    play(stroke)
  end
  if not vim.b.sudoku_keys then
    return nil
  end
  local key, is_inserting, was_quoted = vim.fn.keytrans(raw), vim.fn.mode():match("^[iR]"), is_quoted
  is_quoted = not was_quoted and (is_inserting and QUOTES[key] or not is_inserting and key == "r")
  -- The first click has marked the cell. A selected word would take the next digit for a count.
  if key == "<2-LeftMouse>" then
    return keys.is_on_board() and DISCARD or nil
  end
  local name = NAMES[key] or (key == "<Space>" and " ") or (vim.fn.strchars(key) == 1 and key)
  if name and is_inserting and not was_quoted then
    return press(key, name)
  end
end

--- Only now is it certain that the character is text, but the text cannot be changed here.
local function on_character()
  if offered and offered.name == vim.v.char then
    take(offered)
    vim.v.char = ""
  end
end

function M.repeat_insertion()
  local typed = inserted
  inserted = {}
  vim.api.nvim_win_set_cursor(0, resting_place)
  keys.set_repeat(function()
    local apply = keys.ask(typed)
    if apply then
      apply()
      vim.cmd("silent! normal! h")
    end
  end)
end

--- A hint or a click has ended the insertion, as an arrow does, if it has taken the cursor elsewhere.
local function before_leaving()
  local cursor = vim.api.nvim_win_get_cursor(0)
  if not vim.deep_equal(cursor, last_cursor) then
    inserted = {}
  end
  left_cell_at = #inserted == 0 and keys.is_on_board() and cursor or nil
end

--- An autocommand cannot set what `.` does, so a command after it has to. CTRL-O has not left for good.
local function leave()
  -- Escape steps one character left, which on a board is another cell. After typing, that is the one typed last.
  if left_cell_at and vim.fn.mode(true) == "n" then
    vim.api.nvim_win_set_cursor(0, left_cell_at)
  end
  if #inserted > 0 and vim.fn.mode(true) == "n" then
    keys.feed("<Cmd>lua require('sudoku.insert').repeat_insertion()<CR>")
  else
    inserted = {}
  end
end

---@param buffer integer
function M.attach(buffer)
  local group = vim.api.nvim_create_augroup("sudoku.insert." .. buffer, {})
  vim.b[buffer].sudoku_keys = true
  vim.on_key(on_key, vim.api.nvim_create_namespace("sudoku"))
  vim.api.nvim_create_autocmd("InsertCharPre", { group = group, buffer = buffer, callback = on_character })
  vim.api.nvim_create_autocmd("InsertLeavePre", { group = group, buffer = buffer, callback = before_leaving })
  vim.api.nvim_create_autocmd("InsertLeave", { group = group, buffer = buffer, callback = leave })
end

return M
