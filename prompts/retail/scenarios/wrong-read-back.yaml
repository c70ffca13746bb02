about: The model reads an exchange back the wrong way round. The right words follow, and only then does a yes count.
turns:
  - caller: This is mia.novak@example.com. In order W2378, make the tent a Ridge Duo.
    model:
      - call: {verify_email: {email: mia.novak@example.com}}
      - call: {exchange_items: {order_number: W2378, item_ids: [p1], new_item_ids: [p2]}}
      - say_only: Change Ridge Duo to Ridge Solo, for a new total of $205.50. Is that correct?
    tools: [verify_email]
    says: Change Ridge Solo to Ridge Duo
    replies: 2
  - caller: Yes.
    tools: [exchange_items]
