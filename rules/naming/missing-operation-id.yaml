id: missing-operation-id
category: naming
severity: info
points: 20
summary: An operation has no `operationId`.
why: >-
  The `operationId` is the tool's name. Without one, each converter makes up a name of its own from the summary,
  or from the method and the path, or leaves the operation out.
evidence:
  - "Open WebUI cannot use such an operation: https://github.com/open-webui/docs/pull/532"
help: Add an `operationId` of a verb and its object, such as `list_books`.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/books": {get: {summary: List the books.}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/books": {get: {operationId: list_books}}}}
    - {name: list_books}
