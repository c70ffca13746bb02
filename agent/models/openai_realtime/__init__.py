"""OpenAI's Realtime protocol, which Azure, xAI and LiveKit Inference speak too."""
