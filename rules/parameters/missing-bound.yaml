id: missing-bound
category: parameters
severity: info
points: 5
info-deducts: true
summary: A range, a length or a count is given only in prose.
why: >-
  A client can enforce `maximum` but not a sentence, so a call outside the limit is refused late, or cut
  without a word. A recommendation, an example and a limit that holds only under a condition are not
  reported.
evidence:
  - "OpenAI advises schemas in which invalid calls cannot be expressed: https://developers.openai.com/api/docs/guides/function-calling"
  - "A model asked for more than a server allowed, because no maximum was given: https://github.com/openai/codex/issues/40232"
help: Add the limit to the schema.
reads:
  schema: [description, type, enum, const, format, pattern, minimum, maximum, exclusiveMinimum, exclusiveMaximum, minLength, maxLength, minItems, maxItems]
examples:
  invalid:
    - {name: find_book, inputSchema: {properties: {limit: {type: integer, description: "How many to list (1-50)."}}}}
    - {name: find_book, inputSchema: {properties: {copies: {type: integer, description: "Defaults to 2, at most 9."}}}}
    - {name: find_book, inputSchema: {properties: {title: {type: string, description: "The title, up to 80 characters."}}}}
    - {name: find_book, inputSchema: {properties: {isbns: {type: array, description: "The books to fetch (max 20)."}}}}
    - {name: find_book, description: "Find new books. days is capped at 30.", inputSchema: {properties: {days: {type: integer}}}}
    - {name: find_book, description: "Find new books.\n\nArgs:\n  days: From 1 to 30.", inputSchema: {properties: {days: {type: integer}}}}
    - {name: find_book, inputSchema: {properties: {likeness: {type: number, maximum: 1, description: "How alike the titles must be (0-1)."}}}}
  valid:
    - {name: set_fines, inputSchema: {properties: {steps: {type: array, description: "Fine | Delay\n---|---\n$1 | Up to 10 books\n$2 | Up to 20 books"}}}}
    - {name: find_book, inputSchema: {properties: {first_line: {type: integer, description: "Where to start. Returns at most 200 lines."}}}}
    - {name: find_book, inputSchema: {properties: {tags: {type: array, description: "What to match. Returns at most 50 items."}}}}
    - {name: find_book, inputSchema: {properties: {limit: {type: integer, minimum: 1, maximum: 50, description: "How many to list (1-50)."}}}}
    - {name: find_book, inputSchema: {properties: {depth: {type: integer, description: "Levels to follow (1-3 recommended)."}}}}
    - {name: find_book, inputSchema: {properties: {year: {type: integer, description: "A year, e.g. 1990-1999."}}}}
    - {name: find_book, inputSchema: {properties: {wait_ms: {type: integer, description: "Up to 5 minutes."}}}}
    - {name: find_book, inputSchema: {properties: {stars: {type: array, items: {type: integer}, description: "Ratings to keep (1-5)."}}}}
    - {name: find_book, inputSchema: {properties: {days: {type: array, items: {type: integer}, description: "0-6 for Sunday to Saturday."}}}}
