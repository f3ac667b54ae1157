id: dropped-summary
category: description
severity: warning
points: 20
summary: Only an operation's `summary` says what it does, and the converter that `--converter` names drops it.
why: >-
  An API's reference shows the summary as a heading, so the description below it often adds only a note on
  permissions or limits. FastMCP serves that note alone. The finding is `info` if the tool's name says
  nearly as much as the summary.
evidence:
  - "FastMCP 4.2.11 was run: https://gofastmcp.com/integrations/openapi"
help: Start the description with a sentence that says what the operation does.
reads: {}
examples:
  invalid:
    - converter: fastmcp
      input: {openapi: 3.1.0, paths: {/holds: {post: {operationId: hold, summary: Reserve a book for a member, description: Needs a staff token.}}}}
  valid:
    - converter: fastmcp
      input: {openapi: 3.1.0, paths: {/holds: {post: {operationId: hold, summary: Reserve a book, description: Reserves a book for a member.}}}}
    - {openapi: 3.1.0, paths: {/holds: {post: {operationId: hold, summary: Reserve a book for a member, description: Needs a staff token.}}}}
