"""`onevoice doctor`: tries all that an agent relies on, with the operator's own keys."""
