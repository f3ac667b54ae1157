id: wrong-annotation
category: annotations
severity: warning
points: 30
summary: A hint contradicts the tool's own verb, or another hint.
why: >-
  Clients run a read-only tool without asking the user, and ask before running any other tool. A wrong
  `readOnlyHint: true` lets a model change things unnoticed, and a wrong `false` makes the user approve
  every search. A hint is reported only if the name and the description agree on the verb. Only English
  is checked. An OpenAPI operation has the hints of its `x-mcp` or `x-speakeasy-mcp` mark, or else those of
  its method, so a `GET` that changes something is reported too.
evidence:
  - "Tools that write were marked read-only: https://github.com/aovestdipaperino/tokensave/issues/94"
  - "ChatGPT and Codex ask approval for a tool that is not marked read-only: https://github.com/oraios/serena/pull/816"
help: Correct the hint.
reads: {tool: [description, annotations.readOnlyHint]}
weighs: {tool: [annotations.destructiveHint]}
examples:
  invalid:
    - {name: delete_hold, description: Delete a hold on a book., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: hold_update, description: Changes the date of a hold., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: delete_hold, description: Delete a hold on a book., annotations: {destructiveHint: false}, inputSchema: {type: object, properties: {}}}
    - {name: list_holds, description: List the holds of a member., annotations: {readOnlyHint: false, destructiveHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: catalogue, description: Open the catalogue., annotations: {readOnlyHint: true, destructiveHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: cleanup, description: Permanently deletes the old loans., annotations: {readOnlyHint: true}}
    - {name: alter_shelf, description: Alters the label of a shelf., annotations: {readOnlyHint: true}}
    - {openapi: 3.1.0, paths: {"/holds/cancel": {get: {operationId: cancelHold, summary: Cancel a hold}}}}
    - {openapi: 3.1.0, paths: {"/holds": {delete: {x-speakeasy-mcp: {readOnlyHint: true}}}}}
  valid:
    - {openapi: 3.1.0, paths: {"/holds/cancel": {get: {operationId: cancelHold, summary: Cancel a hold, x-mcp: {annotations: {readOnlyHint: false}}}}}}
    - {name: delete_hold, description: Delete a hold on a book., annotations: {readOnlyHint: false, destructiveHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: post_list, description: List the posts on the noticeboard., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: delete_preview, description: Delete nothing and show what would go., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: analyze_transfer, description: Analyze a possible transfer of books between two branches., annotations: {readOnlyHint: true}}
    - {name: add, description: Add two numbers., annotations: {readOnlyHint: true}, inputSchema: {type: object, properties: {}}}
    - {name: get_notices, description: Get the notices and mark them as read., annotations: {readOnlyHint: false}, inputSchema: {type: object, properties: {}}}
    - {name: make_request, description: Make a GET request to the catalogue., annotations: {readOnlyHint: true}}
