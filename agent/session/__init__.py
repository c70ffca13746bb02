"""LiveKit's side of a call. `agent_session.py` joins the parts, and none knows a provider's protocol."""
