id: colliding-names
category: naming
severity: warning
points: 20
summary: Two names become the same once a client replaces their punctuation or cuts them.
why: >-
  The model can then reach only one of the two. If the server's name is unknown, VS Code's longest
  prefix is assumed, which leaves 46 characters. An OpenAPI document gets one warning for all its
  collisions. Under `--converter`, a tool that the converter can tell from another only by adding a number
  is reported too, because the names then give a model nothing to choose by.
help: Rename one of them, so that they differ in a letter near the start.
reads: {}
examples:
  invalid:
    - [{name: books.find}, {name: books_find}]
    - [{name: find_books_in_the_catalogue_of_every_branch_by_title}, {name: find_books_in_the_catalogue_of_every_branch_by_author}]
    - [{name: find-book}, {name: find_book}]
    - converter: fastmcp
      input: {openapi: 3.1.0, paths: {/books: {get: {operationId: books__list}, post: {operationId: books__add}}}}
  valid:
    - [{name: find_book}, {name: find_books}]
    - [{name: find_book}, {name: find_book}]
