"""What a tool is, and one module or folder for each built-in kind."""
