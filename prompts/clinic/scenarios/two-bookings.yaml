about: The caller changes the time once, books, and then books for a child. Each booking has its own yes.
turns:
  - caller: I'd like to see a doctor.
    tools: [find_slots]
    says: Tuesday
  - caller: Tuesday at 9 a.m. for Ana Silva.
    tools: []
    says: Ana Silva on Tuesday at 9 am
  - caller: No, make it Wednesday.
    tools: []
    says: Ana Silva on Wednesday at 10 am
  - caller: Yes.
    tools:
      - book: {patient: Ana Silva, slot_id: wednesday-10am}
    signals: [appointmentBooked]
  - caller: Can you also book my son Leo on Thursday?
    signals: []
    says: Thursday at 4 pm
  - caller: Yes please. Where do I park?
    tools:
      - book: {slot_id: thursday-4pm}
    signals: [appointmentBooked]
    says: behind the building
