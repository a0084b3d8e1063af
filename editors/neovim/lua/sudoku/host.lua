-- Markdown and other files that only hold boards. Neovim points some options at any server that attaches,
-- but ours does not format, complete or find definitions there, so `gq` and the like would do nothing.
local M = {}

--- Each option, the request that it makes, and the value that Neovim gives it.
local OPTIONS = {
  formatexpr = { method = "textDocument/rangeFormatting", value = "v:lua.vim.lsp.formatexpr()" },
  omnifunc = { method = "textDocument/completion", value = "v:lua.vim.lsp.omnifunc" },
  tagfunc = { method = "textDocument/definition", value = "v:lua.vim.lsp.tagfunc" },
}

---@param client vim.lsp.Client ours
---@param buffer integer
---@param method string
---@return boolean
local function has_other_server(client, buffer, method)
  return vim.iter(vim.lsp.get_clients({ bufnr = buffer, method = method })):any(function(other)
    return other.id ~= client.id
  end)
end

--- Gives an option back to the file type, until a server attaches that has a use for it.
---@param client vim.lsp.Client
---@param buffer integer
---@param group integer
---@param name string
local function give_back(client, buffer, group, name)
  local usual = vim.filetype.get_option(vim.bo[buffer].filetype, name)
  vim.bo[buffer][name] = usual
  -- Neovim now takes the value for the user's own, and would not replace it.
  vim.api.nvim_create_autocmd("LspAttach", {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.bo[buffer][name] == usual and has_other_server(client, buffer, OPTIONS[name].method) then
        vim.bo[buffer][name] = OPTIONS[name].value
      end
    end,
  })
end

---@param client vim.lsp.Client
---@param buffer integer
---@param group integer
function M.attach(client, buffer, group)
  for name, option in pairs(OPTIONS) do
    if vim.bo[buffer][name] == option.value and not has_other_server(client, buffer, option.method) then
      give_back(client, buffer, group, name)
    end
  end
end

return M
