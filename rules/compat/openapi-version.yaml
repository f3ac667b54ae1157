id: openapi-version
category: compat
severity: info
points: 10
summary: The document is written in Swagger 2.0.
why: Several converters read only OpenAPI 3, and make no tools at all of an older document.
help: If your converter is one of them, convert the document to OpenAPI 3 first.
reads: {}
examples:
  invalid:
    - {swagger: "2.0", paths: {/books: {get: {operationId: listBooks}}}}
  valid:
    - {openapi: 3.0.3, paths: {/books: {get: {operationId: listBooks}}}}
