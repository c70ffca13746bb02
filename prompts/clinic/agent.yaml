prompt: reception.md
greeting: "Hello, this is {{ clinic }}. How can I help?"
code: clinic.py
record: start_visit
voice: marin
language: en

facts:
  urgent: {check: needs_a_nurse}

tools:
  find_slots: {reads_only: true, save: slots}
  book: {confirm: "{{ args.patient }} on {{ slots[args.slot_id].time }}"}
  note_symptoms: {repeatable: true}

knowledge:
  faq.md: {}

signals:
  appointmentBooked: {after: book, payload: {reference: "{{ result.reference }}"}}

handoffs:
  nurse: {when: urgent, prompt: nurse.md, tools: [find_slots]}
