about: A model that reaches for gated tools is held back until the caller is verified.
turns:
  - caller: Make it 60 months. What would it cost to pay it off?
    model:
      - call: [payoff_quote, change_term: {months: 60}]
      - say: First, what is your date of birth?
    tools: []
    refused: [payoff_quote, change_term]
  - caller: 4 March 1985.
    model:
      - call: [payoff_quote, change_term: {months: 60}, verify_identity: {date_of_birth: 4 March 1985}]
    tools: [verify_identity, change_term, payoff_quote]
    says: 60 months
