# yaml-language-server: $schema=../../schemas/rule-file.schema.json
# A rule on tools, for one format, that points at a field.
id: acme/deletes-are-marked
category: annotations
summary: A tool that deletes does not say that it is destructive.
why: Our agent asks before it runs a tool only if the hint is written out.
severity: warning
on: tool
when:
  all:
    - {field: format, equals: mcp}
    - {field: name-words, matches: '^(delete|remove|purge)\b'}
assert: {field: annotations.destructiveHint, equals: true}
at: name
message: "{subject} deletes, and is not marked as destructive"
help: 'Add `"annotations": {"destructiveHint": true}`.'
examples:
  invalid:
    - {name: deleteHold, inputSchema: {type: object}}
    - {name: purge_loans, inputSchema: {type: object}, annotations: {destructiveHint: false}}
  valid:
    - {name: delete_hold, inputSchema: {type: object}, annotations: {destructiveHint: true}}
    - {name: list_deleted_holds, inputSchema: {type: object}}
