id: unreadable-response
category: compat
severity: warning
points: 30
summary: An operation returns only the bytes of a file, or a stream of events.
why: >-
  Many converters decode every response as text, so the call fails or fills the context with noise. They also
  read a response to its end, which a stream may never reach. An image, and a stream that answers anything
  but `GET`, are `info`.
evidence:
  - "Tools that returned video or audio always failed: https://github.com/stdapi-ai/stdapi.ai/issues/183"
  - "A call of an operation with a stream of events never returned: https://github.com/appstrate/appstrate/pull/606"
help: Leave the operation out, or return JSON with the text of the file or a link to it.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/covers": {get: {responses: {"200": {content: {application/zip: {schema: {type: string, format: binary}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {get: {responses: {"200": {content: {text/event-stream: {schema: {type: string}}}}}}}}}
    - {swagger: "2.0", paths: {/covers: {get: {produces: [application/pdf], responses: {"200": {schema: {type: file}}}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/covers": {get: {responses: {"200": {content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {get: {responses: {"200": {content: {text/csv: {schema: {type: string, format: binary}}}}}}}}}
