id: name-length
category: naming
severity: error
points: 40
summary: A tool's name is longer than a selected client allows.
why: >-
  Clients add a prefix that contains the server's name, and the prefix counts towards the limit. Pass
  `--server-name` so that toolvet can count it too. Converters shorten a long `operationId`, so an
  OpenAPI document gets one warning for all of them. Under `--converter`, the shortened name must also fit
  each client.
help: Shorten the name, and move the detail to the description.
reads: {}
examples:
  invalid:
    - name: find_every_book_on_any_shelf_of_any_branch_by_title_author_or_publisher
  valid:
    - name: find_books_by_title_author_or_publisher
