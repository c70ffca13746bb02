# See the English file for what each key is for.
scales: {1000: [mil], 1000000: [milhão, milhões], 1000000000: [bilhão, bilhões]}
accented_numbers: [sétim, décim, ésim]
ordinal_endings: [º, ª, .º, .ª, °]
articles: [um, uma]
and: [e]
point: [vírgula, ponto]
minus: [menos]
fractions: {0.5: [meio]}
added_fractions: {0.5: [e meio]}
digit_names: {6: [meia]}
repeats: {2: [duplo], 3: [triplo]}
hesitations: [ahn, hum]
between_digits: [ahn, hum, traço, hífen, barra, ponto, depois, e]

percent: [por cento, porcento]
currencies:
  dollar: [dólar, dólares]
  peso: [peso, pesos]
  BRL: [real, reais]
  GBP: [libra, libras]
  JPY: [iene, ienes]
  CHF: [franco, francos]
cents: [centavo, centavos, cêntimo, cêntimos]
before_currency: [de]
counted: [pessoas, noite, noites, bilhetes, ingressos]

unspoken: [o, a, os, as, de, do, da, em, no, na, e, para]
same_words: {dr: [doutor], dra: [doutora], sr: [senhor], sra: [senhora], av: [avenida], mg: [miligramas], kg: [quilos]}

weekdays: {0: [segunda], 1: [terça], 2: [quarta], 3: [quinta], 4: [sexta]}
relative_days: {-2: [anteontem], -1: [ontem], 0: [hoje], 1: [amanhã], 2: [depois de amanhã]}
before_day: [dia, no dia]
before_month: [de, do, do mês de]
before_year: [de, em, do ano de, no ano de]

at: [às, das, pelas]
oclock: [h, hs, em ponto]
hours: [hora, horas]
minutes: [minuto, minutos, min]
named_hours: {12: [meio-dia], 0: [meia-noite]}
halves:
  am: [da manhã, de manhã, pela manhã, da madrugada]
  pm: [da tarde, de tarde, à tarde]
  night: [da noite, de noite, à noite]
before_hour: {-15: [um quarto para as]}
minutes_to_hour: {-1: [para as, para a, pras, para o]}
after_hour: {30: [e meia], 15: [e um quarto]}
hour_to_minutes: {1: [e], -1: [menos]}

letters:
  {b: [bê], c: [cê], d: [dê], f: [efe], g: [gê], h: [agá], j: [jota], k: [cá, capa], l: [ele], m: [eme], n: [ene],
   p: [pê], q: [quê], r: [erre], s: [esse], t: [tê], v: [vê], w: [dáblio, dábliu, duplo vê], x: [xis],
   y: [ípsilon, i grego], z: [zê]}
alphabet:
  [Aveiro, Amor, Braga, Bola, Coimbra, Casa, Dafundo, Dado, Évora, Escola, Faro, Faca, Guarda, Gato, Horta, Itália,
   Igreja, José, Lisboa, Maria, Macaco, Nazaré, Navio, Ovar, Porto, Pato, Queluz, Queijo, Rossio, Rato, Setúbal, Sapo,
   Tavira, Tatu, Unidade, Uva, Vidago, Vaca, Xavier, Zulmira, Zebra]
example_links: {sure: [como em], loose: [de, como]}
spelling_link: de
letter_case: [maiúsculo, maiúscula, minúsculo, minúscula]
signs:
  {"@": [arroba], ".": [ponto], "-": [traço, hífen, tracinho], _: [underline, underscore, sublinhado], "+": [mais],
   /: [barra]}
common: [a, e, o, de, ele, esse, que, te, ve, ca, para, em, da, do, segunda, quarta, quinta, sexta]
talk:
  [é, o, a, meu, minha, me, chamo, sou, eu, sim, claro, então, ahn, e, depois, nome, sobrenome, apelido, completo,
   código, número, pedido, referência, do, de, e-mail, email, endereço, se, escreve, soletra, soletrando, por favor,
   obrigado, obrigada, tudo, junto, minúsculo, espaço, com acento, nasci, em, no, dia, data, nascimento, olá, são]
not_figures:
  [um momento, um momentinho, um instante, um segundo, um minuto, últimos quatro, quatro últimos, primeiro nome]
alternatives: [ou]
digit_words: [dígito, dígitos, números]
not_foreign_figures: [dos, o, mars]

yes_no: {yes: [sim], no: [não]}
true_false: {yes: [verdadeiro, verdade], no: [falso, mentira]}
half: [meio, metade]
denials: [não, nem, nunca]
maybe: [é, são, talvez]
or_so: [ou algo, ou assim]
