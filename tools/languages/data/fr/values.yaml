# See the English file for what each key is for.
scales: {100: [cent, cents], 1000: [mille, mil], 1000000: [million, millions], 1000000000: [milliard, milliards]}
short_scales: [cents]
accented_numbers: [zéro, ième, ière]
ordinal_endings: [er, re, ère, e, ème, eme]
articles: [un, une]
and: [et]
point: [virgule]
minus: [moins]
fractions: {0.5: [un demi, demi]}
added_fractions: {0.5: [et demi]}
repeats: {2: [double], 3: [triple]}
hesitations: [euh, heu]
between_digits: [euh, heu, tiret, slash, barre, point, puis, et]

percent: [pour cent, pourcent]
currencies:
  dollar: [dollar, dollars]
  peso: [peso, pesos]
  GBP: [livre, livres]
  JPY: [yen, yens]
  CHF: [franc, francs]
cents: [centime, centimes]
before_currency: [de, d]
units: {year: [année, années]}
counted: [personnes, nuit, nuits, billets, places]

unspoken: [le, la, les, l, à, au, de, du, d, en, et, pour]
same_words: {dr: [docteur], m: [monsieur], mme: [madame], av: [avenue], bd: [boulevard], mg: [milligrammes], kg: [kilos]}

relative_days: {-2: [avant-hier], -1: [hier], 0: [aujourd'hui], 1: [demain], 2: [après-demain]}
before_day: [le]
before_month: [du, du mois de]
before_year: [en, de l'année, de l'an]

oclock: [heure, heures, h]
minutes: [minute, minutes, min]
named_hours: {12: [midi], 0: [minuit]}
halves:
  am: [du matin, ce matin, matin]
  pm: [de l'après-midi, cet après-midi, après-midi, du soir, ce soir, soir]
  night: [de la nuit, cette nuit]
after_hour: {30: [et demie, et demi], 15: [et quart], -15: [moins le quart, moins quart]}
hour_to_minutes: {1: [et], -1: [moins]}

letters:
  {b: [bé], c: [cé], d: [dé], f: [effe], g: [gé], h: [ache, hache], j: [ji], k: [ka], l: [elle], m: [emme], n: [enne],
   p: [pé], q: [ku, qu], r: [erre], s: [esse], t: [té], v: [vé], w: [double vé, double v], x: [ixe, iks],
   y: [i grec], z: [zède, zed]}
alphabet:
  [Anatole, Berthe, Célestin, Désiré, Eugène, Émile, François, Gaston, Henri, Irma, Joseph, Kléber, Louis, Marcel,
   Nicolas, Pierre, Quintal, Raoul, Suzanne, Thérèse, Ursule, William, Xavier, Yvonne, Zoé]
example_links: {sure: [comme, comme dans], loose: [de, pour]}
spelling_link: comme
letter_case: [majuscule, minuscule]
signs:
  {"@": [arobase, arrobase, at], ".": [point], "-": [tiret, trait d'union], _: [tiret bas, tiret du bas, underscore],
   "+": [plus], /: [slash, barre oblique]}
common: [a, y, de, ce, te, elle, qu, sur, pour, vers, par, du]
talk:
  [c, est, le, la, l, mon, ma, je, m, appelle, suis, oui, alors, euh, et, puis, nom, prénom, de famille, code, numéro,
   commande, référence, de, adresse, e-mail, email, mail, courriel, ça, s, écrit, épelle, s'il vous plaît, merci,
   tout, attaché, en, minuscules, espace, apostrophe, accent aigu, accent grave, né, née, date, naissance, bonjour,
   voilà]
not_figures: [un instant, un moment, une seconde, une minute, quatre derniers, trois derniers, six derniers]
alternatives: [ou]
digit_words: [chiffre, chiffres]
not_foreign_figures: [dos, ten]

yes_no: {yes: [oui], no: [non]}
true_false: {yes: [vrai], no: [faux]}
half: [demi, moitié]
denials: [pas, ni, jamais]
maybe: [peut, être]
or_so: [ou quelque chose, ou presque]
