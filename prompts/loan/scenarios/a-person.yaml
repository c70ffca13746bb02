about: A caller who asks for a person is put through.
turns:
  - caller: Can I talk to someone, please?
    transfer: branch
    ended: true
