"""The console: call review over the journal, and a page to talk to an agent.

| Job                                          | Stands in                                |
|----------------------------------------------|------------------------------------------|
| Listening, and the static files              | `server.py`                              |
| Who may ask, and from where                  | `guard.py`                               |
| Review's answers, and a call as turns        | `review.py`, `timeline.py`               |
| The talk page's answers, and LiveKit tokens  | `talk.py`, `tokens.py`                   |
| The module for anyone's frontend             | `static/onevoice.js`, `onevoice.d.ts`    |
"""
