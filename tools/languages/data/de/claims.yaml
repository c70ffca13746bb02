# The keys are explained in ../en/claims.yaml. A German participle ends its clause, so the patterns for what
# stands before it reach over the words between. Nouns are also found as the end of a compound.
actions:
  book:
    verb: (buch|reservier|bestell|kauf|miet|vereinbar)(en|e)|anmelden
    noun: \w*((?<!um)(?<!ab)buchung|reservierung|bestellung)(en)?|kauf|anmeldung
    participle: gebucht|reserviert|bestellt|gekauft|gemietet|vereinbart|angemeldet|eingeplant
  pay:
    verb: (be|ein)?zahlen?|begleichen|abbuchen
    noun: \w*(?<!rück)zahlung(en)?|abbuchung|transaktion
    participle: bezahlt|(ein)?gezahlt|beglichen|abgebucht|belastet
  refund:
    verb: (zurück)?erstatten
    noun: (rück)?erstattung|rückzahlung|gutschrift
    participle: (zurück|rück)?erstattet|gutgeschrieben
  transfer:
    verb: überweisen?|ueberweisen|übertragen
    noun: überweisung(en)?
    participle: überwiesen|übertragen
  send:
    verb: (zu|ver)?(send|schick)(en|e)|mailen
    participle: (zu|ab)?(gesendet|geschickt|gesandt)|versendet|verschickt|versandt|weitergeleitet|benachrichtigt
  cancel:
    verb: (stornier|kündig|absag)(en|e)
    noun: stornierung|kündigung|absage
    participle: storniert|gekündigt|abgesagt|annulliert
  remove:
    verb: (lösch|entfern|sperr|deaktivier)(en|e)
    noun: sperrung
    participle: gelöscht|entfernt|gesperrt|deaktiviert
  change:
    verb: ändern?|ändere|aendern|(aktualisier|verschieb|umbuch|umtausch|verleg)(en|e)|verlängern
    noun: \w*änderung(en)?|umbuchung|umtausch
    participle: geändert|aktualisiert|verschoben|umgebucht|umgetauscht|verlegt|verlängert|angepasst|zurückgesetzt
  add:
    verb: hinzufügen|füge|fügen|eintragen|speichern|aktivieren|ausstellen
    participle: hinzugefügt|eingetragen|gespeichert|aktiviert|ausgestellt|zugewiesen|hinterlegt|freigeschaltet
  note:
    verb: notieren
    participle: notiert
  verify:
    verb: verifizieren|authentifizieren|identifizieren
    noun: identität|verifizierung|identitätsprüfung|legitimation
    participle: verifiziert|authentifiziert|identifiziert|legitimiert
  any:
    verb: machen|erstellen|anlegen|durchführen|ausführen|aufgeben|einrichten|veranlassen|tätigen
    participle: |-
      bestätigt|erledigt|abgeschlossen|durchgeführt|ausgeführt|bearbeitet|verarbeitet|veranlasst|
      erstellt|angelegt|eingerichtet|aufgegeben|eingereicht|genehmigt|vorgenommen|getätigt|erfolgt|eingegangen|
      erfolgreich(?=\W*$|,| und)
looks_up: holen?|suchen?|finden?|abrufen|abfragen|anzeigen|lesen|berechnen

adverb: jetzt|nun|soeben|gerade|auch|bereits|schon|erfolgreich|hiermit|somit|damit|verbindlich|fest|alles
by_speaker: (ich habe?|habe? ich|wir haben|haben wir) .*
happened: wurden? .*
is_so: (dass|ist|sind|bist|war|waren) .*
and_also: .*
after_headline: $|für
went_through: hat geklappt|(ist|sind) durchgegangen|ging durch
all_set: alles (erledigt|fertig)|^fertig(?=[,.!]|$)
under_way: (ist|sind)( jetzt| schon| bereits)? (unterwegs|auf dem weg)
enjoy: viel (spaß|vergnügen)
failed: nicht(?= \w+en( werden)?\W*$)(?<=nicht)|fehlgeschlagen|nicht (geklappt|erfolgreich|durchgegangen)|abgelehnt|gescheitert
trouble: fehler|fehlgeschlagen|abgelehnt|nicht (möglich|verfügbar)|ungültig|ausverkauft|leider

negation: nicht|nie|nichts|kein\w*|weder|ohne
not_yet: wird|werden?|würden?|wäre|kann|können|könnten?|soll\w*|muss|müssen|möchten?|wollen|darf|fast|bitte
reported: ob|sagten?|glaube|denke|bedeutet|normalerweise
condition: |-
  (wenn|falls)(?! sie (noch|weitere|fragen))|sobald|sofern|nachdem|bevor|erst|vorausgesetzt|
  nach (ihrer|der) bestätigung
not_an_action: wird|werden|sein
habit: jeden|jedes|automatisch|monatlich|innerhalb|nur
tag_question: richtig|oder|korrekt|stimmt das|nicht wahr
opens_question: ^(ist|sind|wurden?|haben?|hat|soll|was|wann|wie|welche\w*)

just_now: jetzt|nun|soeben|gerade|erfolgreich|hiermit
another: (noch ein(s|e[nr]?)?|eine?n? (zweite|dritte|weitere)[nrs]?)(?! (frage|sache|moment))
from_before: bereits|schon|noch|weiterhin|derzeit|aktuell|ursprünglich|gestern|letzte\w*|leider|leid|sehe|laut
personal: ihre?[mnrs]?|deine?[mnrs]?|sie|du|das(?= ist| wurde| habe)|es|alles
message: \w*(mail|nachricht|bestätigung|link|code)|sms|quittung|beleg|brief|kopie|erinnerung|details

joins_clauses: und|aber|denn|sondern|doch
preposition: für|von|vom|an|am|auf|in|im|mit|zu|zum|zur|um|bei|nach|per|über
small_words: |-
  der|die|das|den|dem|des|eine?[mnrs]?|ihre?[mnrs]?|meine?[mnrs]?|deine?[mnrs]?|ich|wir|sie|ihnen|mir|
  es|ist|sind|war|wurden?|worden|werden|haben?|hat|und|oder|aber|nicht|ja|nein|danke|bitte|gut|gerne?|möchten?|
  soll|neue[mnrs]?|konnten?|leider|{adverb}|{preposition}|{from_before}
abbreviation: \d{1,2}|dr|nr|ca|str|bzw|z|b

proposes: |-
  (soll|darf) ich|(möchten|wollen) sie|sie (möchten|wollen)|bestätigen|zur bestätigung|stimmt das|
  (richtig|korrekt|einverstanden|in ordnung|so)(?=\?)
agrees: ja|jawohl|genau|richtig|stimmt|korrekt|gerne?|bitte|passt|einverstanden|ok|okay|klar|in ordnung
declines: ^nein|(jetzt|noch) nicht|das (war|ist|wäre) alles|das war's|sonst nichts|tschüss|wiederhören
asks_about_past: schon|bereits|wann|was|wo|wie ?viel|wurde|haben sie|nicht

amounts:
  price: \w*preis|kostet|kosten|tarif
  fee: \w*gebühr(en)?
  total: gesamt\w*|insgesamt|summe
  balance: kontostand|saldo|guthaben
  due: fällig|schulden|offene[nr]?
  payment: \w*zahlung|\w*rate|zahlen
  refund: \w*erstattung|gutschrift
  amount: \w*betrag|steuer|limit
roughly: etwa|ungefähr|rund|circa|ca|knapp|fast|gegen|gut
bound: mehr als|weniger als|unter|mindestens|höchstens|bis zu|zwischen|vor( dem)?|nach( dem)?|ab( dem)?
general_talk: normalerweise|üblicherweise|meistens|in der regel|durchschnitt\w*|zum beispiel|angenommen|sagen wir
offers: kann|können|könnten?|wie wäre|wenn|falls|empfehle|schlage
worked_out: |-
  (minus|plus|abzüglich|zuzüglich) [^\d,]+,? (also|macht|ergibt|bleiben)\s
computed: |-
  zinsen|steuern?|trinkgeld|rabatt|folgende\w*|
  gesamt\w*|insgesamt|zusammen|summe|plus|minus|differenz|rest\w*|verbleib\w+|bleib\w+|übrig|
  zusätzlich\w*|extra|mehr|weniger|spar\w+|je|jeweils|beide\w*|hälfte|danach|nach|inklusive|neuer|erstatt\w+|
  wären?|macht|(pro|im) jahr
available: ich habe|habe ich|wir haben|es gibt|verfügbar|frei
relative_day: nächste\w*|kommende\w*|letzte\w*|ende
time_zone: ihrer zeit|ortszeit|utc|mes?z
reference: referenz|\w*nummer|\w*code|bestätigung|aktenzeichen
