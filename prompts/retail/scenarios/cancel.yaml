about: The caller spells their email address and an order number. "Yes, cancel it" is a yes.
turns:
  - caller: It's mia dot N O V A K at example dot com.
    model:
      - call: {verify_email: {email: mia dot N O V A K at example dot com}}
      - say: Thank you. How can I help?
    facts: [by_email, known]
  - caller: Cancel order double-u two three seven eight.
    model:
      - call: {cancel_order: {order_number: double-u two three seven eight}}
    tools: []
    says: ["W, 2, 3, 7, 8", Ridge Solo and Nimbus Lite]
  - caller: Yes, cancel it.
    tools: [cancel_order]
    signals:
      - orderCancelled: {order: W2378}
