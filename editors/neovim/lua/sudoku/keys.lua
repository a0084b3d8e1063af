-- Has the server say what keys do, and does it. Each key waits for its answer, so a burst stays in order.
local server = require("sudoku.server")

local M = {}

--- What the server has asked to be told with the next key, and where that holds.
---@type { state: string, place: integer[] }?
local last
--- What `.` does.
---@type fun()?
local repeated
--- The buffer's `changedtick` at the last message.
---@type integer?
local told_at

---@return integer[]
local function place()
  return { vim.api.nvim_get_current_buf(), vim.b.changedtick, unpack(vim.api.nvim_win_get_cursor(0)) }
end

--- Ends an undo step, also in Insert mode.
function M.break_undo()
  vim.go.undolevels = vim.go.undolevels
end

--- Hides "-- INSERT --" until the next edit. The one that a message reports is announced only after it.
local function hide_mode()
  vim.o.showmode = false
  vim.api.nvim_create_autocmd({ "InsertLeave", "TextChangedI" }, {
    group = vim.api.nvim_create_augroup("sudoku.showmode", {}),
    callback = function(event)
      if event.event == "InsertLeave" or vim.b.changedtick ~= told_at then
        vim.o.showmode = true
        vim.api.nvim_del_augroup_by_name("sudoku.showmode")
      end
    end,
  })
end

--- Says something without waiting for Enter. In Insert mode, the mode's own name would hide it.
---@param message string
function M.tell(message)
  if vim.o.showmode and vim.fn.mode():match("^[iR]") then
    hide_mode()
  end
  told_at = vim.b.changedtick
  vim.api.nvim_echo({ { vim.fn.strcharpart(message, 0, vim.v.echospace) } }, true, {})
end

--- Puts keys before those that are still to come.
---@param keys string as in a mapping
---@param remap boolean?
function M.feed(keys, remap)
  vim.api.nvim_feedkeys(vim.keycode(keys), remap and "im" or "in", false)
end

---@return boolean
function M.is_on()
  return vim.g.sudoku_type_over ~= false and vim.bo.modifiable
end

--- Gives a function that does what `keys` do at the cursor, or nil if they are plain text. That gives the
--- place of the cell that they began in, since pencil marks move the columns.
---@param keys string[]
---@param goes_on boolean? whether they are typed on from the key before
---@return (fun(): integer[])?
function M.ask(keys, goes_on)
  local client = M.is_on() and server.await_client()
  if not client then
    return nil
  end
  local before = place()
  local result = server.keys(client, keys, goes_on and last and vim.deep_equal(last.place, before) and last.state or nil)
  last = nil
  -- The server may have moved the cursor meanwhile, as it does after "Start solving".
  if result and not vim.deep_equal(place(), before) then
    return M.ask(keys)
  end
  if not result or result.plain then
    return nil
  end
  return function()
    if result.edit then
      server.apply(client, result.edit)
    end
    vim.api.nvim_win_set_cursor(0, server.cursor_at(client, result.cursor))
    last = { state = result.state, place = place() }
    if result.message then
      M.tell(result.message)
    end
    return server.cursor_at(client, result.origin)
  end
end

--- Whether the cursor is on a cell, a frame or a game's comment.
---@return boolean
function M.is_on_board()
  return M.ask({ "Delete" }) ~= nil
end

--- Has `.` call `action`, by running an operator that does nothing the first time.
---@param action fun()
function M.set_repeat(action)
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

function M.toggle()
  vim.g.sudoku_type_over = vim.g.sudoku_type_over == false
  vim.notify(vim.g.sudoku_type_over and "Keys act on cells" or "Keys are plain text")
  require("sudoku.marks").show()
end

return M
