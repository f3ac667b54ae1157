id: optional-body
category: parameters
severity: warning
points: 12
info-deducts: true
summary: An operation needs a request body, but its tool lets a call leave the body out.
why: >-
  A request body is optional unless it says `required: true`. A converter then requires none of its fields, even
  those in the schema's own `required`, so the model cannot tell which it must send. The same happens if a required
  body only wraps its fields in one property, such as `data`, that is optional. That case is `info`, and so is a
  `PATCH`. A body that says `required: false` is taken at its word.
evidence:
  - "The `required` of a request body defaults to `false`: https://spec.openapis.org/oas/v3.1.1#request-body-object"
help: "Write `required: true` in the request body. If a call may have no body, write `required: false`."
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {content: {application/json: {schema: {properties: {title: {type: string}}, required: [title]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {content: {application/json: {schema: {oneOf: [{required: [isbn]}, {required: [title]}]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {required: true, content: {application/json: {schema: {properties: {data: {properties: {title: {type: string}}}}}}}}}}}}
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: "1"}, paths: {"/books": {post: {requestBody: {content: {application/json: {schema: {properties: {title: {type: string}}, required: [title]}}}}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {required: true, content: {application/json: {schema: {properties: {title: {type: string}}, required: [title]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {required: false, content: {application/json: {schema: {properties: {title: {type: string}}, required: [title]}}}}}}}}
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {content: {application/json: {schema: {properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/books": {post: {requestBody: {required: true, content: {application/json: {schema: {properties: {note: {type: string}}}}}}}}}}
