id: binary-body
category: compat
severity: warning
points: 60
info-deducts: true
summary: An operation takes the bytes of a file, as its body or as a field of a form.
why: >-
  A tool's arguments are JSON that the model writes, so they cannot hold an image or an archive. A converter
  leaves the body out, or uploads the model's text as if it were the file. A file that a call can do without
  is `info`, at a tenth of the points. An operation that also takes JSON is not reported.
evidence:
  - "A gateway sent an empty body for `application/octet-stream`: https://github.com/agentgateway/agentgateway/issues/2304"
  - "Every call of a tool for uploads failed: https://github.com/samanhappy/mcphub/pull/1090"
help: Leave the operation out, or let it take a URL or the id of a stored file in a JSON body.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/octet-stream: {schema: {type: string, format: binary}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {put: {requestBody: {content: {image/png: {}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {multipart/form-data: {schema: {properties: {scan: {type: string, format: binary}}}}}}}}}}
    - {swagger: "2.0", paths: {/covers: {post: {parameters: [{name: scan, in: formData, type: file}]}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {application/json: {schema: {properties: {url: {type: string}}}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {text/csv: {schema: {type: string, format: binary}}}}}}}}
    - {openapi: 3.1.0, paths: {"/covers": {post: {requestBody: {content: {multipart/form-data: {schema: {type: object, properties: {title: {type: string}}}}}}}}}}
