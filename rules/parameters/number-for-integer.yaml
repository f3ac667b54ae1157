id: number-for-integer
category: parameters
severity: info
points: 5
info-deducts: true
summary: A count, a position or an id has the type `number`.
why: >-
  The schema then allows 2.5 books, and some models write `10.0`, which a strict server refuses.
evidence:
  - "OpenAI advises schemas in which invalid calls cannot be expressed: https://developers.openai.com/api/docs/guides/function-calling"
help: Use the type `integer`.
help-in:
  pydantic: With Pydantic, use the type `int`.
  zod: With Zod, add `.int()`.
reads: {tool: [description], schema: [description, type, enum, const, multipleOf]}
examples:
  invalid:
    - {name: find_book, inputSchema: {properties: {limit: {type: number}}}}
    - {name: find_book, inputSchema: {properties: {loan_id: {type: number}}}}
    - {name: find_book, inputSchema: {properties: {spare: {type: number, description: Number of copies to keep.}}}}
  valid:
    - {name: pay_fine, inputSchema: {properties: {limit: {type: number, description: The most to pay in dollars.}}}}
    - {name: add_label, inputSchema: {properties: {offset: {type: number, description: The vertical shift.}}}}
    - {name: find_book, inputSchema: {properties: {number: {type: number, description: The number to round.}}}}
    - {name: find_book, inputSchema: {properties: {limit: {type: integer}}}}
    - {name: find_book, inputSchema: {properties: {credit_limit: {type: number}}}}
    - {name: find_book, inputSchema: {properties: {wait: {type: number, description: Number of seconds.}}}}
    - {name: find_book, inputSchema: {properties: {level: {type: number, default: 0.5}}}}
    - {name: add_label, inputSchema: {properties: {left: {type: number}, top: {type: number}}}}
