prompt: support.md
greeting:
  en: "Hello, this is {{ store }}. How can I help?"
  es: "Hola, le atiende {{ store }}. ¿En qué puedo ayudarle?"
code: store.py
record: start_call
voice: cedar
language: [en, es]

facts:
  by_email: {tool: verify_email}
  by_zip: {tool: verify_name_and_zip}
  known: {any: [by_email, by_zip]}

tools:
  verify_email: {reads_only: true}
  verify_name_and_zip: {reads_only: true}
  list_orders: {needs: known, reads_only: true}
  list_products: {reads_only: true}
  cancel_order:
    needs: known
    prepare: describe_order
    confirm:
      en: "Cancel order {{ prepared.order | spell }}, with {{ prepared.products | listed }}"
      es: "Cancelar el pedido {{ prepared.order | spell }}, con {{ prepared.products | listed }}"
  exchange_items:
    needs: known
    prepare: describe_exchange
    confirm:
      en: >-
        Change {{ prepared.old | listed }} to {{ prepared.new | listed }},
        for a new total of {{ prepared.total | money }}
      es: >-
        Cambiar {{ prepared.old | listed }} por {{ prepared.new | listed }},
        con un nuevo total de {{ prepared.total | money }}
  pay_order:
    needs: known
    prepare: describe_payment
    confirm:
      en: "Pay {{ prepared.due | money }} with your card ending in {{ prepared.card | spell }}"
      es: "Pagar {{ prepared.due | money }} con su tarjeta terminada en {{ prepared.card | spell }}"

knowledge:
  policy.md: {}

signals:
  orderCancelled: {after: cancel_order, payload: {order: "{{ result.order }}"}}
  orderChanged: {after: exchange_items, payload: {order: "{{ result.order }}", items: "{{ result.item_ids }}"}}
