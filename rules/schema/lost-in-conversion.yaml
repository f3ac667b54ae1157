id: lost-in-conversion
category: schema
severity: warning
points: 30
summary: The converter that `--converter` names leaves out an operation, or a part of its input.
why: >-
  The server starts, and at most logs the loss. A lost operation is an error. A lost parameter, body or
  schema is a warning, because the model cannot send it. A parameter's description that gives way to
  another is `info`.
evidence:
  - "FastMCP 4.2.11 was run: https://gofastmcp.com/integrations/openapi"
help: Write the part in a form that the converter reads.
reads: {}
examples:
  invalid:
    - converter: fastmcp
      input: {openapi: 3.1.0, paths: {/books: {get: {operationId: listBooks}}, /titles: {$ref: "#/paths/~1books"}}}
    - converter: fastmcp
      input:
        openapi: 3.1.0
        paths:
          /books: {get: {parameters: [{name: page, in: query}]}}
          /loans: {get: {parameters: [{$ref: "#/paths/~1books/get/parameters/0"}]}}
  valid:
    - converter: fastmcp
      input:
        openapi: 3.1.0
        paths:
          /loans: {get: {parameters: [{$ref: "#/components/parameters/Page"}]}}
        components:
          parameters:
            Page: {name: page, in: query}
