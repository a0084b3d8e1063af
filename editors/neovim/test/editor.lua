-- A real Neovim, which has only the plugin on its runtime path, to press real keys in.
local M = {}

M.plugin = vim.fs.dirname(vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p")))
M.folder = vim.fn.tempname()
vim.fn.mkdir(M.folder)

M.classic = vim.fn.readfile(M.plugin .. "/../../examples/classic.sudoku")
--- The classic after "Start solving", without its title. Row 1 is on line 3.
M.game = vim.list_extend({ "# sudoku: clues " .. table.concat(M.classic, "", 2):gsub("[^%d.]", "") }, M.classic, 2)

local job

---@param expression string Lua
---@return any
function M.eval(expression)
  return vim.rpcrequest(job, "nvim_exec_lua", "return " .. expression, {})
end

---@param code string Lua statements
function M.run(code)
  vim.rpcrequest(job, "nvim_exec_lua", code, {})
end

---@param arguments string[]?
local function start(arguments)
  local command = { vim.v.progpath, "--embed", "--headless", "--clean", "-n", "--cmd", "set rtp^=" .. M.plugin }
  job = vim.fn.jobstart(vim.list_extend(command, arguments or {}), { rpc = true, cwd = M.folder })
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
---@param arguments string[]? for its command line
function M.restart(arguments)
  M.quit()
  start(arguments)
end

--- Takes the first action of the menu whose title holds `title`.
---@param title string
function M.choose(title)
  M.run(([[
    vim.ui.select = function(items, _, choose)
      choose(vim.iter(items):find(function(it) return it.action.title:find(%q, 1, true) end))
    end
  ]]):format(title))
  M.press("gra")
end

--- An expression for whether a message has held `words`.
---@param words string
---@return string
function M.says(words)
  return ("vim.fn.execute('messages'):find(%q, 1, true) ~= nil"):format(words)
end

--- An expression for the attributes that a character of the current window is drawn with.
---@param line integer
---@param column integer from 1
---@return string
function M.drawn(line, column)
  local at = ("vim.fn.screenpos(0, %d, %d)"):format(line, column)
  return ("vim.api.nvim__inspect_cell(1, %s.row - 1, %s.col - 1)[2]"):format(at, at)
end

--- Makes `drawn` work from now on. The first look at a cell throws the screen's attributes away.
function M.watch_screen()
  M.run("vim.api.nvim__inspect_cell(1, 0, 0) vim.cmd('redraw!')")
end

--- Starts a stand-in for another language server in the current buffer, and waits until it has attached.
---@param capabilities lsp.ServerCapabilities
function M.attach_other_server(capabilities)
  M.run(([[
    local function request(method, _, respond)
      respond(nil, method == "initialize" and { capabilities = %s } or nil)
      return true, 1
    end
    local function no() return false end
    local function connect() return { request = request, notify = no, is_closing = no, terminate = no } end
    vim.lsp.start({ name = "other", cmd = connect })
  ]]):format(vim.inspect(capabilities)))
  M.expect("another server attaches", "#vim.lsp.get_clients({ bufnr = 0, name = 'other' })", 1)
end

return M
