id: undescribed-input
category: parameters
severity: warning
points: 10
summary: Most of a tool's parameters have no description.
why: >-
  One plain name can go without, but here the model has only names for the whole call, and must guess
  each form, base and default. It takes three such parameters that are half of all. A boolean, an enum,
  a format or a default does not count, nor what stands under `Args:`. In an OpenAPI document, only the single parameters are reported.
evidence:
  - "OpenAI advises describing each parameter and its format: https://developers.openai.com/api/docs/guides/function-calling"
help: Give each parameter a `description` that says what it means and what form it takes.
help-in:
  pydantic: With Pydantic, write `Annotated[T, Field(description="…")]` for each parameter, or list them under `Args:` in the docstring.
  zod: With Zod, add `.describe("…")` to each parameter.
examples:
  invalid:
    - name: move_books
      inputSchema:
        properties:
          source: {type: string}
          destination: {type: string}
          count: {type: integer}
  valid:
    - name: move_books
      inputSchema:
        properties:
          source: {type: string, description: The code of a shelf such as B12}
          destination: {type: string}
          count: {type: integer}
