id: server-url
category: compat
severity: info
points: 30
summary: A converter cannot build an operation's address from the document's `servers`.
why: >-
  A converter sends every call to one base URL, which it takes from its settings or from the document's first
  server. A relative URL gives it no host, and an operation with a server of its own is sent to the wrong one.
cases:
  missing: A document without `servers`
  relative: A first server whose URL has no scheme and host
  insecure: A first server that uses plain HTTP
  own: An operation or a path with other `servers` than the document's
help: Give the first entry of `servers` the API's full HTTPS address, or set the converter's base URL.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, servers: [{url: /api/v1}], paths: {"/covers": {get: {}}}}
    - {openapi: 3.1.0, servers: [{url: "https://library.example"}], paths: {"/covers": {get: {servers: [{url: "https://files.library.example"}]}}}}
    - {targets: [gpt-actions], input: {openapi: 3.1.0, paths: {"/covers": {get: {}}}}}
  valid:
    - {openapi: 3.1.0, servers: [{url: "https://library.example/api"}], paths: {"/covers": {get: {}}}}
    - {openapi: 3.1.0, paths: {"/covers": {get: {}}}}
