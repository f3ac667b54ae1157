id: undescribed-parameters
category: parameters
severity: warning
points: 6
summary: Parameters go without a description throughout the server.
why: >-
  One plain name can go without, and is `info` under `parameter-description`. As a habit, it leaves the
  model to guess every form, base and default. This is one finding for the server, once five
  parameters in a third of its tools have none. Its points are in proportion to those tools. What a tool's
  description says of a parameter counts, as under `Args:`, and so does the description of the object around it. An OpenAPI document is not judged.
evidence:
  - "OpenAI advises describing each parameter and its format: https://developers.openai.com/api/docs/guides/function-calling"
help: Give each parameter a `description` that says what it means and what form it takes. `--verbose` lists them.
examples:
  invalid:
    - - {name: move_books, inputSchema: {properties: {source: {}, destination: {}, count: {}}}}
      - {name: find_book, inputSchema: {properties: {title: {}, limit: {}}}}
  valid:
    - - {name: move_books, inputSchema: {properties: {source: {description: A shelf's code}, destination: {}, count: {}}}}
      - {name: find_book, inputSchema: {properties: {title: {}, limit: {}}}}
