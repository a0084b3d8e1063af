# Each hook gets every changed file, so that sudoku.toml alone decides which of them hold puzzles.
- id: sudoku-check
  name: sudoku-lsp check
  description: Report repeated digits, malformed boards and whatever sudoku.toml asks for.
  language: rust
  entry: sudoku-lsp check --only-included --format concise
  args: ["--"]
  require_serial: true

- id: sudoku-format
  name: sudoku-lsp format
  description: Even out the spacing of rows.
  language: rust
  entry: sudoku-lsp format --only-included
  args: ["--"]
  require_serial: true
