about: A message is read back, and taken only after a yes.
turns:
  - caller: When are you open?
    says: Monday to Saturday
  - caller: This is Sam Reed. Please take a message saying my bike is ready to collect.
    tools: []                      # nothing runs before the read-back
    says: Sam Reed
  - caller: Yes, that's right.
    tools:
      - take_message: {name: Sam Reed}
    signals: [messageTaken]
