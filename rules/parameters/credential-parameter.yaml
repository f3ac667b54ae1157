id: credential-parameter
category: parameters
severity: warning
points: 30
summary: An operation's tool asks the model for an API key or a token.
why: >-
  A converter makes an argument of each parameter, but supplies the credential of a security scheme itself.
  The model does not know the secret, so it invents one, or the user pastes it into the conversation. The
  rule finds a parameter that repeats a security scheme, or whose name or description shows a credential. It
  finds `Authorization` only if the converter keeps that header. Outside headers and cookies, it passes over
  operations that manage credentials. An optional parameter costs under a third of the points.
evidence:
  - "The model was prompted to fill in a header's access token, and calls failed: https://github.com/BerriAI/litellm/pull/34478"
  - "Other servers can read a credential that is a tool's argument: https://github.com/blurrah/mcp-graphql/issues/31"
help: Declare it as a security scheme in place of a parameter, and give the converter the credential.
reads: {}
examples:
  invalid:
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: X-API-Key, in: header}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: access_token, in: query}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: sessionid, in: cookie}]}}}}
    - {openapi: 3.1.0, components: {securitySchemes: {Card: {type: apiKey, name: card, in: query}}}, paths: {"/books": {get: {parameters: [{name: card, in: query}]}}}}
    - converter: fastmcp
      input: {openapi: 3.1.0, info: {title: Library, version: "1"}, paths: {"/books": {get: {parameters: [{name: Authorization, in: header, schema: {type: string}}]}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: Idempotency-Key, in: header}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: page_token, in: query}]}}}}
    - {openapi: 3.1.0, paths: {"/books": {get: {parameters: [{name: Authorization, in: header}]}}}}
    - {openapi: 3.1.0, paths: {"/tokens/check": {get: {parameters: [{name: access_token, in: query}]}}}}
