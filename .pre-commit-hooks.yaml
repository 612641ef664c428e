- id: hnet-check
  name: Check Javadoc
  description: Fails on missing and stale Javadoc in the declarations that changed. Runs no model.
  entry: hnet doc --check --staged
  language: python
  types: [java]
  require_serial: true

- id: hnet-doc
  name: Write Javadoc
  description: Adds missing Javadoc and updates stale tags in the declarations that changed, for you to review and stage.
  entry: hnet doc --write --update --staged
  language: python
  types: [java]
  require_serial: true
