id: missing-enum
category: parameters
severity: warning
points: 10
info-deducts: true
summary: A parameter's values are listed only in prose, or nowhere.
why: >-
  A client can enforce an `enum` but not prose, so the model may send a value that is slightly wrong.
  The list may be in the parameter's description or in the tool's. Lists of examples, of other parameters,
  or that hold only under a condition are not reported, and nor are strings that combine several values.
  There is a fix only if the list is plainly complete. A parameter such as `status` whose values are given
  nowhere is `info`.
evidence:
  - "OpenAI advises enums, so that invalid calls cannot be expressed: https://developers.openai.com/api/docs/guides/function-calling"
help: List the values in `enum`.
reads: {schema: [description, type, enum, const, format, pattern, maximum], parent: [properties]}
examples:
  invalid:
    - name: find_book
      inputSchema:
        properties:
          binding: {type: string, description: "One of 'hardback', 'paperback' or 'audio'."}
    - name: find_book
      inputSchema:
        properties:
          order: {type: string, description: "Sort order (newest, oldest, title)"}
    - name: find_book
      inputSchema:
        properties:
          binding: {type: string, description: "可选值：'hardback'、'paperback'"}
    - name: find_book
      inputSchema:
        properties:
          status: {type: string, description: "The status.\n- shelved: in the building\n- lent: with a member"}
    - name: find_book
      inputSchema:
        properties:
          floor: {type: integer, description: "One of 1, 2 or 3."}
    - {name: find_book, description: "Find a book. binding is one of hardback, paperback or audio.", inputSchema: {properties: {binding: {type: string}}}}
    - {name: find_book, inputSchema: {properties: {period: {type: string, default: week, description: "day | week | month"}}}}
    - {name: find_book, inputSchema: {properties: {wing: {type: integer, description: "The wing. 0 = east, 1 = west."}}}}
    - {name: find_book, inputSchema: {properties: {status: {type: string, description: Filter by status.}}}}
    - {name: find_book, inputSchema: {properties: {order: {type: string, description: "Use asc for A to Z and desc for Z to A."}}}}
    - {name: find_book, inputSchema: {properties: {cover: {type: string, description: "The cover (cloth/leather/paper)."}}}}
  valid:
    - {name: find_book, inputSchema: {properties: {isbn: {type: string}, title: {type: string}, wing: {type: string, description: "At least one of `isbn` or `title` must be provided."}}}}
    - {name: find_book, inputSchema: {properties: {wing: {type: string, description: "The wing. One of `wing` or `shelf_id` is required."}}}}
    - {name: find_book, inputSchema: {properties: {wing: {type: string, description: "Must not be one of 'vault' or 'staff'."}}}}
    - {name: find_book, inputSchema: {properties: {shelf: {type: string, description: "Must start with one of 'A', 'B' or 'C'."}}}}
    - {name: find_book, inputSchema: {properties: {desk: {type: string, description: "Required when mode is one of 'hold' or 'lend'."}}}}
    - {name: find_book, inputSchema: {properties: {lang: {type: string, description: "Options: en, fr, de. See the guide for the full list."}}}}
    - {name: find_book, inputSchema: {properties: {font: {type: string, description: "One of serif or sans. Installed fonts also work."}}}}
    - name: find_book
      inputSchema:
        properties:
          binding: {type: string, enum: [hardback, audio], description: "One of 'hardback' or 'audio'."}
    - name: find_book
      inputSchema:
        properties:
          genre: {type: string, description: "A genre, such as 'poetry' or 'drama'."}
    - name: find_book
      inputSchema:
        properties:
          fields: {type: string, description: "Comma-separated. Valid values: title, author, year"}
    - name: find_book
      inputSchema:
        properties:
          reader: {type: string, description: "The reader (name, email or card)"}
