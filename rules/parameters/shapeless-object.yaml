id: shapeless-object
category: parameters
severity: warning
points: 15
info-deducts: true
summary: A model must pass an object, and nothing says which keys it has.
why: >-
  With no `properties` and no example, the model has to invent the shape. The finding is `info` if the
  object is optional, or if its description has more than a few words. An optional object that has an
  example, or holds the user's own keys, is not reported. An object that has no `properties` and allows no
  others takes nothing but `{}`. In OpenAPI, an object whose properties are all `readOnly` has none left
  in the tool.
evidence:
  - "OpenAI advises describing each parameter and its format: https://developers.openai.com/api/docs/guides/function-calling"
yields-to: [framework-parameter]
help: Declare its `properties`, or show an example in the description.
reads:
  tool: [description]
  schema: [description, type, enum, const, format, pattern, examples, example, properties, additionalProperties, patternProperties]
  parent: [required]
examples:
  invalid:
    - name: add_shelf
      inputSchema:
        properties:
          layout: {type: object, description: Layout definition}
        required: [layout]
    - {name: add_shelf, inputSchema: {properties: {lighting: {type: object, properties: {}, additionalProperties: false}}}}
    - {name: add_shelf, inputSchema: {properties: {boards: {type: array, description: Array of board objects}}}}
    - {openapi: 3.1.0, paths: {"/loans": {post: {requestBody: {content: {application/json: {schema: {properties: {book: {type: object, properties: {id: {type: string, readOnly: true}}}}}}}}}}}}
  valid:
    - name: add_shelf
      inputSchema:
        properties:
          layout: {type: object, description: 'Such as {"rows": 4}'}
          labels: {type: object, description: Shelf labels, additionalProperties: {type: string}}
          metadata: {type: object, description: Extra details}
        required: [labels]
