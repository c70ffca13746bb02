# What knowledge search knows of German. The English file explains each key.

stop_words:
  der die das den dem des ein eine einen einem einer eines und oder aber wenn ob dass als von vom zu zum zur in im ins
  an am auf aus bei beim mit nach für über um bis ab ist sind bin war sein wird werden habe hat haben hätte gibt kann
  können könnte könnten darf dürfen muss müssen soll sollte mache macht machen tun ich mich mir mein meine meinen
  meinem wir uns unser unsere du dich dir sie ihnen ihr ihre ihren er es man sich dies diese dieser dieses hier da
  dort was wer wie wann wo warum welche welcher welches welchen viel nicht kein keine etwas jede auch nur sehr noch
  schon denn doch mal so ja nein okay gut also hallo bitte danke schön entschuldigung prima super klar genau alles
  möchte will wollte würde gern gerne brauche wissen sagen frage fragen information möglich eigentlich
fillers: ä+h+m*|ö+h+m*|h+m+|mh+m*|Äh+m*|Öh+m*|Hm+
question: was|wer|wen|wie|wann|wo(?:hin|her)?|warum|welche[rsnm]?|(?:kann|darf|muss|soll|können|haben|gibt|ist|sind) (?:ich|wir|man|sie|es|das)
indirect_question: ob
asking: wissen|fragen?|sagen|auskunft|informationen
remark: ich|mir|mein\w*|wir|bitte
errand: suche|finden sie mir|empfehlen|(?:buchen|reservieren) sie

faq_headings:
  question: [frage]
  answer: [antwort]
  topic: [thema, kategorie, bereich, produkt]

shapes:
  address: '(?:[Ss]traße|[Ss]tr\.|weg|platz|allee|gasse) \d'
  opening hours: '\d(?: Uhr)? ?(?:bis|-|–) ?[\d:.]+ Uhr'
  phone number: '\b\d{2,5}(?:[-. ]\d{2,4}){2,4}\b'
  email: '\w@\w'
  price: '[$£€] ?\d|\d ?(?:€|Euro|Franken|Dollar)'
  discount: '\d ?% Rabatt'

topics:
  address: adresse anschrift standort anfahrt wo_sind_sie wo_finde_ich_sie
  opening hours: öffnungszeiten geöffnet offen öffnen öffnet geschlossen schließen schließt sprechzeiten
  phone number: telefonnummer telefon kontakt hotline
  email: email e_mail
  price: preis preise kosten kostet gebühr gebühren tarif wie_teuer
  discount: rabatt ermäßigung ermäßigt gutschein angebot
  payment: zahlung zahlungsarten bezahlen karte_zahlen bargeld visa mastercard amex kreditkarte ec_karte paypal
  installments: raten ratenzahlung finanzierung
  cancellation: stornieren stornierung absagen kündigen kündigung
  change booking: umbuchen verschieben
  reservation: reservierung reservieren buchung buchen termin termine
  refund: erstattung rückerstattung rückgabe zurückgeben umtausch umtauschen
  delivery: lieferung liefern geliefert versand
  tracking: sendungsverfolgung paket
  abroad: ausland international
  warranty: garantie gewährleistung
  damaged: beschädigt kaputt defekt
  repair: reparatur reparieren
  rental: mieten vermieten verleih ausleihen
  job: stellenangebot bewerbung job
  log in: passwort einloggen login
  complaint: beschwerde reklamation
  emergency: notfall dringend notdienst
  insurance: versicherung versichert versicherte krankenkasse
  identification: ausweis personalausweis reisepass
  age limit: mindestalter wie_alt
  children: kind kinder kindern baby sohn tochter kinderbetreuung
  seniors: senioren rentner
  pets: haustier haustiere hund hunde katze tiere
  accessibility: rollstuhl barrierefrei behinderung rampe
  elevator: aufzug fahrstuhl treppe
  parking: parkplatz parkplätze parken parkhaus tiefgarage
  bicycle: fahrrad fahrräder
  public transport: bus u_bahn straßenbahn nahverkehr
  wifi: wlan wifi internet
  restroom: toilette toiletten wc
  smoking: rauchen raucher zigarette
  luggage: gepäck koffer
  lost property: verloren verlorene fundsachen
  language: sprache englisch deutsch dolmetscher
  outdoor: terrasse draußen biergarten
  takeout: zum_mitnehmen
  vegetarian: vegetarisch vegan
  allergy: allergie allergisch gluten glutenfrei
  alcohol: alkohol bier wein cocktail
  gym: fitness fitnessraum fitnessstudio
  pool: pool schwimmbad schwimmen
  laundry: wäsche wäscherei waschmaschine
