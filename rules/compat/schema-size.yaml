id: schema-size
category: compat
severity: warning
points: 10
summary: An input schema is larger than a selected client takes.
why: >-
  Past 5,000 bytes Codex drops every parameter description, and then definitions, depth and unions
  until the schema fits. Those bytes are counted as Codex counts them: as compact JSON, after it has
  dropped the keywords that it does not know and the definitions that are not used. An API's schemas
  are seldom free to shrink, so in an OpenAPI document a limit that only warns is `info`.
cases:
  bytes: Bytes of input schema
  tokens: Tokens of one tool
  properties: Properties in all
  enum-values: Enum values in all
  characters: Characters of names, and of `enum` and `const` values
  long-enum: Characters in one enum of more than 250 values
help: Split the tool, shorten its descriptions, or take rarely used options as one object that another tool explains.
examples:
  invalid:
    - name: find_book
      inputSchema:
        type: object
        properties:  # 125 copies of one schema
          filter:
            anyOf:
              - &more {anyOf: [&some {anyOf: [&one {type: string, description: A word of the title.}, *one, *one, *one, *one]}, *some, *some, *some, *some]}
              - *more
              - *more
              - *more
              - *more
  valid:
    - {name: find_book, inputSchema: {type: object, properties: {isbn: {type: string}}}}
