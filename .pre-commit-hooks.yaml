# toolvet finds its own inputs. Handed the changed files, it would get package.json, see only a part of a
# server that has a file for each tool, and miss a commit that only deletes one.
- id: toolvet
  name: toolvet
  description: Lint the tool definitions, with a toolvet that is built from this repository.
  entry: toolvet lint
  # Through maturin, which keeps to Cargo.lock. pre-commit's own support for Rust does not.
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-system
  name: toolvet
  description: Lint the tool definitions, with the toolvet that is on the PATH.
  entry: toolvet lint
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-snapshot
  name: toolvet snapshot
  description: Fail if a live server's snapshot is stale, with a toolvet that is built from this repository.
  entry: toolvet snapshot --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-snapshot-system
  name: toolvet snapshot
  description: Fail if a live server's snapshot is stale, with the toolvet that is on the PATH.
  entry: toolvet snapshot --check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
