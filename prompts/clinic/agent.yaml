prompt: reception.md
greeting:
  en: "Hello, this is {{ clinic }}. How can I help?"
  es: "Hola, le atiende {{ clinic }}. ¿En qué puedo ayudarle?"
code: clinic.py
record: start_visit
voice: marin
language: [en, es]

facts:
  urgent: {check: needs_a_nurse}

tools:
  find_slots: {reads_only: true, save: slots}
  book:
    confirm:
      en: "{{ args.patient }} on {{ slots[args.slot_id].time }}"
      es: "{{ args.patient }}, el {{ times_in_spanish[args.slot_id] }}"
  note_symptoms: {repeatable: true}

knowledge:
  faq.md: {}

signals:
  appointmentBooked: {after: book, payload: {reference: "{{ result.reference }}"}}

handoffs:
  nurse: {when: urgent, prompt: nurse.md, tools: [find_slots]}
