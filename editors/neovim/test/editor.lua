-- A real Neovim, which has only the plugin on its runtime path, to press real keys in.
local M = {}

M.plugin = vim.fs.dirname(vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p")))
M.folder = vim.fn.tempname()
vim.fn.mkdir(M.folder)

local job

---@param expression string Lua
---@return any
function M.eval(expression)
  return vim.rpcrequest(job, "nvim_exec_lua", "return " .. expression, {})
end

local function start()
  local command = { vim.v.progpath, "--embed", "--headless", "--clean", "-n", "--cmd", "set rtp^=" .. M.plugin }
  job = vim.fn.jobstart(command, { rpc = true, cwd = M.folder })
  -- Some builds come without parsers, and the error from a hover or a help page would wait for Enter.
  M.eval("vim.treesitter.language.add('markdown') or rawset(vim.treesitter, 'start', function() end) and nil")
end
start()

---@param keys string
function M.press(keys)
  vim.rpcrequest(job, "nvim_input", keys)
end

--- Waits until `expression` gives `wanted`.
---@param what string
---@param expression string
---@param wanted any
function M.expect(what, expression, wanted)
  local seen
  local function holds()
    -- At a prompt no expression is answered, so the test would never end.
    assert(vim.rpcrequest(job, "nvim_get_mode").mode ~= "r", what .. ": Neovim waits for Enter")
    seen = M.eval(expression)
    return vim.deep_equal(seen, wanted)
  end
  local deadline = os.time() + 120
  while not holds() do
    assert(os.time() < deadline, ("%s: got %s\n%s"):format(what, vim.inspect(seen), M.eval("vim.fn.execute('messages')")))
    vim.wait(20)
  end
  print("ok: " .. what)
end

--- Edits a new file with these lines, once the server has attached.
---@param name string
---@param lines string[]
function M.open(name, lines)
  vim.fn.writefile(lines, M.folder .. "/" .. name)
  M.press("<Esc>:silent edit! " .. name .. "<CR>")
  M.expect(name .. " opens", "{ vim.fn.expand('%:t'), vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }) }", { name, true })
end

function M.quit()
  vim.fn.jobstop(job)
end

--- Starts another Neovim in the same folder.
function M.restart()
  M.quit()
  start()
end

return M
