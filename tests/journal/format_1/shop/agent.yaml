prompt: prompt.md
code: shop.py
facts: {verified: {tool: check}}
tools:
  book: {confirm: "A table for {{ args.people }}"}
signals:
  booked: {after: book, payload: {people: "{{ people }}"}}
handoffs:
  billing: {for: The caller asks about a bill, prompt: billing.md}
  branch: {for: The caller asks for a person, dial: "+15550100"}
