"""Run by `database.py` when it meets an older journal."""
