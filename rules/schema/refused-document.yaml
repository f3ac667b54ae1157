id: refused-document
category: schema
severity: error
points: 40
summary: The converter that `--converter` names cannot read the OpenAPI document.
why: >-
  FastMCP checks the type of every field before it makes a tool, even in the operations that you leave out. For
  one wrong field the server does not start. It reads neither OpenAPI 2.0 nor 3.2, and follows no `$ref` to another file.
evidence:
  - "FastMCP 4.2.11 was run. It reads a document with these models: https://github.com/mike-oakley/openapi-pydantic"
help: Correct the document, or mend it with an overlay.
reads: {}
examples:
  invalid:
    - converter: fastmcp
      input: {swagger: "2.0", info: {title: Library, version: "1"}, paths: {/books: {get: {operationId: listBooks}}}}
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: 1}, paths: {/books: {get: {operationId: listBooks}}}}
  valid:
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: "1"}, paths: {/books: {get: {operationId: listBooks}}}}
    - {swagger: "2.0", paths: {/books: {get: {operationId: listBooks}}}}
