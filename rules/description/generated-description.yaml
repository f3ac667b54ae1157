id: generated-description
category: description
severity: warning
points: 40
summary: A tool has only a summary that a framework made from its function's name or its route.
why: >-
  FastAPI turns a function without a docstring into a summary such as "List Books", and converters pass
  that on. It looks like a description, but nobody wrote it, and it says nothing that the name does not.
evidence:
  - "Anthropic ranks a detailed description as the main factor in tool use: https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools"
help: Give the function a docstring that says what it does, what it returns, and when to choose it.
reads: {}
examples:
  invalid:
    - {name: list_books_api_v1_books_get, description: List Books}
    - {name: list_member_loans_api_v1_members, description: List Member Loans}
    - {name: list_books, description: "List Books\n\n### Responses:\n\n**200**: Successful Response"}
    - {name: books, description: Executes GET /books}
    - {openapi: 3.1.0, paths: {/books: {get: {operationId: list_books_books_get, summary: List Books}}}}
    - {openapi: 3.1.0, paths: {/books: {get: {operationId: listBooks, summary: "listBooks()"}}}}
  valid:
    - {name: list_books_books_get, description: "List Books\n\nThe newest come first."}
    - {openapi: 3.1.0, paths: {/books: {get: {operationId: listBooks, summary: List Books}}}}
