prompt: forecaster.md
greeting: Hello, this is the weather line. Which city would you like?
code: weather.py
grounded: true

tools:
  get_weather: {reads_only: true}
