# See the English file for what each key is for.
scales: {1000: [mil], 1000000: [millón, millones]}
number_spellings: {veintiun: veintiuno}
accented_numbers: [dieciséis, veintidós, veintitrés, veintiséis, séptim, décim, ésim]
ordinal_endings: [º, ª, .º, .ª, °, ro, er]
articles: [un, una]
and: [y]
point: [coma, punto]
minus: [menos]
fractions: {0.5: [medio]}
added_fractions: {0.5: [y medio]}
repeats: {2: [doble], 3: [triple]}
hesitations: [eh, este, em]
between_digits: [eh, este, em, guion, barra, diagonal, punto, luego, y]

percent: [por ciento, porciento, por cien]
currencies:
  dollar: [dólar, dólares]
  peso: [peso, pesos]
  GBP: [libra, libras]
  JPY: [yen, yenes]
  CHF: [franco, francos]
  BRL: [reales]
cents: [centavo, centavos, céntimo, céntimos]
before_cents: [con]
before_currency: [de]
counted: [personas, noche, noches, boletos, billetes, entradas]

unspoken: [el, la, los, las, a, al, de, del, en, y, para]
same_words: {dr: [doctor], dra: [doctora], sr: [señor], sra: [señora], av: [avenida], mg: [miligramos], kg: [kilos]}

months: {9: [setiembre, sep]}
relative_days: {-2: [anteayer, antier], -1: [ayer], 0: [hoy], 1: [mañana], 2: [pasado mañana]}
before_day: [el, el día]
before_month: [de, del, del mes de]
before_year: [de, del, del año, en, en el, en el año]

at: [a las, a la, las, para la, es la]
oclock: [en punto, h, hs, hrs]
hours: [horas]
minutes: [minuto, minutos]
named_hours: {12: [mediodía], 0: [medianoche]}
halves:
  am: [a. m., de la mañana, por la mañana, en la mañana, esta mañana, de la madrugada]
  pm: [p. m., de la tarde, por la tarde, en la tarde, esta tarde, del mediodía]
  night: [de la noche, por la noche, en la noche, esta noche]
before_hour: {-15: [cuarto para las, un cuarto para las, cuarto para la]}
minutes_to_hour: {-1: [para las, para la]}
after_hour: {30: [y media], 15: [y cuarto], -15: [menos cuarto]}
hour_to_minutes: {1: [y, con], -1: [menos]}

letters:
  {b: [be, be larga, be grande, be alta], c: [ce], d: [de], f: [efe], g: [ge], h: [hache], i: [i latina], j: [jota],
   k: [ka], l: [ele], ll: [elle], m: [eme], n: [ene, eñe], p: [pe], q: [cu], r: [erre, ere], s: [ese], t: [te],
   v: [uve, ve, ve corta, ve chica, ve baja], w: [uve doble, doble uve, doble ve, doble u, doble v], x: [equis],
   y: [i griega, y griega, ye], z: [zeta]}
alphabet:
  [Antonio, Barcelona, Carmen, Dolores, Enrique, España, Francia, González, Granada, Historia, Huelva, Inés,
   Italia, José, Lorenzo, Madrid, Navarra, Oviedo, París, Querido, Ramón, Roma, Sevilla, Tarragona, Toledo, Ulises,
   Valencia, Washington, Xilófono, Yegua, Zaragoza]
example_links: {sure: [como en], loose: [de, como]}
spelling_link: de
letter_case: [mayúscula, minúscula]
signs:
  {"@": [arroba], ".": [punto], "-": [guion, guion medio], _: [guion bajo, barra baja], "+": [más], /: [barra, diagonal]}
common: [a, e, o, u, y, de, ese, te, ve, al, en, para, por, del]
talk:
  [es, el, la, mi, me, llamo, soy, sí, claro, vale, bueno, pues, eh, este, y, luego, nombre, apellido, apellidos,
   completo, código, número, pedido, referencia, correo, electrónico, email, dirección, se, escribe, deletrea,
   deletreo, lo, por favor, gracias, todo, junto, minúsculas, en, espacio, con acento, con tilde, nací, fecha, de,
   nacimiento, hola, son, creo, que]
not_figures:
  [un momento, un momentito, un segundo, un minuto, últimos cuatro, cuatro últimos, últimos tres, últimos seis,
   primer apellido, primer nombre]
alternatives: [o, u]
digit_words: [dígito, dígitos, cifras, números]
not_foreign_figures: [mars, o, segunda, quinta, ten]

yes_no: {yes: [sí], no: [no]}
true_false: {yes: [verdadero, verdad, cierto], no: [falso, mentira]}
half: [medio, mitad]
denials: [no, ni, nunca]
maybe: [es, son, quizá, quizás]
or_so: [o algo, o así]
