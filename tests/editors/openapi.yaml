openapi: 3.1.0
info:
  title: Ferries
  version: 1.0.0
paths:
  /sailings:
    get:
      operationId: list_sailings
      description: List today's ferry sailings. Returns the time and the free seats of each.
      parameters:
        - name: deck
          in: query
          description: One of 'foot', 'bicycle' or 'car'.
          schema:
            type: string
      responses:
        "200":
          description: The sailings.
  /ticket:
    delete:
      operationId: cancel_ticket
      responses:
        "204":
          description: The ticket is cancelled.
