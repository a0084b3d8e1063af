-- Normal mode. On a board these keys act on cells. Elsewhere they do what they did before, mapped or not.
local keys = require("sudoku.keys")

local M = {}

local USUAL = "<Plug>(sudoku-usual)"
local DESCRIPTION = "Sudoku: act on a cell"

--- Does what `key` does, `count` times over. False if that is plain text.
---@param key string
---@param count integer
---@return boolean
local function press(key, count)
  local apply = keys.ask(vim.fn["repeat"]({ key }, count))
  if apply then
    apply()
  end
  return apply ~= nil
end

--- Types `character` over cells, and stays on the first.
---@param character string
---@param count integer
---@return boolean
local function overwrite(character, count)
  local apply = keys.is_on_board() and keys.ask(vim.fn["repeat"]({ character }, count))
  if apply then
    vim.api.nvim_win_set_cursor(0, apply())
  end
  return not not apply
end

--- Makes a change that `.` repeats.
---@param change fun(): boolean
---@return boolean
local function repeatably(change)
  local has_acted = change()
  if has_acted then
    keys.set_repeat(change)
  end
  return has_acted
end

---@param count integer
---@return boolean
local function delete(count)
  return repeatably(function()
    return press("Delete", 1) and (count == 1 or overwrite(".", count))
  end)
end

---@param key string
---@return fun(count: integer): boolean
local function move(key)
  return function(count)
    -- A count of lines, as read off 'relativenumber', includes the frame's.
    return (count == 1 or key == "ArrowLeft" or key == "ArrowRight") and press(key, count)
  end
end

--- Each is given the count, and says whether the key was on a board.
---@type table<string, fun(count: integer): boolean>
local COMMANDS = {
  x = delete,
  ["<Del>"] = delete,
  X = function(count)
    return repeatably(function()
      return press("Backspace", 1) and (count == 1 or press("Backspace", count - 1))
    end)
  end,
  s = function(count)
    local has_acted = delete(count)
    if has_acted then
      keys.feed("i")
    end
    return has_acted
  end,
  r = function(count)
    if not keys.is_on_board() then
      return false
    end
    local character = vim.fn.getcharstr()
    -- These would split the line, or shift it.
    if character:match("^[\r\n\t]$") then
      return true
    end
    local is_printable = character == " " or vim.fn.strchars(vim.fn.keytrans(character)) == 1
    if not repeatably(function()
      return is_printable and overwrite(character, count)
    end) then
      keys.feed(count .. "r" .. vim.fn.keytrans(character))
    end
    return true
  end,
  h = move("ArrowLeft"),
  j = move("ArrowDown"),
  k = move("ArrowUp"),
  l = move("ArrowRight"),
  ["<Left>"] = move("ArrowLeft"),
  ["<Down>"] = move("ArrowDown"),
  ["<Up>"] = move("ArrowUp"),
  ["<Right>"] = move("ArrowRight"),
}

---@param mappings table[] as `nvim_get_keymap` gives them
---@param lhs string
---@return table?
local function mapping_of(mappings, lhs)
  return vim.iter(mappings):find(function(mapping)
    return mapping.lhs == lhs
  end)
end

---@param lhs string
---@param mapping table? the one that ours hides
---@param prefix string the register and the count
local function do_usual(lhs, mapping, prefix)
  if mapping then
    local copy = { lhs = USUAL, lhsraw = vim.keycode(USUAL), lhsrawalt = vim.keycode(USUAL), buffer = 1 }
    -- A mapping that gives its own key would come back here for ever.
    if mapping.expr == 1 or vim.startswith(mapping.rhs or "", lhs) then
      copy.noremap = 1
    end
    vim.fn.mapset("n", false, vim.tbl_extend("force", mapping, copy))
  end
  keys.feed(mapping and USUAL or lhs, mapping ~= nil)
  keys.feed(prefix)
end

---@param buffer integer
---@param lhs string
---@param hidden table? the buffer's own mapping of that key
local function map(buffer, lhs, hidden)
  vim.keymap.set("n", lhs, function()
    local prefix = (vim.v.register == '"' and "" or '"' .. vim.v.register) .. (vim.v.count > 0 and vim.v.count or "")
    if not COMMANDS[lhs](vim.v.count1) then
      do_usual(lhs, hidden or mapping_of(vim.api.nvim_get_keymap("n"), lhs), prefix)
    end
  end, { buffer = buffer, desc = DESCRIPTION })
end

--- Maps the keys that are not ours already.
---@param buffer integer
function M.attach(buffer)
  local mappings = vim.api.nvim_buf_get_keymap(buffer, "n")
  for lhs in pairs(COMMANDS) do
    local current = mapping_of(mappings, lhs)
    if not current or current.desc ~= DESCRIPTION then
      map(buffer, lhs, current)
    end
  end
end

return M
