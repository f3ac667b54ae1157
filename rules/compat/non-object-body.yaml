id: non-object-body
category: compat
severity: info
points: 20
summary: An operation's request body is not an object with named properties.
why: >-
  A tool's arguments are an object. Some converters wrap any other body in one argument, and others leave out
  the body or the operation. Where properties stand beside a union, those of its branches can be lost.
cases:
  array: A request body that is an array
  union: "A request body that is a union, without `type: object`"
  mixed: A request body with properties both beside and inside the branches of a union
  no-properties: A request body that is a map, a free object, or a union with no properties beside it
  no-schema: A request body whose media type has no schema
  scalar: A request body that is a single value
help: Take an object with named properties as the body.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/returns": {post: {requestBody: {content: {application/json: {schema: {type: array, items: {type: string}}}}}}}}}
    - targets: [gpt-actions]
      input: {openapi: 3.1.0, paths: {"/returns": {post: {requestBody: {content: {application/json: {schema: {oneOf: [{type: object}, {type: string}]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {schema: {properties: {title: {}}, oneOf: [{properties: {isbn: {}}}, {properties: {issn: {}}}]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {}}}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/returns": {post: {requestBody: {content: {application/json: {schema: {type: object, properties: {isbns: {type: array, items: {type: string}}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {schema: {type: object, properties: {isbn: {}, title: {}}, anyOf: [{required: [isbn]}, {required: [title]}]}}}}}}}}
