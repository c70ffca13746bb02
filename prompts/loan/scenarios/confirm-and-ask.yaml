about: A yes and a question in one breath get the confirmation first, and then one reply with both.
turns:
  - says: date of birth
    never_sent: [375.48, 1985]
  - caller: The fourth of March, 1985.
    tools: [verify_identity]
    facts: [verified]
    signals: []
    says: [12000, 36 months]
  - caller: Yes, that's correct. What's my monthly payment?
    tools: [confirm_application_details]
    facts: [verified, confirmed]
    signals:
      - applicationConfirmed: {application: LN-20417}
    says: 375.48
    agent: closer
  - caller: Thanks, goodbye.
    ended: true
