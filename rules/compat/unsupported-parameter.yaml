id: unsupported-parameter
category: compat
severity: warning
points: 20
summary: An operation has a parameter that a selected client cannot read or send.
why: >-
  GPT Actions sends no custom headers, and does not follow a reference to a parameter. Several converters
  leave headers and cookies out of the tool, so that a required one is never sent.
cases:
  location: The location of a parameter
  required: The location of a required parameter
  reference: A parameter that is a `$ref`
yields-to: [credential-parameter]
help: Move it to the query or the body. For a key, use a security scheme.
reads: {}
examples:
  invalid:
    - targets: [gpt-actions]
      input: {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: X-Branch, in: header}]}}}}
    - targets: [gpt-actions]
      input: {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{$ref: "#/components/parameters/Page"}]}}}, components: {parameters: {Page: {name: page, in: query}}}}
    - targets: [gpt-actions]
      input: {openapi: 3.1.0, paths: {"/books": {parameters: [{$ref: "#/components/parameters/Page"}], get: {}}}, components: {parameters: {Page: {name: page, in: query}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: X-Branch, in: header, required: true}]}}}}
  valid:
    - targets: [gpt-actions]
      input: {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: branch, in: query}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: X-Branch, in: header}]}}}}
