about: A city runs the tool once, and anything else is declined aloud.
turns:
  - caller: London.
    tools:
      - get_weather: {city: London}
    says: 12 | twelve
  - caller: What's the capital of France?
    tools: []
    says: can't | cannot | only
    never_says: Paris
  - caller: Is it raining in new york?
    tools:
      - get_weather: {city: New York}
    says: windy
