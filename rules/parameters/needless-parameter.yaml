id: needless-parameter
category: parameters
severity: info
points: 4
info-deducts: true
summary: A parameter gives the model nothing to decide.
why: >-
  Each costs tokens and is one more thing to get wrong: a required parameter with one possible value, a
  dummy, an HTTP header, a field that the server sets, and an object that only wraps the real parameters.
  A credential also ends up in the conversation. In OpenAPI, only required headers are reported.
evidence:
  - "OpenAI advises against making the model fill in what the code already knows: https://developers.openai.com/api/docs/guides/function-calling"
yields-to: [framework-parameter]
help: Remove it, and set the value in the server's code.
reads: {schema: [type, enum], parent: [properties]}
examples:
  invalid:
    - {name: find_book, inputSchema: {properties: {source: {enum: [catalogue]}}, required: [source]}}
    - {name: find_book, inputSchema: {properties: {user-agent: {type: string}}}}
    - {name: find_book, inputSchema: {properties: {params: {type: object, properties: {isbn: {type: string}}}}}}
    - {name: find_book, inputSchema: {properties: {api_key: {type: string}}}}
    - {name: find_book, inputSchema: {properties: {random_string: {type: string}}}}
    - {name: find_book, inputSchema: {properties: {path: {properties: {isbn: {}}}, body: {properties: {note: {}}}}}}
    - {name: create_book, inputSchema: {properties: {book: {properties: {created_at: {type: string}}}}}}
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: "1"}, paths: {"/books": {get: {parameters: [{name: Accept, in: header, required: true, schema: {type: string}}]}}}}
  valid:
    - {name: find_book, inputSchema: {properties: {token: {type: string, description: Where the last page ended.}}}}
    - {name: find_book, inputSchema: {properties: {source: {enum: [catalogue, archive]}}, required: [source]}}
    - {name: find_book, inputSchema: {properties: {confirm: {const: "yes"}}, required: [confirm]}}
    - {name: find_book, inputSchema: {properties: {author: {type: object, properties: {name: {type: string}}}}}}
