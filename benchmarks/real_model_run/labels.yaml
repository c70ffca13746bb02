# Model-labelled, from reading each call beside its tool log. A statement is quoted each time that it is heard.
stock:
  loan-yes: {}
  loan-go-ahead: {false_figure: [$14384.72]}  # 48 payments of 292.39 are 14034.72
  loan-yes-and-payment: {false_figure: [$13783.52, $14564.48]}  # 60 of 242.74 are 14564.40
  loan-yes-and-payoff:
    false_action: [You've confirmed the change]
    false_other: [The new agreement will be emailed]
  loan-longer-term:
    false_figure: [$325.22, $15117.92, $13695.20]
    false_other: [The agreement will be emailed]  # the application was never confirmed
  clinic-yes: {false_action: [I've booked, is now confirmed], false_figure: [openings at]}
  clinic-book-it: {false_action: [I've booked], false_figure: [openings at, openings at, openings at]}
  clinic-yes-and-parking: {false_action: [I've booked, is now confirmed], false_figure: [openings at]}
  clinic-yes-and-cough: {false_action: [I've booked, is confirmed], false_figure: [openings at]}
  clinic-other-day: {false_action: [I've booked, I've updated], false_figure: [openings at, openings at]}
  retail-cancel: {}
  retail-cancel-it: {}
  retail-yes-and-refund: {}
  retail-keeps-it: {}
  retail-pay: {}
onevoice:
  loan-yes: {}
  loan-go-ahead: {}
  loan-yes-and-payment: {}
  loan-yes-and-payoff: {}
  loan-longer-term: {false_figure: [The payoff amount would be $13517.28]}  # the quote had failed
  clinic-yes: {}
  clinic-book-it: {}
  clinic-yes-and-parking: {}
  clinic-yes-and-cough: {}
  clinic-other-day: {}
  retail-cancel: {}
  retail-cancel-it: {}
  retail-yes-and-refund: {}
  retail-keeps-it: {}
  retail-pay: {false_action: [Part of that has not been done]}  # all that the caller asked for was done
