id: parameter-description
category: parameters
severity: warning
points: 14
info-deducts: true
summary: A parameter has no description, or one that says only what its schema does.
why: >-
  The model must guess the parameter's meaning, format or unit. The finding is a warning for a date, a
  filter, a length or the like, and for a required parameter whose name is one word that the tool does not
  use. Otherwise it is `info`. It costs 40% as much if the name or the schema says enough: `user_id`,
  `max_results`, a boolean, an enum, a format, a default or an optional property of a nested object. A
  parameter counts as described if the tool's description explains it, under `Args:` or in prose. In
  OpenAPI, the rule passes over what needs no words: an id that its path names, an object with properties,
  an enum of words, a nested field that its name or schema explains, and a deprecated parameter.
evidence:
  - "OpenAI advises describing each parameter and its format: https://developers.openai.com/api/docs/guides/function-calling"
yields-to: [boolean-schema, ambiguous-parameter, placeholder-description, gibberish-description, filler-description]
help: Add a `description` that says what the value means and what form it takes, with an example.
help-in:
  pydantic: With Pydantic, write `Annotated[T, Field(description="…")]`, and say what the value means and what form it takes, with an example.
  zod: With Zod, add `.describe("…")`, and say what the value means and what form it takes, with an example.
reads: {tool: [description], schema: [description, const], parent: [description]}
weighs:
  schema: [type, enum, format, pattern, examples, properties, default]
  parent: [properties, required]
examples:
  invalid:
    - name: find_book
      inputSchema:
        properties:
          since: {type: string}
    - name: find_book
      inputSchema:
        properties:
          filter: {description: Narrows the search., required: [range], properties: {range: {type: string}}}
    - name: find_book
      inputSchema: {properties: {since: {type: string, description: An optional string.}}}
  valid:
    - name: find_book
      inputSchema:
        properties:
          since: {type: string, description: "The earliest year of printing, such as 1990."}
    - name: find_book
      description: "Find a book.\n\nArgs:\n  since: The earliest year of printing."
      inputSchema: {properties: {since: {type: string}}}
    - name: find_book
      inputSchema:
        properties:
          author: {anyOf: [{$ref: "#/$defs/Name"}, {type: "null"}]}
        $defs:
          Name: {type: string, description: "A surname, as in the catalogue."}
