about: A name and a zip code will do too. Lists of ids are read back as names and a total, and paying has its own yes.
turns:
  - caller: Novak, N as in November, O, V, A, K. Six oh six one four.
    model:
      - call: {verify_name_and_zip: {last_name: "Novak, N as in November, O, V, A, K", zip_code: six oh six one four}}
      - say: Thank you. How can I help?
    facts: [by_zip, known]
  - caller: In order W2378, I'd like the bigger tent and the thicker mat.
    model:
      - call: [list_orders, list_products]
      - call: {exchange_items: {order_number: W2378, item_ids: [p1, p3], new_item_ids: [p2, p4]}}
    tools: [list_orders, list_products]
    says: [Ridge Solo and Nimbus Lite to Ridge Duo and Nimbus Plus, 220.50]
  - caller: Yes, change it.
    tools: [exchange_items]
    signals:
      - orderChanged: {items: [p2, p4]}
  - caller: I'll pay for it now.
    model:
      - call: {pay_order: {order_number: W2378}}
    tools: []
    says: [220.50, "4, 4, 1, 7"]
  - caller: Yes, pay it.
    tools: [pay_order]
