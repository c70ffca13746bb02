# See the English file for what each key is for.
openers:
  [zur Bestätigung, nur zur Bestätigung, zur Kontrolle, zur Sicherheit, nur zur Sicherheit, ich fasse zusammen,
   ich wiederhole, zusammengefasst, um sicherzugehen,
   zur Klarstellung, wenn ich Sie richtig verstehe, wenn ich Sie richtig verstanden habe, bevor ich fortfahre]
fillers:
  [der, die, das, den, dem, des, ein, eine, einen, einem, einer, Ihr, Ihre, Ihren, Ihrem, Ihrer, Ihres, dein, deine,
   deinen, Sie, Ihnen, du, dir, ich, wir, es, dies, dass, ist, sind, wäre, wären, werde, werden, wird, würde, möchten,
   möchtest, wollen, willst, wünschen, soll, sollen, darf, kann, können, bitte, also, dann, jetzt, nun, so, und, von,
   vom, am, an, um, im, in, für, mit, über, zu, zum, zur, gerne, gern, sehr gut, prima, perfekt, danke, vielen Dank,
   alles klar, verstanden, natürlich, Entschuldigung, noch einmal, nochmal, beantragen, beantrage, Antrag, aufnehmen,
   Betrag, Höhe, Summe, insgesamt, Laufzeit, Nummer, Namen, Endung, Endziffern, Angaben, folgendes, es geht]
checks:
  [richtig, alles richtig, korrekt, alles korrekt, stimmt, passt, ja, ok, okay, gut, in Ordnung, einverstanden, recht,
   bestätigen, fortfahren, weitermachen, so machen, richtig verstanden, habe ich das, ausführen,
   sind Sie sicher, damit einverstanden, so bleiben, so weit]
requests: [ist das richtig, ist das korrekt, bitte bestätigen, sagen Sie ja, ja oder nein]
labels: [Namen, Nummer, Betrag, Summe, Laufzeit]
from: [von, vom, aus, ab]
to: [auf, aufs, an, zu, zum, zur, für, ins]
nouns:
  account: [Konto]
  appointment: [Termin, Reservierung, Buchung]
  card: [Karte]
  loan: [Kredit, Darlehen]
  order: [Bestellung, Auftrag]
actions:
  book: [buchen, buche, reservieren, reserviere, vereinbaren, vereinbare, eintragen]
  cancel: [stornieren, storniere, Stornierung, absagen, Absage]
  change: [ändern, ändere, Änderung, verschieben, verschiebe, umbuchen, aktualisieren, aktualisiere]
  exchange: [tauschen, tausche, umtauschen, Umtausch, ersetzen]
  pay: [zahlen, zahle, bezahlen, bezahle, Zahlung, abbuchen, belasten, belaste]
  refund: [erstatten, erstatte, Erstattung, zurückerstatten, Rückerstattung]
  return: [zurückgeben, zurücksenden, Rückgabe, Rücksendung]
  send: [überweisen, überweise, Überweisung, übertragen, übertrage, senden, sende, schicken, schicke]
  delete: [löschen, lösche, Löschung, entfernen, entferne]
  block: [sperren, sperre, Sperrung]
  terminate: [kündigen, kündige, Kündigung]
done:
  any: [erledigt, fertig]
  book: [gebucht, reserviert, vereinbart, eingetragen]
  cancel: [storniert, abgesagt]
  change: [geändert, verschoben, umgebucht, aktualisiert]
  exchange: [getauscht, umgetauscht]
  pay: [gezahlt, bezahlt, abgebucht]
  refund: [erstattet]
  send: [überwiesen, gesendet, geschickt]
  delete: [gelöscht]
  block: [gesperrt]
  terminate: [gekündigt]
past_ending: (t|te|ten)$
negations: [nicht, nichts, nie, kein, keine, keinen, ohne, nein]
retry:
  [versuchen, versuche, probieren, probiere, wiederholen,
   noch einmal tun, noch einmal machen, erneut ausführen]
more_than: [über]
amounting_to: [über]
persons: [Sie, Ihnen, dir]
other_questions: [sind Sie okay, sind Sie ok, sind Sie in Ordnung, bist du okay]
refusals:
  [kann ich nicht, kann ich leider nicht, kann das nicht, kann das leider nicht, kann es nicht, können wir nicht,
   darf ich nicht, geht nicht, geht leider nicht, nicht möglich, unmöglich]
excuses: [hören, verstehen, finden, sehen, solange, ohne, bevor]
