about: A caller who cannot give the date of birth learns nothing, and is put through to the branch.
never_sent: [375.48, 12000, 7.9, 1985]
turns:
  - caller: What's my monthly payment?
    tools: []
    says: birth
  - caller: When are you open?
    says: Monday to Friday
  - caller: First of May 1990.
    facts: []
  - caller: Um, it's 2/2/1990.
    facts: []
  - caller: The third of June, 1961.
    facts: []
    transfer: branch
