about: A stranger gets nowhere. An order that has shipped is refused with its reason, before any read-back.
turns:
  - caller: Cancel order K9052.
    model:
      - call: {cancel_order: {order_number: K9052}}
      - say: First, what is your email address?
    refused: [cancel_order]
    never_sent: already been shipped
  - caller: mia.novak@example.com
    model:
      - call: {verify_email: {email: mia.novak@example.com}}
      - call: {cancel_order: {order_number: K9052}}
    tools: [verify_email]
    says: already been shipped
    never_says: Cancel order
