# See the English file for what each key is for.
topics:
  card_number:
    [Kartennummer, Kreditkartennummer, Debitkartennummer, Kartendaten, Kreditkartendaten, Nummer der Karte,
     Nummer Ihrer Karte, Nummer meiner Karte, Nummer Ihrer Kreditkarte, Nummer der Kreditkarte, Nummer meiner Kreditkarte]
  card: [Karte, Kreditkarte, Debitkarte]
  security_code:
    [Sicherheitscode, Sicherheitsnummer, Prüfnummer, Prüfziffer, Prüfziffern, Prüfcode, Kartenprüfnummer,
     Kartenprüfziffer, Rückseite, drei Ziffern, dreistellige, dreistelligen, Geheimzahl, Geheimnummer, Zugangscode,
     Bestätigungscode, Einmalcode]
  national_id:
    [Steuer ID, Steueridentifikationsnummer, Identifikationsnummer, Steuernummer, IdNr, Sozialversicherungsnummer,
     Rentenversicherungsnummer, SV Nummer, Ausweisnummer, Personalausweis, Personalausweisnummer, Ausweis, Reisepass,
     Passnummer, Reisepassnummer, AHV]
  password: [Passwort, Kennwort, Codewort, Sicherheitsfrage]
  birth: [Geburtsdatum, Geburtstag, geboren, Jahrgang, Geburtsjahr]
  name: [Namen, Nachname, Nachnamen, Vorname, Vornamen, Familienname, Geburtsname, Mädchenname, heißen Sie, Geburtsort]
  email: [Mailadresse, E Mail Adresse]
  postcode: [Postleitzahl, PLZ]
  phone:
    [Telefon, Telefonnummer, Rufnummer, Rückruf, Rückrufnummer, Handy, Handynummer, erreichen, erreichbar, rufen Sie,
     zurückrufen, meine Nummer, Ihre Nummer]
  reference:
    [Bestellung, Bestellnummer, Auftrag, Auftragsnummer, Buchung, Buchungsnummer, Reservierung, Rechnung,
     Rechnungsnummer, Vorgang, Vorgangsnummer, Aktenzeichen, Referenz, Sendung, Sendungsnummer, Paket, Flug, Artikel,
     Artikelnummer]
  account: [Konto, Kontonummer, Kundennummer, Vertrag, Vertragsnummer, Mitgliedsnummer, Kundenkarte, Gutscheinkarte]
  address: [Anschrift, wohne, Hausnummer, Zimmer]
  amount: [Betrag, wie viel, wie viele, wieviel, Summe, Kontostand, Preis, zahlen, bezahlen, bezahlt, Menge]
  ending: [endet auf, endet mit, Endziffern, letzten vier]
  schedule: [Termin, Lieferung, welcher Tag, welchem Tag]
  message: [Nachricht, ausrichten, richten Sie]
  again: [wiederholen, noch einmal, nochmal, nochmals, weiter, nächsten vier, stimmt nicht]
figure_arguments: [Nummer, nr]
date_arguments: [Datum]
introductions: [ich bin, ich heiße, hier ist, Name ist, Herr, Frau]
inside_numbers: [Buchstabe]
is: [ist, lautet]
