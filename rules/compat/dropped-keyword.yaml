id: dropped-keyword
category: compat
severity: info
points: 3
summary: A client removes a keyword before the model sees the schema.
why: >-
  The tool works, but the model never sees the default, the format or the bound. Each tool gets one
  finding, which points at the first keyword that is dropped. A value that the description repeats is not
  reported.
help: Repeat in the description what the model needs to know.
reads: {nested: [description]}
examples:
  invalid:
    - {name: find_book, inputSchema: {type: object, properties: {limit: {type: integer, maximum: 50}}}}
  valid:
    - {name: find_book, inputSchema: {type: object, properties: {limit: {type: integer, maximum: 50, description: At most 50.}}}}
    - {name: find_book, inputSchema: {type: object, properties: {genre: {type: string, enum: [poetry]}}}}
    - targets: [anthropic]
      input: {name: find_book, inputSchema: {type: object, properties: {limit: {type: integer, maximum: 50}}}}
