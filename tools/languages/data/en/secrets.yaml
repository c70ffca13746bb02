# The words that say what a number or an answer is, so that secrets can be told from the rest of a call. Those of all
# languages are looked for in every text, and in the names of arguments. The longest phrase that fits counts.
topics:
  # Secret for every agent.
  card_number:
    [card number, card numbers, card no, card num, cardnumber, card details, card digits, cc number, cc num, ccn,
     long number, long card number, number on the card, number on your card, number on my card, number on the front,
     number across the front, sixteen digits, sixteen digit, 16 digits, 16 digit, fifteen digits, 15 digits]
  card: [card, cards, visa, mastercard, master card, amex, american express, maestro, cc]  # may be only a mention
  security_code:
    [security code, security number, security digits, cvv, cvc, csc, cvn, cv 2, c v v, c v c, card code, card verification,
     verification code, verification value, on the back, from the back, back of the card, back of your card,
     back of my card, on the reverse, signature strip, three digit code, 3 digit code, three digit number,
     3 digit number, three digits, 3 digits, digits on the front, four digit code, 4 digit code, pin, p i n, passcode,
     pass code, one time code, one time password, otp, access code, authentication code, code we sent, code we texted]
  national_id:
    [social security, social security number, social security card, social, ssn, s s n, itin, tax id, taxpayer id,
     tax identification, taxpayer identification, tax number, tax file number, national id, national identity,
     national identification, national insurance, ni number, nino, social insurance, sin number, identity number,
     identity card, id card, government id, passport, aadhaar, pps number]
  password:
    [password, passphrase, pass phrase, secret word, secret phrase, memorable word, code word, codeword,
     security answer, security question, secret answer]
  # Secret only where an identity check or a `secret` argument takes them.
  birth: [date of birth, birth date, birthdate, birthday, dob, d o b, born, birth]
  name:
    [name, surname, lastname, firstname, fullname, who am i speaking, who is calling, who s calling, pet,
     place of birth, birthplace, town, city, school]
  email: [email, e mail, email address, e mail address]
  postcode: [zip, zip code, zipcode, postcode, post code, postal code]
  phone:
    [phone, telephone, mobile, cell, cellphone, fax, call me, call us, call back, callback, call, ring me, reach me,
     reach you, text me, contact number, my number, your number, best number, i m on, get me on, get me at, extension]
  reference:
    [order, orders, booking, reservation, reference, ref, confirmation, confirmation code, booking code, invoice,
     receipt, ticket, case, claim, tracking, parcel, package, shipment, serial, sku, part, item, product, model, flight,
     application, transaction, prescription, bill, imei, barcode, isbn, promo code, discount code, error code]
  account:
    [account, policy, customer number, customer id, member, membership, routing, sort code, iban, gift card,
     loyalty card, library card, sim card, employee, patient id, student id]
  address: [address, live at, apartment, apt, suite, flat, unit, room, street, po box]
  amount:
    [amount, how much, how many, send, total, balance, price, cost, costs, pay, paid, payment of, last payment, owe, charged,
     refund, income, salary, quantity, transfer, deposit]
  ending: [ending, ends in, ends with, ending in, last four, last 4, last digits]
  schedule: [appointment, delivery, what time, what day, which day, book, due]
  code: [code]
  unrelated: [social media, social worker, social club, business card, business cards, birthday card]
  # What the talk is doing.
  message: [message, voicemail, pass on, pass that on, tell him, tell her, tell them, let them know, callback request]
  again: [again, repeat, once more, one more time, rest, remaining, next four, didn t match, not match, didn t catch]
# Words in the name of an argument that takes figures, or a date, or that say nothing of what it takes.
figure_arguments: [number, no, num, digits, id, four]
date_arguments: [date]
empty_arguments: [new, old, current, first, last, full, given, said, caller, customer, user, value, answer, secret]
# Words after which a name or a password may follow.
introductions: [this is, i am, i m, it s, its, it is, name is, name s, mr, mrs, ms, miss, dr]
# What a recogniser writes for a digit, and words that may stand inside a number.
sound_alikes: {1: [won], 2: [to, too], 3: [tree, free], 4: [for, fore], 6: [sex], 8: [ate], 9: [niner]}
inside_numbers: [letter, space]
is: [is]
