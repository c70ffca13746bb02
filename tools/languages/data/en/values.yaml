# The words with which values are said. Babel gives months, weekdays, currencies and lengths of time, and
# text2num gives numbers. Case and accents do not matter. Every key may be left out.

# Numbers. `scales` also says that this language's figures can be told from its words.
scales: {100: [hundred], 1000: [thousand, grand, k], 1000000: [million], 1000000000: [billion]}
short_scales: [grand, k]  # scales only after a number
number_spellings: {}  # a word that text2num does not know, without accents, and one that it does
accented_numbers: []  # parts of number words, so that they are read without their accents too
ordinal_endings: [st, nd, rd, th]
articles: [a, an]  # may stand for one, or for nothing
and: [and]
point: [point]
bare_point: true  # "point five" is a number
minus: [minus, negative]
fractions: {0.5: [half a]}  # before a scale or "percent"
added_fractions: {0.5: [and a half, and one half], 0.25: [and a quarter], 0.75: [and three quarters]}
digit_names: {0: [oh, o, nought, naught]}  # digits only among other digits
repeats: {2: [double], 3: [triple, treble]}
hesitations: [um, uh, er, erm]
between_digits: [um, uh, er, erm, dash, hyphen, slash, dot, then, and]

# What a number counts.
percent: [percent, per cent]
currencies:
  dollar: [dollar, dollars, buck, bucks]
  peso: [peso, pesos]
  GBP: [pound, pounds, quid, pounds sterling]
  INR: [rupee, rupees]
  JPY: [yen]
  CHF: [franc, francs]
  BRL: [reais]
cents: [cent, cents, pence, penny]
before_cents: []  # a link other than `and`
before_currency: []
units: {year: [yr, yrs], month: [mo, mos], hour: [hr, hrs], minute: [min, mins]}
counted: [people, night, nights, ticket, tickets]

# Small words of a value that need not be said.
unspoken: [the, a, an, at, on, of, in, for, and, to, s]
# A word, and others that are the same word when it is said.
same_words:
  {dr: [doctor, drive], st: [street, saint], ave: [avenue], rd: [road], blvd: [boulevard], ln: [lane],
   apt: [apartment], ste: [suite], mt: [mount], mr: [mister], mrs: [missus], jr: [junior], sr: [senior],
   prof: [professor], n: [north], s: [south], e: [east], w: [west], co: [company], ltd: [limited],
   mg: [milligram, milligrams], kg: [kilogram, kilograms, kilos], ml: [milliliter, milliliters],
   km: [kilometer, kilometers, kilometre, kilometres], gb: [gigabyte, gigabytes]}

# Dates.
months: {9: [sept]}
weekdays: {0: [mon], 1: [tue, tues], 2: [wed], 3: [thu, thur, thurs], 4: [fri], 5: [sat], 6: [sun]}
relative_days:
  -2: [day before yesterday]
  -1: [yesterday]
  0: [today, tonight]
  1: [tomorrow]
  2: [day after tomorrow]
before_day: [the, on the]
before_month: [of, day of, of the]
before_year: [of, in, of the year, in the year, year]

# Times.
at: [at, around]  # makes a bare number an hour
oclock: [o'clock, oclock]  # the same, after the number
hours: []  # may follow an hour, and does not make it one
minutes: [minute, minutes]
named_hours: {12: [noon, midday], 0: [midnight]}
halves:
  am: [a.m., in the morning, this morning, morning]
  pm: [p.m., in the afternoon, this afternoon, afternoon, in the evening, this evening, evening, noon]
  night: [at night, tonight, midnight]
before_hour: {30: [half past], 15: [quarter past, quarter after], -15: [quarter to, quarter till, quarter before]}
minutes_to_hour: {1: [past, after], -1: [to, till, before]}
after_hour: {}
hour_to_minutes: {}

# Spelling.
letters:
  {a: [ay], b: [bee, be], c: [cee, see], d: [dee], e: [ee], f: [ef, eff], g: [gee], h: [aitch, haitch],
   i: [eye], j: [jay], k: [kay], l: [el, ell], m: [em], n: [en], p: [pee], q: [cue, queue], r: [ar, are],
   s: [ess], t: [tee, tea], u: [you], v: [vee], w: [double u, double you, doubleyou], x: [ex], y: [why, wye],
   z: [zee, zed]}
# The English alphabet is understood in every language.
alphabet:
  [alpha, alfa, bravo, charlie, delta, echo, foxtrot, golf, hotel, india, juliet, juliett, kilo, lima, mike,
   november, oscar, papa, quebec, romeo, sierra, tango, uniform, victor, whiskey, whisky, x-ray, xray, yankee,
   zulu]
example_links: {sure: [as in, like in], loose: [for, like, as]}  # a loose one needs the example to fit
spelling_link: as in  # the one that the `spell` filter says
letter_case: [capital, uppercase, lowercase, small]
signs:
  {"@": [at, at sign], ".": [dot, period, point], "-": [dash, hyphen], _: [underscore], "+": [plus], /: [slash]}
# Ordinary words that look like a letter, a day or a month, or that follow an amount.
common:
  [a, i, be, see, eye, are, you, why, tea, ex, el, en, em, jay, kay, queue, may, march, sat, sun, wed, mon, to,
   for, from, on, in, over]
# What callers say around an identity answer.
talk:
  [it, s, is, its, my, the, that, this, yes, yeah, sure, ok, okay, oh, so, well, um, uh, er, and, then, i, m, am,
   name, first, last, full, surname, family, code, number, order, reference, id, email, e-mail, address, spelled,
   spelt, spell, ll, again, please, thanks, thank you, all, one word, lowercase, space, apostrophe, was, born,
   on, birthday, of, birth, date, her, his, called, think, speaking, here, hi, hello, should be]
# Numbers that are only talk in an identity answer.
not_figures:
  [one moment, one sec, one second, one minute, the one, that one, this one, last two, last three, last four,
   last five, last six, first name, one word]
alternatives: [or]
digit_words: [digit, digits]
modal_months: [may]  # too common a word to withhold unless it is in a date
# Ordinary words that are a number or a month in another language.
not_foreign_figures: [once, um, un, elf, seize, cent, cents, mars, null, dos, mil, sept, mai, due, may]

# Quiz answers.
yes_no: {yes: [yes], no: [no]}
true_false: {yes: [true], no: [false]}
half: [half, one half]
denials: [not, t, never, neither, nor]  # before an answer
maybe: [maybe, perhaps]  # may stand between a denial or an alternative and the answer
or_so: [or so, or something]  # offers no other answer
