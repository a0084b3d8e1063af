vim.bo.commentstring = "# %s"
-- A row's last cell can be blank, as in CSV, and the cursor has to reach it.
vim.opt_local.virtualedit = "onemore"
-- A status that wrapped would push a board's rows apart.
vim.opt_local.wrap = false
-- The board would jump aside with the sign of each clash, and back.
if vim.wo.signcolumn == "auto" then
  vim.opt_local.signcolumn = "yes"
end
vim.b.undo_ftplugin = "setlocal commentstring< virtualedit< wrap< signcolumn<"
