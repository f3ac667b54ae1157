id: portability
summary: Other clients and providers. They are always checked, give warnings at most, and have no verdict.
always: true
limits:
  - rule: regex-dialect
    cases: [not-unicode]
    client: LangChain JS
    effect: fails every call
    severity: warning
    known: reported
    source: https://github.com/langchain-ai/langchainjs/issues/11351
    more-sources:
      - https://github.com/n8n-io/n8n/pull/35320
    date: "2026-08"
  - rule: invalid-pattern
    client: LangChain JS
    effect: fails every call
    severity: warning
    known: reported
    source: https://github.com/langchain-ai/langchainjs/issues/11351
    more-sources:
      - https://github.com/n8n-io/n8n/pull/35320
    date: "2026-08"
  - rule: regex-dialect
    cases: [bracket-in-class]
    client: DeepSeek
    effect: refuses the request
    severity: warning
    known: reported
    source: https://github.com/NangoHQ/nango/issues/7547
    more-sources:
      - https://github.com/Dokploy/mcp/issues/72
    date: "2026-09"
  - rule: ref-outside-defs
    cases: [outside]
    client: Moonshot
    effect: refused this in July 2026
    severity: info
    known: reported
    source: https://github.com/Softeria/ms-365-mcp-server/issues/571
    more-sources:
      - https://github.com/NousResearch/hermes-agent/pull/14804
      - https://github.com/Softeria/ms-365-mcp-server/issues/458
    date: "2026-07"
  - rule: too-many-tools
    max: 128
    client: Groq
    effect: refuses the request
    severity: info
    known: reported
    source: https://github.com/gsd-build/gsd-2/issues/4376
    more-sources:
      - https://github.com/duolahypercho/codex-router/issues/449
    date: "2026-08"
  - rule: missing-properties
    cases: [root-with-required]
    client: Groq
    effect: refuses the request
    severity: warning
    known: reported
    source: https://github.com/usestrix/strix/issues/1088
    more-sources:
      - https://github.com/usestrix/strix/issues/1204
    date: "2026-08"
  - rule: reserved-name
    refused: [properties, required]
    client: a gateway to Gemini
    effect: breaks the schema while cleaning it
    severity: info
    known: reported
    source: https://github.com/decolua/9router/issues/2884
    more-sources:
      - https://github.com/diegosouzapw/OmniRoute/pull/13059
    date: "2026-09"
  - rule: array-or-string
    client: Copilot CLI
    effect: passed the array as a string in one report
    severity: info
    known: reported
    source: https://github.com/github/copilot-cli/issues/4301
    date: "2026"
  - rule: non-object-body
    cases: [array]
    other-converter: true
    client: fastapi_mcp
    effect: leaves out the body
    severity: info
    known: reported
    source: https://github.com/tadata-org/fastapi_mcp/issues/319
    date: "2026"
  - rule: non-object-body
    cases: [scalar, no-properties]
    other-converter: true
    client: fastapi_mcp
    effect: leaves out the body
    severity: info
    known: source
    source: https://github.com/tadata-org/fastapi_mcp/blob/0058a94f6774e708de907a848753edd7d00afadb/fastapi_mcp/openapi/convert.py
    more-sources:
      - https://github.com/punkpeye/fastmcp/issues/380
    date: "2026-12"
  - rule: non-object-body
    cases: [mixed]
    client: FastMCP
    effect: drops the properties of the branches
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: non-object-body
    cases: [no-schema]
    client: FastMCP
    effect: sends no body
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: non-json-body
    cases: [xml]
    client: FastMCP
    effect: sends it as JSON
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: non-json-body
    cases: [nested-form]
    client: FastMCP
    effect: sends each object as JSON text
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: non-json-body
    cases: [xml, nested-form, other]
    other-converter: true
    client: fastapi_mcp
    effect: sends every body as JSON
    severity: info
    known: reported
    source: https://github.com/tadata-org/fastapi_mcp/issues/119
    more-sources:
      - https://github.com/samanhappy/mcphub/pull/1090
      - https://github.com/PrefectHQ/fastmcp/issues/3606
    date: "2025-09"
  - rule: parameter-style
    cases: [json]
    client: FastMCP
    effect: sends its fields as separate parameters
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: parameter-style
    cases: [nested]
    client: FastMCP
    effect: sends the inner objects as JSON text
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: parameter-style
    cases: [object]
    other-converter: true
    client: FastMCP
    effect: sent such a value wrongly until July 2026
    severity: info
    known: reported
    source: https://github.com/PrefectHQ/fastmcp/issues/4488
    more-sources:
      - https://github.com/PrefectHQ/fastmcp/issues/1114
      - https://github.com/PrefectHQ/fastmcp/issues/2857
    date: "2026-07"
  - rule: parameter-style
    cases: [delimited]
    other-converter: true
    client: FastMCP
    effect: repeated the parameter in place of joining it, in some styles until September 2026
    severity: info
    known: reported
    source: https://github.com/PrefectHQ/fastmcp/issues/5060
    more-sources:
      - https://github.com/PrefectHQ/fastmcp/issues/1004
      - https://github.com/PrefectHQ/fastmcp/issues/1543
    date: "2026-09"
  - rule: unsupported-parameter
    cases: [required]
    refused: [header, cookie]
    other-converter: true
    client: fastapi_mcp
    effect: leaves it out of the tool
    severity: info
    known: source
    source: https://github.com/tadata-org/fastapi_mcp/blob/0058a94f6774e708de907a848753edd7d00afadb/fastapi_mcp/openapi/convert.py
    more-sources:
      - https://github.com/samanhappy/mcphub/issues/1057
    date: "2026-12"
  - rule: server-url
    cases: [own]
    client: FastMCP
    effect: sends the call to the document's server
    severity: warning
    known: run
    version: 4.2.11
    source: PyPI package fastmcp
    date: "2026-12"
  - rule: server-url
    cases: [relative]
    other-converter: true
    client: LiteLLM
    effect: failed every call until March 2026
    severity: info
    known: reported
    source: https://github.com/BerriAI/litellm/pull/23238
    more-sources:
      - https://github.com/PrefectHQ/fastmcp/issues/886
    date: "2026-03"
  - rule: openapi-version
    other-converter: true
    client: Google's ADK
    effect: could not read such a document in May 2025
    severity: info
    known: reported
    source: https://github.com/google/adk-python/issues/1070
    date: "2025-05"
