id: long-enum
category: parameters
severity: warning
points: 6
summary: An `enum` has very many values.
why: Every value is sent with every request, though a call uses one.
evidence:
  - "OpenAI's strict mode limits the enum values of a schema: https://developers.openai.com/api/docs/guides/structured-outputs"
options:
  max: {default: 100, about: The maximum number of values in one enum.}
on: schema
assert: {field: schema.enum, max-length: options.max}
at: schema.enum
message: "the enum of {subject} has {schema.enum.length} values, more than {options.max}"
help: >-
  Keep only the values that a model needs. Or name the standard that they follow and give a `pattern`, or offer a
  tool that looks them up.
reads: {}
examples:
  invalid:
    - options: {max: 2}
      input:
        name: find_book
        inputSchema:
          properties:
            genre: {enum: [poetry, drama, essay]}
  valid:
    - name: find_book
      inputSchema:
        properties:
          genre: {enum: [poetry, drama, essay]}
