return {
  cmd = { "toolvet", "lsp" },
  filetypes = {
    "python", "typescript", "typescriptreact", "javascript", "javascriptreact",
    "json", "jsonc", "yaml", "toml",
  },
  root_markers = { "toolvet.toml", ".git" },
}
