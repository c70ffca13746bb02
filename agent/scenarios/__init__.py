"""Scenario tests: calls that are written down in an agent's folder, with what must follow each turn."""
