vim.bo.commentstring = "# %s"
-- A row's last cell can be blank, as in CSV, and the cursor has to reach it.
vim.opt_local.virtualedit = "onemore"
vim.b.undo_ftplugin = "setlocal commentstring< virtualedit<"
