id: path-parameter
category: compat
severity: warning
points: 15
summary: A path parameter is optional, or has no placeholder in its path.
why: >-
  A converter that believes `required: false` lets the model leave the value out, and then calls an address
  with the placeholder still in it. A value without a placeholder is asked of the model and never sent.
evidence:
  - "A call without the value went out with the placeholder, and got a 404: https://github.com/samanhappy/mcphub/pull/1089"
help: Make each path parameter required, and give it a placeholder.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/books/{isbn}": {get: {parameters: [{name: isbn, in: path, required: false}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: isbn, in: path, required: true}]}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/books/{isbn}": {get: {parameters: [{name: isbn, in: path, required: true}]}}}}
    - {openapi: 3.1.0, paths: {"/files/{name+}": {get: {parameters: [{name: name, in: path, required: true}]}}}}
