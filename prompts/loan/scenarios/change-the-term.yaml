about: A yes with a change confirms nothing, and the new terms are read back.
turns:
  - caller: I was born on March fourth nineteen eighty five
    facts: [verified]
  - caller: yes but make it 48 months
    tools:
      - change_term: {months: 48}
    facts: [verified]
    signals: []
    says: 48 months
  - caller: That's right. How much is the monthly payment?
    signals: [applicationConfirmed]
    says: 292.39
    never_says: 375.48
