id: unexpected-body
category: compat
severity: warning
points: 30
summary: A `GET`, `HEAD` or `DELETE` operation has a request body.
why: >-
  HTTP gives such a body no meaning. JavaScript's `fetch` refuses to send one with `GET` or `HEAD`, and
  some converters ask the model for the body and then drop it. For `DELETE`, the finding is `info`, and
  there is none under `--converter fastmcp`, which sends the body.
evidence:
  - "A client could not send a body with `GET`: https://github.com/node-fetch/node-fetch/issues/1377"
  - "A converter dropped the body of every `DELETE`: https://github.com/samanhappy/mcphub/issues/1084"
help: Move the fields to the query, or use `POST`.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/covers": {get: {requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {delete: {requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {get: {requestBody: {content: {application/json: {schema: {type: object, additionalProperties: false}}}}}}}}
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: "1"}, paths: {"/covers": {delete: {requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
