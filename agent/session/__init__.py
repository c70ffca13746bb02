"""The only code that knows the sessions of LiveKit and OpenAI."""
