id: similar-tools
category: similarity
severity: warning
info-deducts: true
points: 20
summary: Two tools seem to do the same job.
why: >-
  A model picks between them at random. A pair is a warning if the names mean the same and the
  descriptions overlap, if the descriptions say the same in other words, or if one admits that it does
  what the other does. It is `info`, at under a third of the points, if one is a special case of the other
  with the same arguments, if either name fits either description, or if both read the same thing from the
  same arguments. Opposites, one against many, tools
  that do the same to different objects, and tools that say when to choose them are not reported. Each
  tool gets at most one such finding; `toolvet similar` lists the pairs. In a set of servers, tools of
  different servers are compared too, at no cost in points.
evidence:
  - "Tools that overlap confuse agents: https://www.anthropic.com/engineering/writing-tools-for-agents"
help: Merge them, or say in each description when to choose it.
reads: {tool: [description], root: [properties, required]}
examples:
  invalid:
    - - name: search_books
        description: Search the catalogue for books that match a title.
      - name: find_books
        description: Find books in the catalogue by their title.
    - - name: get_member
        description: Get the profile of a member by card number.
      - name: fetchMemberInfo
        description: Retrieve a member profile for the given card number.
    - - {name: get_card, description: "Show a member's card."}
      - {name: show_pass, description: "Does the same as get_card."}
    - - {name: delete_item, description: "Take an item out of the catalogue.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
      - {name: delete_map_item, description: "Withdraw a map.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
    - - {name: list_loans, description: "Get the loan history of a member."}
      - {name: loan_history, description: "List past loans with their fines."}
    - [{name: fetch_url, description: Download a recipe page as text., inputSchema: {properties: {url: {type: string}}, required: [url]}}, {name: scrape_page, description: Get the text content of a recipe page., inputSchema: {properties: {url: {type: string}}, required: [url]}}]
    - [{name: get_shelf_books, description: List the books on a shelf., inputSchema: {properties: {shelf: {type: string}}, required: [shelf]}}, {name: list_books_for_shelf, description: Get all books of one shelf with their authors., inputSchema: {properties: {shelf_id: {type: string}}, required: [shelf_id]}}]
  valid:
    - - {name: get_dependents, description: Returns the dependents of a task.}
      - {name: get_dependencies, description: Returns the dependencies of a task.}
    - - name: star_book
        description: Star a book in the catalogue for the current reader.
      - name: unstar_book
        description: Unstar a book in the catalogue for the current reader.
    - - name: list_books
        description: List the books of a branch, a page at a time, newest first.
      - name: list_films
        description: List the films of a branch, a page at a time, newest first.
    - - name: search_books
        description: Search the catalogue for books by title.
      - name: find_books
        description: Find books in the catalogue by exact title. For part of one, use search_books.
    - - name: miles_to_leagues
        description: Convert miles to leagues.
      - name: leagues_to_miles
        description: Convert leagues to miles.
    - - {name: next_page, description: "Turn the page of the open book."}
      - {name: previous_page, description: "Turn the page of an open book."}
    - - {name: get_item, description: "Get the catalogue record of an item.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
      - {name: list_item, description: "List the catalogue record of each item.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
    - - {name: renew_loan, description: "Extend a loan by three weeks."}
      - {name: batch_renew_loan, description: "Extend each loan by three weeks."}
    - - {name: get_card, description: "Show a member's card."}
      - {name: print_pass, description: "Same as get_card, but on paper."}
    - - {name: delete-item, description: "Take an item out of the catalogue. For a map, use delete-map-item.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
      - {name: delete-map-item, description: "Withdraw a map.", inputSchema: {properties: {item_id: {type: string}}, required: [item_id]}}
    - [{name: fetch_url, description: Download a recipe page as HTML., inputSchema: {properties: {url: {type: string}}, required: [url]}}, {name: scrape_page, description: Get the text content of a recipe page., inputSchema: {properties: {url: {type: string}}, required: [url]}}]
    - [{name: get_loans, description: Get one of the loans., inputSchema: {properties: {code: {type: string}}, required: [code]}}, {name: list_loans, description: List the open and the past ones.}]
