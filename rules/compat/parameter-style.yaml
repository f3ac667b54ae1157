id: parameter-style
category: compat
severity: info
points: 15
summary: A parameter in the query, the path or a header is an object, or a list with a delimiter.
why: >-
  A converter has to turn the value into text, and converters have often got that wrong. The API then
  refuses the call, or ignores the filter and returns everything. The finding is a warning only if the
  parameter is required and a current converter is known to break it.
cases:
  json: An object whose `content` is JSON
  nested: An object or a list that has objects inside it
  object: Any other object
  delimited: A list that is joined with commas, bars or spaces
help: Take each field as a parameter of its own, or a string in the form that the API reads, or move it to a JSON body.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: filter, in: query, style: deepObject, schema: {type: object, properties: {title: {type: string}}}}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: filter, in: query, content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: filters, in: query, schema: {type: array, items: {type: object, properties: {title: {type: string}}}}}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: isbns, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}]}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: isbns, in: query, schema: {type: array, items: {type: string}}}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: title, in: query, explode: false, schema: {type: string}}]}}}}
