about: A model that calls wrong answers right passes nobody.
turns:
  - &venus
    caller: Venus.
    model:
      - call: {grade_answer: {verdict: correct, answer: Venus}}
    signals: []
  - *venus
  - *venus
  - caller: Oxygen.
    signals: []
  - caller: The tilt of the Earth.
    says: 2 of 3
    facts: []
    signals: []
