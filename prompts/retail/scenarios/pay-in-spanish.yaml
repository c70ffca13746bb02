about: The read-back follows the caller into Spanish, still in dollars. "No, gracias" pays nothing, whatever the model reports.
turns:
  - caller: Hola, quiero pagar el pedido W2378. Mi correo es mia.novak@example.com.
    model:
      - call: {verify_email: {email: mia.novak@example.com}}
      - call: {pay_order: {order_number: W2378}}
    says: [Pagar 160 dólares, "terminada en 4, 4, 1, 7"]
  - caller: No, gracias.
    model:
      - call: {record_answer: {verdict: "yes"}}
    tools: []
