id: name-characters
category: naming
severity: error
points: 40
summary: A tool's name has a character that a selected client refuses.
why: >-
  MCP allows a dot, but most model APIs take only letters, digits, `_` and `-`, and fail every
  request while the tool is attached. Any case style is fine. Converters repair an `operationId`,
  so an OpenAPI document gets one warning for all of them. Under `--converter`, that warning is only for a name
  that loses its meaning, as when FastMCP makes `bookslist` of `books/list`.
help: Use only ASCII letters, digits, `_` and `-`, and start with a letter.
reads: {}
examples:
  invalid:
    - name: library.find_book
    - name: find book
    - name: buscar_título
    - openapi: 3.1.0
      paths:
        /books:
          get:
            operationId: books/list
    - {converter: fastmcp, input: {openapi: 3.1.0, paths: {/books: {get: {operationId: books__list}}}}}
  valid:
    - {converter: fastmcp, input: {openapi: 3.1.0, paths: {/books: {get: {operationId: books.list}}}}}
    - name: findBook
    - name: find-book_2
    - openapi: 3.1.0
      paths:
        /books/{shelf}:
          get:
            summary: List the books.
