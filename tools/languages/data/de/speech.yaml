# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  der | die | das | den | dem | und | in | an | am | ein | eine | einen | ist | bin | sind | fur | mit | mein | meine | meinen | ihr | ich | sie | wir | es | mir | mich | zu | auf | um | aber | wie | wann | wo | was | welche | sehr | noch | nicht | auch | habe
  mochte | will | wurde | hatte | brauche | kann | konnen | haben | gern | gerne | machen | andern | stornieren | absagen | buchen | bezahlen | wissen | sprechen | deutsch | hilfe
  hallo | guten | tag | morgen | danke | bitte | ja | nein | gut | genau | richtig | termin | bestellung | heute | woche | uhr | name | heisse | montag | dienstag | mittwoch | donnerstag | freitag

# The caller.
listening: "[ich] verstehe | ach so | aha | also | so | lassen sie sich zeit | keine eile | ich warte | ich bin da | haha* | ah | ahm | oh | ach | hm* | mm | mmm* | na"
asks_to_wait: |
  (konnen|konnten|wurden) sie [bitte] [kurz|<moment>] (warten|dranbleiben) | ich brauche <moment> | (nicht auflegen|legen sie nicht auf) | es (klingelt|hat geklingelt) [an der tur] | [da ist] jemand [ist] an der tur
  ich (hole|hol|suche|such) [mal|nur] [kurz|eben|schnell|gerade] [(mein*|die|den|das) * [*]] | ich muss [mal|nur|erst] [kurz|eben|schnell] (mein*|die|den|das) * (holen|suchen|raussuchen)
hold_announcement: |
  ihr anruf ist uns [sehr] wichtig | bleiben sie [bitte] in der leitung | (der nachste freie|alle [unsere]) (mitarbeiter*|platz|leitungen) | sie werden (gleich|sofort|in kurze) (verbunden|bedient) | (in der warteschleife|ihre verbindung wird gehalten|bitte haben sie [noch] (etwas|einen moment) geduld)
vocative: |
  , (schatz|schatzi|liebling|kinder|jungs|madels|mama|papa|mutti|oma|opa) /(, *|lass|leg|hor|hort|komm|kommt|sei|seid|mach|kannst|ich telefoniere)
aside: |
  (nicht sie|sie nicht) /, | meinte nicht sie | (rede|sprach|habe) mit mein* | ich telefoniere [gerade] /, | (sei|seid) [mal|bitte] (leise|still|ruhig) | psst* | pst | (leg|stell) das (hin|weg) | komm da runter | fass das nicht an | finger weg
  mach (den fernseher|die musik|das radio) (leiser|aus) | mach [mal] die tur (auf|zu) | (geh|ab) (in dein zimmer|ins bett) | lass (deinen bruder|deine schwester)
addresses: |
  ich (mochte|will|wollte|wurde gern*|hatte gern*|brauche) * | ich rufe (an|wegen) | ich (habe|hatte) (eine frage|ein problem) | (konnen|konnten|wurden|haben|nehmen) sie | (kann|konnte|darf) ich
  (was|wann|wo|wie hoch) ist mein* | (was|wie viel|wieviel) kostet | wann (offnen|schliessen) sie | wie (kann|mache) ich | gibt es | sagen sie mir | mein* (konto|bestellung|termin|reservierung|kontostand|rechnung)
# What transcribers write for noise or music.
invented: |
  [vielen] (dank|danke) (furs|fur's|fur das) (zuschauen|zusehen) | (untertitel|untertitelung) [*] [*] [*] [*] [*] [*] [*] [*] [, (org community|<figure>)] | copyright (wdr|zdf|swr|ndr) [<figure>] | musik | applaus

# The agent.
acknowledgement: |
  <thanks> [furs warten|fur ihre geduld] | naturlich | selbstverstandlich | [sehr|aber] (gern|gerne) | [alles|na] klar | in ordnung | okay | [sehr] gut | perfekt | verstanden | [ich] verstehe | sicher | kein problem | keine sorge
  gute frage | ausgezeichnet | wunderbar | prima | super | also | so | und | dann | nun | zuerst | bitte | entschuldigung | entschuldigen sie die wartezeit | (herr|frau) * | ah | hm*
holding: |
  [geben sie mir [bitte]|warten sie [bitte]|(das|es) dauert|noch|haben sie [bitte]] <moment> [geduld] | warten sie [bitte] [kurz] | bleiben sie [bitte] [kurz] (dran|in der leitung|am apparat) | sofort | ich bin gleich (wieder da|fur sie da|so weit|soweit|zuruck) | gleich geschafft | mal (sehen|schauen) /,
  ich arbeite [noch] daran
work: |
  prufe | uberprufe | schaue | schau | sehe /(das|mir|mal|kurz|gleich|nach|sofort|eben|gern*) | suche | checke | kummere | buche | reserviere | storniere | andere | aktualisiere | berechne | sende | schicke | verbinde | trage | erledige | rufe | bearbeite | veranlasse
promise: |
  ich <work> | [das] <work> ich | (lassen sie|lass) mich | wahrend ich | ich (werde|muss) /[*] [*] [*] [*] [*] (prufen|uberprufen|nachsehen|nachschauen|schauen|suchen|heraussuchen|buchen|reservieren|stornieren|andern|erledigen)
not_now: morgen | spater | nachstes mal | beim nachsten mal | sobald | nachdem | (wenn|falls) sie | (in|innerhalb von) * (stunden|tagen|werktagen|wochen) | eine (erinnerung|e mail|email|mail|sms) | per (e mail|email|mail|post|sms)
states: ist | sind | betragt | kostet | sie haben | es gibt | gefunden
embeds: "[,] (ob|was|wann|wo|welche*|wie|wahrend)"
asks: (konnen|konnten|wurden) sie | darf ich | (sagen|nennen) sie mir | ich (brauche|benotige) ihr* | (lassen sie|lass) mich [bitte] wissen
neutral: fur morgen | <weekday> , /(<figure>|den) | <figure> , /(<figure>|um|januar|februar|marz|april|mai|juni|juli|august|september|oktober|november|dezember)
weekday: montag | dienstag | mittwoch | donnerstag | freitag | samstag | sonntag
lookup: pruf* | uberpruf* | schau* | seh* | nachs* | such* | check* | moment* | augenblick | sekunde* | minute* | wart* | dran

# Either.
farewell: |
  [auf] (wiederhoren|wiedersehen|wiederschauen) | tschuss | tschus | tschau | ciao | ade | bis (bald|dann|spater|zum nachsten mal) /, | machen sie es gut | mach es gut | machen sie s gut | alles gute | gute (nacht|reise|besserung)
  (schonen|schones|schone|angenehmen|wunderbaren) (tag|abend|wochenende|woche|nachmittag)
sign_off: |
  (dank|danke) [,] (fur ihren anruf|fur ihre zeit|dass sie) [*] [*] [*] [*]
  [danke] [,] (gleichfalls|ebenfalls|ihnen auch|ebenso)
not_farewell: |
  auf (wiederhoren|wiedersehen) sagen
  nicht tschuss
