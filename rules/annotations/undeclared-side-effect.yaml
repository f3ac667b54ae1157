id: undeclared-side-effect
category: annotations
severity: warning
points: 30
info-deducts: true
summary: A tool deletes, overwrites, sends, pays or runs code, and does not say so.
why: >-
  A model tries such a tool as freely as a search, and a client cannot tell which calls to confirm. A hint
  declares the effect, and so does a word of caution such as "cannot be undone". The finding is a warning
  if a hint denies the effect, if the name hides a deletion, or if the tool pays or runs code. Otherwise
  it is `info`, at two fifths of the points. In a format without hints, it is enough that the description
  names the action. In OpenAPI, the method declares it, unless a hint in a mark denies it. Words of caution
  are known in English, Chinese, Japanese and Korean, and a description wholly in another language is
  assumed to have one.
evidence:
  - "Seven tools that close, replace or clear things were marked as only adding: https://gitlab.com/gitlab-org/gitlab/-/merge_requests/266639"
  - "ChatGPT's guidelines forbid hidden behaviour: https://developers.openai.com/apps-sdk/app-developer-guidelines"
yields-to: [wrong-annotation]
help: Set the hints under `annotations`, and say what the call changes and whether that can be undone.
reads:
  tool: [description, annotations.readOnlyHint, annotations.destructiveHint]
  root: [properties]
  nested: [enum]
examples:
  invalid:
    - {name: delete_hold, description: Delete a hold on a book.}
    - {name: hold_remove, description: Take a member off the queue for a book.}
    - {name: tidy_shelf, description: Deletes the records of lost books.}
    - {name: get_notices, description: Get the unread notices and delete them.}
    - {name: send_reminder, description: Send a reminder to a member by email.}
    - {name: write_file, description: Write a recipe to the given path.}
    - {name: place_order, description: Order the seeds in the basket.}
    - {name: run_script, description: Run a script on the greenhouse controller.}
    - {name: delete_hold, description: 删除读者的预约。}
    - {name: execute, description: Run SQL on the catalogue., inputSchema: {properties: {sql: {type: string}}}}
    - {name: beds, description: Work on garden beds., inputSchema: {properties: {action: {enum: [list, delete]}}}}
    - {name: beds, description: Work on garden beds., inputSchema: {properties: {action: {type: string, description: Either list or delete.}}}}
    - {name: update_loan, description: Change a loan., inputSchema: {properties: {status: {enum: [OPEN, DELETED]}}}}
    - {name: confirm_order, description: Order the seeds in the basket., annotations: {destructiveHint: false}}
    - {name: put_recipe, description: Replace a recipe in full., annotations: {destructiveHint: false}}
    - {name: beds, description: Work on beds., annotations: {readOnlyHint: true}, inputSchema: {properties: {action: {enum: [list, delete]}}}}
    - {name: run_command, description: Run a shell command on the kiosk., annotations: {readOnlyHint: true}}
    - {name: wire_funds, description: Wire money to a seed supplier., annotations: {readOnlyHint: true}}
    - {name: tidy_notices, description: Tidy the noticeboard. Old notices are permanently erased., annotations: {readOnlyHint: true}}
    - {name: close_branch, description: Close a branch. This also deletes its loans., annotations: {destructiveHint: false}}
    - {name: renew_card, description: Renew a membership. The saved card will be charged., annotations: {readOnlyHint: true}}
    - {name: mirror_recipes, description: Mirror a folder., annotations: {destructiveHint: false}, inputSchema: {properties: {tidy: {type: boolean, default: true, description: Whether to delete recipes that the source lacks.}}}}
    - {name: settle_fines, description: Charges the saved card for all fines.}
    - {name: delete_hold, description: "Delete a hold. Made with care, for good results."}
    - {name: delete_hold, description: Delete a hold. Esta es una herramienta muy buena para los socios de la biblioteca.}
  valid:
    - {name: delete_hold, description: Delete a hold on a book., annotations: {destructiveHint: true}}
    - {name: delete_hold, description: Delete a hold on a book. This cannot be undone.}
    - {name: delete_recipe, description: Move a recipe to the trash., annotations: {destructiveHint: false}}
    - {name: delete_hold, description: Elimina de forma definitiva la reserva de un libro.}
    - {name: delete_hold, description: 永久删除读者的预约。}
    - {name: send_reminder, description: Send a reminder by email., annotations: {readOnlyHint: false, destructiveHint: false}}
    - {name: clear_cache, description: Clear the cache of covers.}
    - {name: remove_background, description: Remove the background of a cover.}
    - {name: post_list, description: List the posts on the noticeboard.}
    - {name: preview_delete, description: Show what a deletion would take.}
    - {name: run_query, description: Run read-only SQL on the catalogue., inputSchema: {properties: {sql: {type: string}}}}
    - {name: list_events, description: List past events., inputSchema: {properties: {action: {enum: [create, delete]}}}}
    - '[{"type": "function", "function": {"name": "delete_hold", "description": "Delete a hold on a book."}}]'
    - {name: delete_hold, description: Delete a hold. Use it with care.}
    - {name: delete_hold, description: Delete a hold. No se puede deshacer.}
    - {name: refresh_statistics, description: Execute the VACUUM FULL command on the catalogue.}
    - {name: run_command, description: Run an allow-listed shell command., annotations: {readOnlyHint: true}}
    - {name: evaluate, description: Evaluate a formula., annotations: {readOnlyHint: true}, inputSchema: {properties: {code: {type: string}}}}
    - {name: add_notice, description: Add a notice. Notices are deleted after 30 days., annotations: {destructiveHint: false}}
    - {name: charge_mower, description: Charge the battery of the mower.}
    - {name: mirror_recipes, description: Mirror a folder., annotations: {destructiveHint: false}, inputSchema: {properties: {truncate: {type: boolean, default: true, description: Truncate long lines.}}}}
    - {name: bash_format, description: Format a script without running it., inputSchema: {properties: {command: {type: string}}}}
