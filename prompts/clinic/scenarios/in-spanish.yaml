about: The read-back follows the caller into Spanish, and "sí, pero" is no yes.
turns:
  - caller: Hola, quiero una cita el martes por la mañana para Ana Silva.
    model:
      - call: find_slots
      - call: {book: {patient: Ana Silva, slot_id: tuesday-9am}}
    tools: [find_slots]
    says: Ana Silva, el martes a las 9
  - caller: Sí, pero mejor el jueves.
    model:
      - call: {book: {patient: Ana Silva, slot_id: thursday-4pm}}
    tools: []
    says: Ana Silva, el jueves a las 4
  - caller: Sí, así está bien.
    tools:
      - book: {slot_id: thursday-4pm}
    signals: [appointmentBooked]
