-- :SudokuHint. The first shows a cell and the reasoning, and the next takes the step. The server decides all that.
local keys = require("sudoku.keys")
local panel = require("sudoku.panel")
local server = require("sudoku.server")

local M = {}

local PATIENCE_MS = 10000
--- Above the cell at the cursor, and below diagnostics.
local PRIORITY = vim.hl.priorities.diagnostics - 1
local namespace = vim.api.nvim_create_namespace("sudoku.hint")

---@class sudoku.HintResult
---@field message string
---@field cursor? lsp.Position
---@field cell? lsp.Range
---@field evidence lsp.Range[]
---@field edit? lsp.TextEdit
---@field state? string

--- The hint on the screen.
---@type { buffer: integer, panel: integer, state: string? }?
local shown

local function dismiss()
  local hint = shown
  if not hint then
    return
  end
  shown = nil
  vim.on_key(nil, namespace)
  vim.api.nvim_del_augroup_by_name("sudoku.hint")
  if vim.api.nvim_buf_is_valid(hint.buffer) then
    vim.api.nvim_buf_clear_namespace(hint.buffer, namespace, 0, -1)
  end
  panel.close(hint.panel)
end

--- Has the hint go at an edit, at Escape in Normal mode, and with its panel or its board.
local function dismiss_when_done()
  local hint = assert(shown)
  -- No window can be closed in the middle of an edit, or while another closes.
  local function dismiss_soon()
    hint.state = nil
    vim.schedule(function()
      if shown == hint then
        dismiss()
      end
    end)
    return true
  end
  vim.api.nvim_buf_attach(hint.buffer, false, { on_lines = dismiss_soon, on_reload = dismiss_soon })

  local group = vim.api.nvim_create_augroup("sudoku.hint", {})
  vim.api.nvim_create_autocmd("WinClosed", { group = group, pattern = tostring(hint.panel), callback = dismiss_soon })
  vim.api.nvim_create_autocmd("BufWinLeave", { group = group, buffer = hint.buffer, callback = dismiss_soon })
  -- Or else `:quit` would leave Neovim running, with only the panel.
  vim.api.nvim_create_autocmd("QuitPre", { group = group, buffer = hint.buffer, callback = dismiss })

  -- This is no mapping, so the user's own for Escape still runs.
  vim.on_key(function(_, typed)
    if typed == vim.keycode("<Esc>") and vim.fn.mode(true) == "n" then
      dismiss_soon()
    end
  end, namespace)
end

---@param client vim.lsp.Client
---@param range lsp.Range
---@param group string
local function mark(client, range, group)
  vim.api.nvim_buf_set_extmark(0, namespace, range.start.line, server.byte(client, range.start), {
    end_row = range["end"].line,
    end_col = server.byte(client, range["end"]),
    hl_group = group,
    priority = PRIORITY,
  })
end

---@param client vim.lsp.Client
---@param hint sudoku.HintResult
local function show(client, hint)
  shown = {
    buffer = vim.api.nvim_get_current_buf(),
    panel = panel.open("Esc closes, CTRL-W w enters", hint.message),
    state = hint.state,
  }
  dismiss_when_done()
  -- A long line, such as that of the clues, may have scrolled the board's first columns away.
  vim.fn.winrestview({ leftcol = 0 })
  for _, range in ipairs(hint.evidence) do
    mark(client, range, "SudokuHintEvidence")
  end
  if hint.cell then
    mark(client, hint.cell, "SudokuHintCell")
  end
end

--- Waits for the hint, so that keys typed after it act on its cell.
---@param client vim.lsp.Client
---@param position lsp.Position?
---@return sudoku.HintResult? hint
---@return string? failure why there is none
local function ask(client, position)
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.position = position or params.position
  params.state = shown and shown.buffer == buffer and shown.state or nil
  local response = client:request_sync("sudoku/hint", params, PATIENCE_MS, buffer)
  if not response or response.err then
    return nil, response and response.err.message or "The server has not answered"
  end
  if vim.api.nvim_get_current_buf() ~= buffer or vim.b.changedtick ~= tick then
    return nil, "The buffer has changed"
  end
  return server.without_nulls(response.result), "Sudoku boards are not checked in this buffer"
end

--- Gives the next hint in the current buffer.
---@param position lsp.Position? on the board, if that is not the one at the cursor
function M.give(position)
  local client = server.require_client()
  if not client then
    return
  end
  local hint, failure = ask(client, position)
  dismiss()
  if not hint then
    return keys.tell("No hint. " .. failure)
  end
  if hint.edit and not vim.bo.modifiable then
    return keys.tell("This buffer cannot be changed")
  end
  if hint.edit then
    keys.break_undo()
    server.apply(client, hint.edit)
    keys.break_undo()
  end
  if hint.cursor then
    vim.api.nvim_win_set_cursor(0, server.cursor_at(client, hint.cursor))
  end
  if hint.cell or vim.fn.strdisplaywidth(hint.message) > vim.v.echospace then
    show(client, hint)
  else
    keys.tell(hint.message)
  end
end

--- Runs the command `sudoku.hint` of a code action or a code lens.
---@param command lsp.Command
---@param context { bufnr: integer }
function M.run_command(command, context)
  -- A menu may have left the user free to go to another buffer.
  if context.bufnr == vim.api.nvim_get_current_buf() then
    M.give(command.arguments[2])
  end
end

return M
