id: gpt-actions
summary: The actions of a custom GPT in ChatGPT, which are made from an OpenAPI document.
defaults:
  client: GPT Actions
  known: documented
  source: https://developers.openai.com/api/docs/actions/production
  date: "2026-12"
limits:
  - rule: long-description
    cases: [field]
    max: 300
    effect: refuses the operation
    severity: error
    more-sources:
      - https://github.com/jroakes/CrawlnChat/issues/5
      - https://github.com/robocorp/robocorp/issues/250
  - rule: long-description
    cases: [parameter]
    max: 700
    effect: documents a lower limit
    severity: warning
  - rule: unsupported-parameter
    cases: [location]
    refused: [header]
    effect: ignores the parameter
    severity: warning
    more-sources:
      - https://github.com/joolfe/postman-to-openapi/issues/269
  - rule: unsupported-parameter
    cases: [reference]
    effect: skips the operation
    severity: error
    known: reported
    source: https://github.com/DeepLcom/openapi/issues/7
    more-sources:
      - public repositories that quote the error `has missing or non-string name; skipping`
    date: "2023-11"
  - rule: missing-operation-id
    effect: skips the operation
    severity: error
    known: reported
    source: https://github.com/outline/openapi/issues/3
    more-sources:
      - https://github.com/kovartravis/tripkit/issues/12
    date: "2026-09"
  - rule: non-object-body
    cases: [array, union, scalar]
    effect: skips the operation
    severity: error
    known: reported
    source: https://github.com/didx-xyz/acapy-cloud/pull/321
    more-sources:
      - public repositories that quote the error `request body schema is not an object schema`
    date: "2026-06"
  - rule: server-url
    cases: [missing, relative]
    effect: finds no address to call
    severity: warning
    known: reported
    source: public repositories that quote the error `Could not find a valid URL in servers`
    date: "2026-08"
  - rule: server-url
    cases: [insecure]
    effect: ignores the server
    severity: warning
    known: reported
    source: https://github.com/Altinity/altinity-mcp/issues/16
    date: "2025-09"
  - rule: missing-properties
    cases: [nested]
    effect: reports an error in the schema
    severity: warning
    known: reported
    source: https://github.com/jroakes/CrawlnChat/issues/5
    more-sources:
      - https://github.com/joolfe/postman-to-openapi/issues/269
    date: "2025-03"
  - rule: too-many-tools
    max: 30
    effect: refuses the document
    severity: warning
    known: reported
    source: https://github.com/robocorp/robocorp/issues/250
    more-sources:
      - https://github.com/kovartravis/tripkit/issues/12
    date: "2026-09"
  - rule: request-size
    cases: [document-bytes]
    max: 1048576
    effect: refuses the document
    severity: error
    known: reported
    source: https://github.com/yyjeqhc/webcodex/pull/461
    more-sources:
      - https://github.com/kovartravis/tripkit/issues/12
    date: "2026-09"
