id: non-json-body
category: compat
severity: info
points: 30
summary: An operation does not take its body as `application/json`.
why: >-
  Many converters send every body as plain JSON, or read only that media type. FastMCP sends forms and other
  kinds of JSON correctly, but not XML, and it writes an object inside a form as JSON text. The last is a
  warning only if the object is required.
cases:
  xml: A body that is an object to be written as XML
  nested-form: A URL-encoded form with an object in it
  other: A form, text, or a kind of JSON such as `application/merge-patch+json`
help: Accept `application/json` too, or have the converter encode this body.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/xml: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {patch: {requestBody: {content: {application/json-patch+json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/xml: {schema: {type: object, properties: {title: {type: string}}}}, application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
