id: missing-id-source
category: parameters
severity: info
info-deducts: true
points: 8
summary: Nothing says where an id comes from or what it looks like.
why: >-
  A model that cannot look an id up has to ask the user, or invents one. An id is reported if neither its
  schema nor a description gives a source or an example. It costs in full if no tool of the server seems to
  return it, half if it is optional or another tool has it, and a quarter if the names make that tool
  obvious. Ids that the caller makes up, descriptions that are not in English, and OpenAPI documents are
  not checked.
evidence:
  - "Agents handle cryptic identifiers much worse than names: https://www.anthropic.com/engineering/writing-tools-for-agents"
yields-to: [unchosen-reference]
help: Name the tool that returns it, or give an example.
reads:
  schema: [description, type, enum, const, format, pattern, examples, default]
  parent: [required]
  all-tools: [name, description, outputSchema]
examples:
  invalid:
    - name: get_shelf
      description: Get one shelf.
      inputSchema:
        properties: {shelf_id: {type: string, description: "The ID of the shelf."}}
        required: [shelf_id]
    - - name: get_shelf
        description: Get one shelf.
        inputSchema:
          properties: {shelf_uuid: {type: string, description: "The shelf."}}
          required: [shelf_uuid]
      - {name: list_shelves, description: List the shelves of the library.}
    - - name: delete_shelf
        description: Delete a shelf for good.
        inputSchema:
          properties: {id: {type: string, description: "The shelf to delete."}}
          required: [id]
      - {name: create_shelf, description: Put up a shelf.}
    - name: get_hours
      description: Get the opening hours.
      inputSchema:
        properties: {branch: {type: string, description: "The branch slug."}}
        required: [branch]
  valid:
    - - name: get_shelf
        description: Get one shelf.
        inputSchema:
          properties: {shelf_id: {type: string, description: "The ID of the shelf."}}
      - {name: list_shelves, description: List the shelves of the library.}
    - name: get_shelf
      description: Get one shelf.
      inputSchema:
        properties: {shelf_id: {type: string, description: "The ID of the shelf, such as A12."}}
        required: [shelf_id]
    - - name: get_shelf
        description: Get one shelf.
        inputSchema:
          properties: {shelf_uuid: {type: string, description: "The shelf, from list_shelves."}}
          required: [shelf_uuid]
      - {name: list_shelves, description: List the shelves of the library.}
    - name: create_shelf
      description: Put up a shelf.
      inputSchema:
        properties: {shelf_id: {type: string, description: "The ID of the shelf."}}
        required: [shelf_id]
    - - name: cancel_job
        description: Cancel a job.
        inputSchema:
          properties: {job_id: {type: string, description: "The job."}}
          required: [job_id]
      - {name: create_job, description: Queue the printing of labels.}
    - name: list_books
      description: List the books.
      inputSchema:
        properties: {sort_key: {type: string, description: "The field to order by."}}
        required: [sort_key]
    - name: get_shelf
      description: Liefert ein Regal mit den Büchern.
      inputSchema:
        properties: {shelf_id: {type: string, description: "Die Kennung des Regals."}}
        required: [shelf_id]
