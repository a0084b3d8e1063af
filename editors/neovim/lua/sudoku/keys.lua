-- Makes keys act on cells. Each waits for the server's answer, so a burst of keys stays in order.
local server = require("sudoku.server")

local M = {}

--- What the server has asked to be told with the next key, and where that holds.
---@type { state: string, place: integer[] }?
local last
--- The keys that have acted on cells since Insert mode began.
---@type string[]
local inserted = {}
--- What `.` does.
---@type fun()?
local repeated

---@return integer[]
local function place()
  return { vim.api.nvim_get_current_buf(), vim.b.changedtick, unpack(vim.api.nvim_win_get_cursor(0)) }
end

---@param keys string as in a mapping
---@param mode string?
local function feed(keys, mode)
  vim.api.nvim_feedkeys(vim.keycode(keys), mode or "in", false)
end

local function break_undo()
  vim.go.undolevels = vim.go.undolevels
end

--- Gives a function that does what `keys` do at the cursor, or nil if they are plain text.
---@param keys string[]
---@return fun()?
local function ask(keys)
  local client = server.client()
  if not client or vim.g.sudoku_type_over == false or not vim.bo.modifiable then
    return nil
  end
  local before = place()
  local result = server.keys(client, keys, last and vim.deep_equal(last.place, before) and last.state or nil)
  if not result or not vim.deep_equal(place(), before) then
    return nil
  end
  return function()
    if type(result.edit) == "table" then
      local from, to = result.edit.range.start, result.edit.range["end"]
      local lines = vim.split((result.edit.newText:gsub("\r\n?", "\n")), "\n")
      vim.api.nvim_buf_set_text(0, from.line, server.byte(client, from), to.line, server.byte(client, to), lines)
    end
    vim.api.nvim_win_set_cursor(0, { result.cursor.line + 1, server.byte(client, result.cursor) })
    last = { state = result.state, place = place() }
  end
end

--- Has `.` call `action`, by running an operator that does nothing the first time.
---@param action fun()
local function set_repeat(action)
  local view = vim.fn.winsaveview()
  repeated = nil
  vim.go.operatorfunc = "v:lua.require'sudoku.keys'.run_repeat"
  vim.cmd("silent! normal! g@l")
  vim.fn.winrestview(view)
  repeated = action
end

function M.run_repeat()
  if repeated then
    repeated()
  end
end

---@param lhs string the key as in a mapping
---@param key string the key as the server names it
local function in_insert_mode(lhs, key)
  local menu = vim.fn.complete_info({ "mode", "selected" })
  if menu.mode ~= "" and menu.selected >= 0 then
    feed(key == "\n" and "" or lhs, "i")
    return feed("<C-y>")
  end
  local apply = ask({ key })
  if not apply then
    inserted = {}
    feed(lhs)
  elseif menu.mode ~= "" and vim.fn.pumvisible() == 1 then
    feed(lhs, "i")
    feed("<C-e>")
  else
    break_undo()
    apply()
    break_undo()
    table.insert(inserted, key)
  end
end

function M.repeat_insertion()
  local keys = inserted
  inserted = {}
  set_repeat(function()
    last = nil
    local apply = ask(keys)
    if apply then
      apply()
      vim.cmd("silent! normal! h")
    end
  end)
end

--- An autocommand cannot set what `.` does, so a command after it has to. CTRL-O has not left for good.
local function leave_insert_mode()
  if #inserted > 0 and vim.fn.mode(true) == "n" then
    feed("<Cmd>lua require('sudoku.keys').repeat_insertion()<CR>")
  else
    inserted = {}
  end
end

--- `x` and `X`. With a count they empty so many cells.
---@param lhs string
---@param key "Delete"|"Backspace"
local function in_normal_mode(lhs, key)
  local count, register = vim.v.count1, vim.v.register
  local function empty()
    last = nil
    local apply = ask({ key })
    if not apply then
      return false
    end
    apply()
    -- Typing an empty symbol moves on, and Delete does not.
    local rest = count > 1 and ask(key == "Delete" and vim.fn["repeat"]({ "." }, count) or vim.fn["repeat"]({ key }, count - 1))
    if rest then
      local view = vim.fn.winsaveview()
      rest()
      if key == "Delete" then
        vim.fn.winrestview(view)
      end
    end
    return true
  end
  if empty() then
    set_repeat(empty)
  else
    feed(('"%s%d%s'):format(register, count, lhs))
  end
end

--- The keys of Insert mode, from their names in a mapping to the server's.
---@return table<string, string>
local function insert_keys()
  local keys = { ["<CR>"] = "\n", ["<kEnter>"] = "\n", ["<Tab>"] = "\t", ["·"] = "·", ["<Space>"] = " " }
  keys = vim.tbl_extend("error", keys, { ["<BS>"] = "Backspace", ["<C-h>"] = "Backspace", ["<Del>"] = "Delete" })
  keys = vim.tbl_extend("error", keys, { ["<kPoint>"] = ".", ["<kMinus>"] = "-", ["<kMultiply>"] = "*" })
  for code = 33, 126 do
    local character = string.char(code)
    keys[character == "<" and "<lt>" or character] = character
  end
  for digit = 0, 9 do
    keys[("<k%d>"):format(digit)] = tostring(digit)
  end
  return keys
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  local function map(mode, lhs, handler, key)
    vim.keymap.set(mode, lhs, function()
      handler(lhs, key)
    end, { buffer = buffer, desc = "Sudoku: act on a cell" })
  end
  for lhs, key in pairs(insert_keys()) do
    map("i", lhs, in_insert_mode, key)
  end
  for lhs, key in pairs({ x = "Delete", ["<Del>"] = "Delete", X = "Backspace" }) do
    map("n", lhs, in_normal_mode, key)
  end
  vim.api.nvim_create_autocmd("InsertLeave", { group = group, buffer = buffer, callback = leave_insert_mode })
end

function M.toggle()
  vim.g.sudoku_type_over = vim.g.sudoku_type_over == false
  vim.notify(vim.g.sudoku_type_over and "Keys act on cells" or "Keys are plain text")
end

return M
