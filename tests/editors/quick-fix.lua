-- Opens a file in Neovim with the shipped config, waits for a rule's diagnostic, and applies its quick fix.
-- Usage: nvim --clean --headless -l quick-fix.lua CONFIG_FOLDER FILE RULE
-- It prints what it saw as JSON, and never saves the file.
local config_folder, file, rule = unpack(arg)
local TIMEOUT_MS = 30000

local function wait_for(what, condition)
  assert(vim.wait(TIMEOUT_MS, condition, 10), "timed out waiting for " .. what)
end

local function diagnostic()
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return found.source == "toolvet" and found.code == rule
  end)
end

vim.opt.runtimepath:append(config_folder)
vim.lsp.enable("toolvet")
vim.cmd.edit(file)
wait_for("the diagnostic", diagnostic)

local found = diagnostic()
local seen = {
  underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}),
  message = found.message,
}

-- Neovim shows its menu of code actions through this function. Pick the first entry, as a user would.
vim.ui.select = function(items, options, choose)
  seen.menu = vim.tbl_map(options.format_item, items)
  choose(items[1], 1)
end
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action()
wait_for("the edit", function()
  return vim.bo.modified
end)
wait_for("the diagnostic to go", function()
  return not diagnostic()
end)

seen.text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
seen.rules_left = vim.tbl_map(function(left)
  return left.code
end, vim.diagnostic.get(0))
io.stdout:write(vim.json.encode(seen))
