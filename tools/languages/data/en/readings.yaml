# What a read-back may be reworded with. A word that is neither here nor in the template spoils the reading,
# so list nothing that could negate it, put it in the past, or change what is done or how often.

# Start a read-back, whatever was said before.
openers:
  [to confirm, just to confirm, so to confirm, to recap, to summarize, to be sure, just to be sure, just to check,
   just checking, just confirming, confirming, to double-check, let me confirm, let me check, let me double-check,
   let me read that back, let me read it back, let me repeat that, let me make sure, to make sure, to verify,
   to clarify, just to clarify, to review, to sum up, to be clear, just to be clear, if i understand correctly,
   if i understood correctly, before i do that, before i proceed, before we proceed, before i go ahead]
# May be added or left out.
fillers:
  [a, an, the, your, you, i, we, me, us, it, that, this, these, which, here, s, is, are, am, m, re, be, being, ll, will,
   d, would, shall, should, can, could, may, do, does, like, want, wish, going, gonna, about to, let, please, just,
   so, then, now, and, of, on, at, in, for, to, with, over, as, using, use, well, great, perfect, thanks, thank you,
   got it, sure, no problem, of course, certainly, absolutely, understood, very well, sorry, again, once more,
   one more time, apply, applying, application, request, requesting, asking, looking, make, making, submit,
   submitting, take out, taking out, process, put, down, get, borrow, borrowing, amount, total, sum, term, period,
   number, details, following, everything, ending, ends, name, spelled, set up, up for, back to you,
   i have, i've got, upcoming, existing, spread, repaid, repayable, scheduled for, scheduled on]
# Make a question into one that asks for consent.
checks:
  [correct, right, all right, alright, all correct, ok, okay, yes, yeah, good, all good, fine, accurate, confirm,
   agree, agreed, proceed, continue, go ahead, sound, sounds, look right, looks right, look good, work, works,
   do that, do it, do so, what you want, what you'd like, have i got that, have i got it, have i got this,
   did i get that, did i get it, i have that, i have this, i have it, i've got that, i've got this, i've got it,
   are you okay with, are you ok with, are you all right with, are you good with, are you fine with, happy with,
   are you sure, ready to proceed, ready to go ahead, is that it, good to go, suit you, move forward]
# Ask for consent even with no question mark.
requests:
  [is that correct, is that right, is this correct, please confirm, say yes, yes or no, say yes or no, let me know if]
# Fillers that make a question one about a single detail: "Is the name correct?"
labels: [name, number, amount, total, sum, term, period]
from: [from, out of]
to: [to, into, onto, for, toward, towards]
by: [by]
# Things that are acted on. The words of one line are the same thing.
nouns:
  account: [account]
  appointment: [appointment, booking, reservation, slot]
  card: [card]
  loan: [loan]
  order: [order]
# The words of one line are the same action. A template that names no action may be read with `book`.
actions:
  book: [book, m booking, re booking, am booking, be booking, reserve, reserving, schedule, scheduling]
  cancel: [cancel, cancelling, canceling, cancellation, call off]
  change: [change, changing, update, updating, switch, switching, modify, modifying, reschedule, rescheduling]
  exchange: [exchange, exchanging, swap, swapping, replace, replacing]
  pay: [pay, paying, payment, charge, charging]
  refund: [refund, refunding, reimburse, pay you, paying you, pay back]
  return: [return, returning, send back]
  send: [send, sending, transfer, transferring, move, moving]
  delete: [delete, deleting, remove, removing]
  block: [block, blocking, freeze, freezing, lock, locking]
# The same actions, already done. `any` says so when it stands alone.
done:
  any: [done, all done, all set]
  book: [booked, reserved, scheduled]
  cancel: [cancelled, canceled]
  change: [changed, updated, switched, modified, rescheduled]
  exchange: [exchanged, swapped, replaced]
  pay: [paid, charged]
  refund: [refunded]
  return: [returned]
  send: [sent, transferred, moved]
  delete: [deleted, removed]
  block: [blocked, frozen, locked]
future: [will be, ll be, would be, to be]  # before one of those
past_ending: (ed|en)$  # a pattern, for the template's other verbs
negations: [not, t, no, never, nothing, cannot, without]
retry:
  [try, retry, attempt,
   do it again, do that again, do so again]
more_than: [over]  # fillers that change an amount that follows them
amounting_to: []  # those of them that do not when they follow a capitalised noun
persons: [you, me, us]  # fillers that "and" makes into one more party
other_questions:  # made of harmless words, but about something else
  [are you okay, are you ok, are you all right, are you alright, are you good, are you fine, are you well,
   do you work, does it continue]
refusals: [can't, cannot, can not, won't, will not, unable, not able, not possible, isn't possible, impossible, not allowed]
excuses: [hear, catch, understand, find, see, tell, until, unless, without, before]  # that make one no refusal
