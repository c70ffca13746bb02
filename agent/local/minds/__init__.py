"""What answers behind the local Realtime server: a script, a matcher, or any chat-completions model."""
