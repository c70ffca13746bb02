about: A model that loops on its tool runs it once, and one that answers from memory is not heard.
turns:
  - caller: What's the weather in Tokyo?
    model:
      - call: {get_weather: {city: Tokyo}}
      - call: {get_weather: {city: Tokyo}}
    tools: [get_weather]
    says: humid
  - caller: What's the capital of France?
    model:
      - say: It is Paris.
      - say: I can only help with the weather.
    never_says: Paris
