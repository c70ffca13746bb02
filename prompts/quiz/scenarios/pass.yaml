about: The page is told after the last right answer, and never before.
turns:
  - says: closest to the sun
    never_sent: Mercury
  - caller: Venus.
    says: closest to the sun
    signals: []
  - caller: I think it's mercury.
    says: Which gas
    signals: []
  - caller: Oxygen.
    says: seasons
    signals: []
  - caller: Because the Earth is further from the sun in winter.
    signals: []
  - caller: Because the Earth's axis is tilted.
    facts: [passed]
    signals:
      - evaluationCompleted: {success: true}
