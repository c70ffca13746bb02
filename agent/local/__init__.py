"""What the demo and the tests run on. The production worker never imports it."""
