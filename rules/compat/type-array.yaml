id: type-array
category: compat
severity: warning
points: 6
summary: "`type` is a list, which a selected client refuses or rewrites."
why: >-
  Some clients build on OpenAPI 3.0, which allows only one type for each schema.
cases:
  any: A list of types
  several-and-null: A list of `null` and several other types
help: Write one type and leave the parameter out of `required`, or write an `anyOf` with one type in each branch.
reads: {}
examples:
  invalid:
    - targets: [gemini-openapi]
      input: {name: find_book, inputSchema: {type: object, properties: {author: {type: [string, "null"]}}}}
    - {name: find_book, inputSchema: {type: object, properties: {key: {type: [string, integer, "null"]}}}}
  valid:
    - targets: [openai]
      input: {name: find_book, inputSchema: {type: object, properties: {author: {type: [string, "null"]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: author, in: query, schema: {type: [string, "null"]}}]}}}}
