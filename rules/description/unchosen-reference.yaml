id: unchosen-reference
category: description
severity: warning
info-deducts: true
points: 15
parameter-points: 8
summary: A chosen tool refers to a tool that was left out, or needs an id that only such a tool returns.
why: >-
  The model follows the advice and finds no such tool, or has to invent the id. The rule knows a tool by its
  name and title, and an operation also by its `operationId`, its method and path, its summary and a link
  to its documentation. An API's manual links to related operations all the time, so there a reference is a
  warning only if it says to call the operation, is about an earlier step, or describes a required
  parameter. Any other reference, and an entry of a response's `links`, is `info` and costs nothing. The
  operations that need ids from the same list share one finding, which is `info` if a chosen operation
  creates such things. The ids of accounts and organisations are assumed to be configured.
evidence:
  - "A call to an unknown tool is a protocol error: https://modelcontextprotocol.io/specification/2026-07-28/server/tools"
help: Choose that tool too, or remove the reference.
reads: {}
examples:
  invalid:
    - skip: [find_book]
      input:
        - {name: lend_book, description: Lend a book. Call find_book first for its code.}
        - {name: find_book, description: Search the catalogue by title.}
    - skip: [listShelves]
      input:
        openapi: 3.1.0
        paths:
          /shelves: {get: {operationId: listShelves}}
          /shelves/{id}: {get: {operationId: getShelf, parameters: [{name: id, in: path}]}}
  valid:
    - skip: [search]
      input:
        - {name: find_book, description: Does a search of the catalogue by title.}
        - {name: search, description: Search everything.}
