- id: hnet-check
  name: Check Javadoc
  description: Fails on missing Javadoc and on stale tags. Runs no model.
  entry: hnet doc --check
  language: python
  types: [java]
  require_serial: true

- id: hnet-doc
  name: Write Javadoc
  description: Adds missing Javadoc and updates stale tags, for you to review and stage.
  entry: hnet doc --write --update
  language: python
  types: [java]
  require_serial: true
