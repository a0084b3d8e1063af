-- Insert mode. Keys are taken after mappings have had them, and plain ones are not touched, so the user's
-- own mappings and abbreviations work as they do anywhere.
local keys = require("sudoku.keys")

local M = {}

--- The server's names for keys that are no character.
local NAMES = {
  ["<CR>"] = "\n",
  ["<NL>"] = "\n",
  ["<Tab>"] = "\t",
  ["<Space>"] = " ",
  ["<BS>"] = "Backspace",
  ["<C-H>"] = "Backspace",
  ["<C-W>"] = "Backspace",
  ["<C-BS>"] = "Backspace",
  ["<S-BS>"] = "Backspace",
  ["<Del>"] = "Delete",
  ["<kDel>"] = "Delete",
  ["<Left>"] = "ArrowLeft",
  ["<Right>"] = "ArrowRight",
  ["<Up>"] = "ArrowUp",
  ["<Down>"] = "ArrowDown",
}
--- How many characters a key reads for itself, such as the name of a register.
local ARGUMENTS = { ["<C-R>"] = 1, ["<C-V>"] = 1, ["<C-Q>"] = 1, ["<C-G>"] = 1, ["<C-K>"] = 2 }
local DISCARD = ""

local arguments_due = 0
--- The keys that have acted on cells since Insert mode began.
---@type string[]
local inserted = {}

local function break_undo()
  vim.go.undolevels = vim.go.undolevels
end

---@param key string as in a mapping
---@param name string as the server has it
---@return string?
local function press(key, name)
  local is_arrow = vim.startswith(name, "Arrow")
  local menu = vim.fn.complete_info({ "mode", "selected", "pum_visible" })
  if menu.pum_visible == 1 and (key == "<Up>" or key == "<Down>") then
    return nil
  end
  -- A completion stands in the text unfinished until it is accepted.
  if menu.mode ~= "" and menu.selected >= 0 then
    keys.feed("<C-y>" .. (name == "\n" and "" or key))
    return DISCARD
  end
  local apply = keys.ask({ name }, true)
  if not apply or is_arrow then
    inserted = {}
  end
  if not apply then
    return nil
  end
  if menu.pum_visible == 1 then
    keys.feed("<C-e>" .. key)
    return DISCARD
  end
  break_undo()
  apply()
  break_undo()
  table.insert(inserted, not is_arrow and name or nil)
  -- Only after a command does Insert mode notice the new text, cursor and undo step.
  keys.feed("<Cmd><CR>")
  return DISCARD
end

---@param raw string
---@return string?
local function on_key(raw)
  if not vim.b.sudoku_keys then
    return nil
  end
  local key = vim.fn.keytrans(raw)
  -- The first click has marked the cell. A selected word would take the next digit for a count.
  if key == "<2-LeftMouse>" then
    return keys.ask({ "Delete" }) and DISCARD
  end
  if not vim.fn.mode():match("^[iR]") then
    arguments_due = 0
  elseif ARGUMENTS[key] then
    arguments_due = ARGUMENTS[key]
  elseif arguments_due > 0 then
    -- As in CTRL-R CTRL-O, where the register is still to come.
    arguments_due = arguments_due - (key:match("^<C%-[OP]>") and 0 or 1)
  elseif NAMES[key] or vim.fn.strchars(key) == 1 then
    return press(key, NAMES[key] or key)
  end
end

function M.repeat_insertion()
  local typed = inserted
  inserted = {}
  keys.set_repeat(function()
    local apply = keys.ask(typed)
    if apply then
      apply()
      vim.cmd("silent! normal! h")
    end
  end)
end

--- An autocommand cannot set what `.` does, so a command after it has to. CTRL-O has not left for good.
local function leave()
  if #inserted > 0 and vim.fn.mode(true) == "n" then
    keys.feed("<Cmd>lua require('sudoku.insert').repeat_insertion()<CR>")
  else
    inserted = {}
  end
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  vim.b[buffer].sudoku_keys = true
  vim.on_key(on_key, vim.api.nvim_create_namespace("sudoku"))
  vim.api.nvim_create_autocmd("InsertLeave", { group = group, buffer = buffer, callback = leave })
end

return M
