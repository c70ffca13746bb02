# See the English file for what each key is for.
scales: {100: [hundert], 1000: [tausend], 1000000: [Million, Millionen, Mio], 1000000000: [Milliarde, Milliarden]}
number_spellings: {eine: eins, einen: eins, einem: eins, einer: eins, zwoelf: zwölf, fuenf: fünf}
accented_numbers: [fünf, zwölf]
articles: [ein, eine, einen, einem, einer]
and: [und]
point: [Komma]
minus: [minus]
fractions: {0.5: [eine halbe, ein halbes, halbe], 1.5: [anderthalb, eineinhalb], 2.5: [zweieinhalb]}
added_fractions: {0.5: [einhalb]}
repeats: {2: [doppel, zweimal], 3: [dreimal]}
hesitations: [äh, ähm]
between_digits: [äh, ähm, Strich, Bindestrich, Schrägstrich, Punkt, dann, und, die]

percent: [Prozent]
currencies:
  dollar: [Dollar, Dollars]
  peso: [Peso, Pesos]
  EUR: [Euros]
  GBP: [Pfund]
  JPY: [Yen]
  CHF: [Franken]
cents: [Cent, Cents, Rappen]
units: {year: [Jahren], month: [Monaten], day: [Tagen]}
counted: [Personen, Nacht, Nächte, Karten, Tickets]

unspoken: [der, die, das, den, dem, am, um, im, in, und, für]
same_words: {dr: [Doktor], prof: [Professor], str: [Straße], nr: [Nummer], mg: [Milligramm], kg: [Kilogramm]}

months: {1: [Jänner], 3: [Maerz, Mrz], 6: [Juno], 7: [Julei], 9: [Sep]}
weekdays: {5: [Sonnabend]}
relative_days: {-2: [vorgestern], -1: [gestern], 0: [heute], 1: [morgen], 2: [übermorgen]}
before_day: [am, der, den]
before_year: [im Jahr, im Jahre, des Jahres]

at: [um, gegen]
oclock: [Uhr]
minutes: [Minute, Minuten]
named_hours: {12: [Mittag], 0: [Mitternacht]}
halves:
  am: [morgens, vormittags, früh, am Morgen, am Vormittag, Vormittag, guten Morgen]
  pm: [mittags, nachmittags, abends, am Nachmittag, Nachmittag, am Abend, Abend]
  night: [nachts, in der Nacht]
  none: [am]  # a preposition here, and not the English "am"
before_hour: {-30: [halb], 15: [Viertel nach], -15: [Viertel vor, dreiviertel], -45: [viertel]}
minutes_to_hour: {1: [nach], -1: [vor]}

letters:
  {b: [be], c: [ce, ze], d: [de], f: [ef], g: [ge], h: [ha], j: [jot], k: [ka], l: [el], m: [em], n: [en], p: [pe],
   q: [ku], r: [er], s: [es], t: [te], v: [vau, fau], w: [we], x: [ix], y: [Ypsilon], z: [zett], ss: [Eszett, scharfes s]}
alphabet:
  [Anton, Berta, Cäsar, Dora, Emil, Friedrich, Gustav, Heinrich, Ida, Julius, Kaufmann, Konrad, Ludwig, Martha,
   Nordpol, Otto, Paula, Quelle, Richard, Samuel, Siegfried, Theodor, Ulrich, Viktor, Wilhelm, Xanthippe, Xaver,
   Zacharias, Zeppelin, Aachen, Berlin, Chemnitz, Düsseldorf, Essen, Frankfurt, Goslar, Hamburg, Ingelheim, Jena,
   Köln, Leipzig, München, Nürnberg, Offenbach, Potsdam, Quickborn, Rostock, Salzwedel, Tübingen, Unna, Völklingen,
   Wuppertal, Xanten, Zwickau]
example_links: {sure: [wie, wie in], loose: [für]}
spelling_link: wie
letter_case: [groß, großes, klein, kleines]
signs:
  {"@": [at, ät, Klammeraffe], ".": [Punkt], "-": [Bindestrich, Strich, minus], _: [Unterstrich], "+": [plus],
   /: [Schrägstrich]}
common: [er, es, am, an, auf, von, vom, für, über]
talk:
  [das, der, die, es, ist, lautet, mein, meine, ich, heiße, bin, ja, also, äh, ähm, und, dann, Name, Vorname, Nachname,
   Code, Nummer, Bestellnummer, Adresse, E-Mail, Email, buchstabiere, buchstabiert, geschrieben, bitte, danke, alles,
   klein, zusammen, Leerzeichen, Umlaut, am, geboren, Geburtsdatum, hallo, hier]
not_figures: [einen Moment, ein Moment, einen Augenblick, eine Sekunde, eine Minute, letzten vier, letzten drei]
alternatives: [oder]
digit_words: [Ziffer, Ziffern, Stellen, Zahlen]
not_foreign_figures: [um, cent, mars]

yes_no: {yes: [ja], no: [nein]}
true_false: {yes: [wahr, richtig], no: [falsch]}
half: [halb, einhalb, Hälfte]
denials: [nicht, kein, keine, weder, noch, nie]
maybe: [vielleicht]
or_so: [oder so]
