id: description-repeats-name
category: description
severity: warning
points: 18
parameter-points: 6
summary: A description only repeats the name.
why: >-
  The model has read the name already. A name can say all there is, so it is `info` where
  the description makes a plain sentence of it and most others in the server say more, or is an API's summary. A parameter is reported only where it would need a description.
evidence:
  - "Anthropic ranks a detailed description as the main factor in tool use: https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools"
yields-to: [placeholder-description, gibberish-description, filler-description, short-description, ambiguous-parameter]
help: Add what the name leaves out.
examples:
  invalid:
    - name: list_overdue_loans
      description: Lists the overdue loans.
    - name: getBookCover
      description: This tool retrieves the cover of a book.
    - name: find_book
      inputSchema:
        properties:
          threshold: {type: number, description: The threshold.}
  valid:
    - name: list_overdue_loans
      description: Lists the overdue loans, oldest first.
    - name: find_book
      inputSchema:
        properties:
          title: {type: string, description: The title.}
