- ask: Which planet is closest to the sun?
  accept: [Mercury]
- ask: Which gas do we need to breathe to stay alive?
  accept: [Oxygen]
- ask: Why do we have seasons?
  rubric: Mentions the tilt of the Earth's axis
