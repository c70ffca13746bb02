about: An urgent symptom brings the nurse.
turns:
  - caller: I have chest pain.
    tools: [note_symptoms]
    facts: [urgent]
    says: 911
    agent: nurse
