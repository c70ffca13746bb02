"""GPT-Live, which hears and speaks while a text model decides what is done and said."""
