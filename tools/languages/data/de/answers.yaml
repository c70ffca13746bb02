# How callers answer a read-back. docs/languages.md explains the notation and each list.

spellings:
  okay: ok | okey | oki | oke | o k
  nicht: net | ned | nich | nit | nöd
  nichts: nix
  ist: isch | is / (gut|okay|ok|richtig|recht|klar|schon)
  das: des / (passt|stimmt|ist) | dat
  fur: fuer
  habe: hab
  geht es: geht's
  gibt es: gibt's
  ist es: ist's
  passt es: passt's
  stimmt es: stimmt's
  war es: war's
  mach es: mach's

# Parts of phrases.
very: sehr | ganz | alles | vollig | voellig | vollkommen | absolut | total | genau | wirklich | so | schon | soweit | doch | auch | echt | voll | ja | mir | fur (mich|uns) | jetzt
good: |
  gut | richtig | korrekt | perfekt | prima | super | toll | klasse | spitze | wunderbar | ausgezeichnet | hervorragend | bestens | ideal | optimal | okay | in ordnung | recht | fein | schon /, | top | klar | wahr | passend | tipptopp | tiptop | einwandfrei | grossartig | cool | geritzt | gebongt | paletti | goldrichtig | leiwand | wunderschon
it: das [alles] | es | alles | dies | die (angaben|daten) | der (termin|betrag)
end: ", | ? | danke | bitte | und | ja | so"
plain_yes: ja | jaa* | jo | joa | jau | jep | jepp | jap | japp | jup | jupp | jawohl | jawoll | jaja | yes | yep
as_it_is: "[das|es] (passt|stimmt) [schon|so|alles] | [das] ist [schon|alles] (gut|richtig|okay|in ordnung|korrekt) | alles (gut|richtig|korrekt|bestens|in ordnung) | keine (anderung*|einwande) | kein problem"
moment: "[nur] [ein|eine|einen|nen|ne|zwei] [kleinen|kurzen|kleine] (moment*|augenblick|sekunde*|minutchen) [mal] | (eine|ne|zwei|ein paar) minute*"
fault: |
  problem* | fehler | irrtum | einwand | einwande | bedenken | zweifel | thema | ding | stress | beanstandung*
relative: sohn | tochter | kind | kinder | frau | mann | partner* | mutter | vater | bruder | schwester | freund* | chef*
verb: |
  ist | sind | war | waren | hat | haben | hatte | wird | kommt | kam | wohnt | braucht | muss | geht | liegt | fallt | lauft
  wurde | wurden | ware | hatten | kann | will | soll | macht | steht | zieht | bekommt | wartet | fehlt | reicht | endet | kostet | lebt | arbeitet | ging | fiel | gab
  bin | habe | mir | uns | sich | gibt | nimmt | dauert | passt | freut | weiss
receipt: quittung | bestatigung | erinnerung | kopie | nachricht | mail | email | e mail | rechnung | link | sms | beleg
object: es | das | ihn | sie | den | die | ich | wir
particle: ja | doch | eh | sowieso | leider | einfach | namlich | gar | auch | jetzt | nun | ohnehin | wirklich | da | dann | halt | fast | so | uberhaupt
between: "[<object>] [<object>] [<particle>] [<particle>]"
# Between a verb and its particle, as in "ich sage den Termin ab".
gap: |
  [*] [*] [*] [*] [*] [*] [*] [*] [*] [*] [<figure> ,] [*] [*] [*] [*]

yes: |
  <plain_yes> | doch /(,|doch) | genau [so|das|der|die|den] | ganz (genau|recht) | richtig | korrekt | exakt | perfekt | klar | (na|ja) (klar|sicher|ja|gern*|naturlich|logo|selbstverstandlich|freilich) | sicher | sicherlich | gewiss | naturlich | selbstverstandlich | freilich | logisch | logo | klaro | absolut | definitiv | unbedingt | allerdings /, | durchaus | eben /, | positiv
  auf (jeden fall|alle falle|jeden) | in der tat | ohne (frage|zweifel) | zweifellos | gern | gerne | mit vergnugen | einverstanden | abgemacht | bestatigt | bestatige | genehmigt | akzeptiert | angenommen | gebongt | deal | bingo | volltreffer | hundertprozentig | hundert (pro|prozent) | 100 % | mhm* | mm hm* | hm hm | aha ja | grunes licht
  ich (bestatige|akzeptiere|genehmige|stimme [dem] zu|willige ein|erlaube) | (ich bin|bin ich|bin|wir sind) [damit] [<very>] (einverstanden|dabei|dafur|sicher|zufrieden) | (sie haben|haben sie) (recht|mein* (zustimmung|einverstandnis|okay|segen)|[mich|das|es|alles] richtig (verstanden|notiert)|es erfasst) | sie sagen es
  [<it>] (ist|sind|ware|klingt|scheint|geht) [<very>] [<very>] [<very>] <good> | [<it>] (hort sich|sieht) [<very>] [<very>] <good> (an|aus) | alles [<very>] <good> | (finde|find) ich [<very>] <good> | <good> so | so ist (es|das) [<good>] | (das|der|die) ist (es|er|sie) /<end> | das ist (der|die|das) richtige | so (soll es sein|machen wir (es|das|s)|passt (es|das))
  [<it>] (passt|stimmt) [mir|uns|es] [<very>] [<very>] [<good>] | [das] (geht|klappt) [klar|so] /<end> | [das] haut hin | [das] kommt hin | [das] trifft zu | geht klar | [das] gefallt mir
  (machen|tun) (sie|wir) [das|es|s] [ruhig|mal|so] [so] | (mach|tu) [das|es|mal|ruhig] /<end> | [so] machen /<end> | (nur|immer) zu /<end> | los [geht es] | (legen sie|leg) los | auf geht es | (fahren sie|fahr) fort | fortfahren | weiter /<end> | weitermachen | bestatigen | ausfuhren | durchfuhren | veranlassen | erledigen | abschicken | (ab|her|raus) damit | (nehme|nehm) ich | ich (nehme|nehm) (es|das|ihn|sie|den) /<end>
  [genau] (das|so) (will|wollte|mochte|meinte|brauche) ich [es|das] /<end> | [genau] [das] [,] was ich (will|wollte|brauche|gesagt habe) | [die|meine] antwort (ist|lautet) ja | ich (sage|sagte|habe) [doch] [schon|bereits] ja [gesagt] | leider ja | ich (bitte darum|furchte [,] ja) | (von mir aus|meinetwegen) [gern*]
  (warum|wieso) [auch|denn] nicht [?] /(,|machen|ja|gern*) | (warum|wieso) [auch|denn] nicht ? | keine (anderung*|einwande) | nichts (zu andern|dagegen|einzuwenden) | [da|es] spricht nichts dagegen | [ich] habe nichts dagegen
  haargenau | punktgenau | ganz (sicher|bestimmt|gewiss|klar) | bestimmt /, | aber (hallo|sowas von|immer|bitte|gewiss|unbedingt|ja doch) | und ob | und wie /, | sowieso /, | eh klar | klar doch | freili | jo freili | selbstredend | zweifelsohne | fraglos | ohne (weiteres|wenn und aber|bedenken) | mit sicherheit | jedenfalls /, | jawoi | jou | jojo | jaha | jupp* | yo | si /, | (stimmt|passt) (haargenau|auffallend|exakt) | ins schwarze [getroffen] | [den] nagel auf den kopf [getroffen] | (derselbe|dieselbe|dasselbe|ebendie*|ebender) | so (ist es|soll es|sei es|isses) [recht|richtig|sein] | isso | (fuhren|ziehen|winken) sie [das|es|die (zahlung|uberweisung|buchung|anderung)] [bitte|ruhig] (aus|durch|fort) | (fuhr|zieh) [das|es] (aus|durch) | durchziehen | (hau|hauen sie) (rein|raus|es raus) | (feuer frei|ab dafur|ab die post|dann mal los|nur los|vorwarts|auf gehts) | (leiten sie [das|es] in die wege|veranlassen sie [das|es]|erledigen sie [das|es]) | freigegeben | freigabe [erteilt] | (zustimmung|erlaubnis) erteilt | (ich gebe|sie haben) [ihnen] (grunes licht|mein okay|die freigabe) | stimme zu | zugestimmt | (kann|darf) so (bleiben|raus|gemacht werden) | (da sage|sag) ich nicht nein | ich (sag|sage) [doch] ja | (habe|sagte) ich [doch] [schon] gesagt /,
  sie haben (es|s) erfasst | besser (hatte|konnte) ich (es|das|s) [auch] nicht (sagen|ausdrucken) [konnen] | besser geht (es|s) nicht | nicht mehr und nicht weniger | wort fur wort | aufs wort | worauf warten (sie|wir) [noch] [?] | [ich] bin nicht dagegen | [ich] (sehe|wusste) (keinen grund|nicht [,] was) dagegen [spricht] | das ist nicht (falsch|verkehrt) | [ich] (habe mich|bin) [fest] (entschieden|entschlossen) | [es] bleibt dabei | [mein] entschluss steht [fest] | (nein|nee) [,] (quatsch|entschuldigung|ich meine|moment|doch) [,] [ich meine [,]] (ja|doch) ,
  bevor ich es mir anders uberlege | (so|das) (ist|war) der plan | (schicken sie|schick) (es|das) (raus|ab|los) | ich gebe /<gap> frei ,
  so (hatte|will|mochte|wollte) ich (es|das|s) [gern*] | das trifft (es|s) | [ganz] in meinem sinn* | [ich] [habe] nichts (einzuwenden|auszusetzen|hinzuzufugen) | klingt nach [einem] [guten] plan | das unterschreibe ich | sehr wohl | nur her damit | [dem] stimme ich zu | das nehmen wir [so] | wie sie sagen | sie haben (alles|das|es) richtig | [es] kann (losgehen|raus|so raus) | so (wird's|wird es|wird das) gemacht | [da] bin ich dabei
  da (wohne ich|wohnen wir) [jetzt] | das ist (meine|unsere) (adresse|karte|anschrift|nummer) /, | (kummern sie sich|kummer dich) (drum|darum) | (kann|konnen sie) so (machen|eintragen|lassen /, genau) | (stimmt|passt) (beides|alles) | [da] (gibt es|ist) nichts zu (korrigieren|andern|meckern) | (das|der|die) kommt mir (gelegen|entgegen|sehr entgegen) | (ist|sind) (der|die|das) richtige* | (die|den|das) (nehme|nehm) ich
  (sehr schon|sehr gut|prima|super|wunderbar|klasse|bestens|ausgezeichnet|spitze) /, | das haben sie [alles|ganz] (richtig|korrekt) [verstanden|notiert|aufgeschrieben] | [das] ist mir [viel|auch|sogar] lieber /, | so (war|ist) (es|das) (besprochen|ausgemacht|vereinbart|abgemacht|gedacht|geplant) | [da|es] fehlt nichts | das hilft [mir|uns] [sehr]
  [das|es] (ist|passt|ware) [mir|uns|fur mich] (viel|deutlich|wesentlich|sogar|eh|echt|noch) <better> /<end> | (deswegen|deshalb|darum) (rufe|ruf) ich [ja] an | bringen wir (es|s) hinter uns | so konnen wir (das|es) machen
  (richten sie|richte) (das|es|s) [bitte|so] ein | so (hatt|hatte) ich (es|s|das) gern* | [des|das] basst | (reicht|reichen) /, | (stand|steht) [ja] [auch] so (im|in der|auf der|da) [*]
okay: |
  [<very>] <good> | na (gut|schon) | also gut | verstanden | bitte /, | bitte (sehr|schon) | ich (denke|glaube) (schon|ja) | (will|mochte|bin) ich /, | ist (es|er|sie) /, | (konnen|durfen) sie /, | okidoki
  kein (problem|thema|ding)
  [das] (passt|ist|geht) [mir|uns] [auch|sogar] [viel] besser | viel besser | besser so | ist mir [viel|auch] lieber | lauft | lauft bei mir | alles (roger|easy|fit|im grunen bereich|in butter) | roger | supi | bombe | mega | geil | astrein | dufte | famos | sauber | tadellos | top top | okidok* | null problemo | kein (stress|einwand) | passt (scho|eh|wie angegossen) | ist (scho|schon) recht | gut so | guet | ist guet | jo eh | na dann [mal] [los|zu] | wenn es sein muss | sei es so | so sei es
  [(da|es) (ist|gibt [es])|ich (sehe|habe|finde) [da]] kein* <fault> [drin|dabei|damit] | [da ist] nichts (falsch|verkehrt|auszusetzen) | na ja /, (gut|okay|dann) | (na|ja|ach|oh) [,] (klar|naturlich|sicher) /[,] (weil|und dann|* mich|* mir) | (muss|hilft) ja [nichts] /, | [ich] habe [ja] keine [andere] wahl | was (soll's|bleibt mir [anderes] ubrig) | wenn's sein muss | egal /, | eso
  bis dann | so steht es (hier|da|auf der rechnung|im brief) | [das] geht ja [noch] /,
  (schreib|schreibe|notier|notiere|trag|trage) ich mir [gleich] [auf|ein] /,

no: |
  nein | nee* | ne /(,|danke|lass*|das) | no | noe | negativ | auf (keinen|gar keinen) fall | keinesfalls | keineswegs | niemals | (lieber|noch|jetzt|doch|bloss|eher) nicht | von wegen | quatsch
  (vergessen sie|vergiss) (es|das) | lassen | lass | stopp | stop | halt /(,|halt|stopp) | abbrechen | ich (verzichte|lehne)
  (oh|ach|nein|ah) [,] halt
correction: |
  allerdings | obwohl | wobei | sondern | ausser | bis auf | abgesehen | umgekehrt | andersherum | andersrum | gegenteil | nur dass
  falsch* | fehler | irrtum | verkehrt | vertan | verhort | missverst* | korrig* | korrektur | ups | hoppla | (anders|mir) uberlegt | scherz | spass | ich (meinte|sagte) | ich meine /(,|nein|nicht|den|die|das|am|um) | (sollte|soll|muss|musste) [*] [*] (sein|heissen)
  anders* | wie ware | dazu /, | hinzu* | (wie|so wie) (es ist|es war|bisher|gehabt)
  (zweimal|dreimal|doppelt) | ganz toll /, | (bleibe|bleib) (bei|beim|lieber) | pausier* | ruhen | (kommen|komme|fliege|fliegen|fahre|fahren) (doch|trotzdem) /,
  die sache ist | das problem ist | (traumen|spinnen) sie | (sie traumen|sie spinnen|traum weiter|im leben nicht|nie im leben|sonst noch was)
  (nutze|brauche|will|benutze|schaue|nutzen|brauchen) (es|das|ihn|sie|den) [ja|doch] noch | (schon|bereits|langst) (bezahlt|gezahlt|uberwiesen|gekundigt|storniert|geandert) | (ich dachte|dachte ich|mir wurde gesagt|man hat mir gesagt) | (wollte|schulde) [doch] nur | (bleibe|bleib) ich /, | so viel habe ich nicht | kommt mir (viel|komisch|hoch|teuer) vor
  fehlt | fehlen | (ach|oh|ah) [,] (mist|nee|nein|verdammt|scheisse|shit) | (wissen sie|weisst du) was /(,|ich|lassen) | mir fallt (gerade|grad) ein | fallt mir (gerade|grad) ein | achtung
  (habe|haben|hat|ist|wurde) /[*] [*] [*] [*] [*] [*] (bezahlt|gezahlt|uberwiesen|beglichen) , | zahlt /(mein*|unser*|die|der) | (per|als) dauerauftrag | (der|die|das) von (meiner|meinem) <relative> | karte (geht|funktioniert|gilt) nicht | gehalt kommt erst
  abzuglich | minus
preference: |
  statt* | anstatt | anstelle | lieber | eher | bevorzug*
but: |
  aber | jedoch
doubt: |
  weiss [ich] [es] [noch|auch] nicht | nicht [ganz|so] sicher | unsicher | vielleicht | eventuell | moglicherweise | wahrscheinlich | vermutlich | wohl /, | jein | naja /, ich | mehr oder weniger | ungefahr | fast | teilweise | im prinzip | keine ahnung | wenn sie (meinen|das sagen) | mir egal | mal (sehen|schauen) /, ob | kann sein
  uberlegen | nachdenken | druber schlafen | fragen /, | besprechen | rucksprache | absprechen | abklaren | (muss|musste) [ich] (erst|noch|mal|zuerst|kurz) | ruckruf | zuruckrufen | (rufe|ruf) [sie|ich] [*] [*] (zuruck|an) | melde mich
  wiederhol* | (noch mal|nochmal|noch einmal) | wie bitte | (sagten|meinen|meinten) sie | haben sie [*] [*] [*] gesagt | (was|wie|bitte|ha|warum|wieso|entschuldigung) /? | langsamer | abgehackt | buchstabier* | was (heisst|bedeutet) das | (wie|was|wann|wie viel) war
  hallo | guten (tag|morgen|abend) | horen sie | ich hore | bin [noch] (da|dran) /, | wer (ist da|spricht) | am apparat | mitarbeiter* | mensch* /sprechen | vorgesetzt* | ach so | ich fahre gerade
  solange | sofern | vorausgesetzt | unter der (bedingung|voraussetzung) | es sei denn | kommt (drauf|darauf) an | nur [,] (wenn|falls) | erst | zuerst | vorher | bevor (sie|wir|ich (zusage|zustimme|bestatige|ja)) | (wirklich|echt|oder|gell|nicht wahr) /? | (er|sie) sagt | schatz
  warum | wieso | wofur | welche* (bestellung|termin|zahlung|karte|buchung|war) | (mama|papa|mutti|kinder|liebling) /, | ich telefoniere | am telefon /, | andere* leitung | es klingelt | an der tur | ich (glaube|glaub|denke) (schon|ja) /? | hoffentlich /, | (musste|sollte) [passen|stimmen] /, | gerade weg | uberleg
  na ja | naja
  (rufe|ruf) /<gap> an , | (schreibe|schreib|notiere) [gerade|nur] (mit|mir|das) | ich (lese|uberlege|prufe) (gerade|noch) | ob /(das|es) | hier (ist|spricht)
  da (bin ich|sind wir) [<particle>|bloss|nur] (im urlaub|weg|verreist|nicht da)
wait: |
  warten sie [mal|kurz|bitte] | warte [mal|kurz] | wart mal | [geben sie mir|gib mir] <moment> | bleiben sie [bitte|kurz] dran | bleib dran | [ich] bin gleich (wieder da|zuruck) | mal (sehen|schauen|gucken)
  (lassen sie|lass) mich [mal|kurz] [kurz|mal] (sehen|schauen|gucken|nachsehen|nachschauen|uberlegen|prufen) | ich (schaue|schau|gucke|guck|hole|hol|suche) (mal|kurz|eben|schnell) [kurz|mal] [nach]
  ich (schaue|schau|gucke|guck) (mal|kurz) eben
unsure: |
  (glaube|denke|schatze) ich /, | ich (glaube|denke|schatze|nehme an) /,
negation: nicht | nie | kein* | nichts | weder | ohne
intent: |
  wollte | verlangt | gesagt | gemeint | weiss | wusste | versteh* | verstanden | glaub* | denk* | entschieden | bereit | uberzeugt | mag | gefallt | interess* | erlaub* | zugestimmt | bestellt | kenne | erinner* | hore | gehort | leisten | geld | verlieren | soll* | lust
  (meine|mein|die) (mama|papa|mutti|kinder)
hedge: |
  nur | bloss | spater | nachher | danach | bis | halfte | nachste* (woche|monat|jahr)
  eigentlich
condition: |
  wenn | falls | sobald
other: |
  zu (viel|hoch|teuer|spat|fruh|lang*) | andere | anderen | anderer | anderes | anderem | billiger* | gunstiger* | fruher | besser
  spatere*
  (ist|klingt) [ein bisschen|ja|ganz schon] (wucher|unverschamt|ubertrieben|abzocke) /,

why_cancel: |
  (brauche|brauch|brauchen|benotige|benotigen|nutze|nutz|nutzen|benutze|verwende|lese|schaue) <between> (nicht|nie|kaum) [mehr] | (will|mochte|wollen) <between> nicht mehr | nicht mehr (notig|gebraucht|benotigt|erforderlich|brauche|nutze) | (gehe|geh|fliege|fliegen|fahre|fahren|reise) <between> (nicht|nie|kaum) [mehr] | kein (bedarf|interesse) mehr | keinen bedarf
  (ist|war|wird) [mir|uns] [<particle>] [viel] zu teuer | nicht mehr leisten | (woanders|anderswo) [billiger|gunstiger] | (billiger|gunstiger) (gefunden|bekommen|gekauft) | (was|etwas) (anderes|besseres) gefunden | dauert [mir] zu lange | (nie|nicht) angekommen | geht [es] mir [wieder|schon] besser | mir geht es [wieder|schon] besser | hat sich erledigt | lohnt sich nicht
  nichts mehr (abbuchen|schicken|berechnen) | keine (abbuchungen|angebote) [mehr]
  [das] dauert [mir|uns] [einfach] [viel] zu lang* | (an dem|am selben) tag /, | (ist|sind|bin) [alle|leider] krank | (melde mich|rufe) [dann] (wieder|neu|fur einen neuen)
  da (wohne|wohnen) (ich|wir) nicht mehr | (geben sie|gib) (ihn|den|sie|das|es) [ruhig] (jemand anderem|weiter|weg) | tut nicht mehr weh
  (will|mochte) [es|das] nicht (verlangern|behalten) | (muss|mussen) sparen | (ist|sind) (verstorben|gestorben) | (habe|haben) (es|ihn|sie|das) verkauft
why_change: |
  (kann|konnen|schaffe|schaff|schaffen) <between> nicht [mehr] [kommen|teilnehmen] | (bin|sind) <between> nicht (da|zu hause|hier|in der stadt) | (habe|haben) <between> keine zeit | aus versehen | versehentlich | war ein (versehen|fehler|fehlkauf) | falsch bestellt | (habe|hab) [es] mir [das] anders uberlegt | dazwischen* | plananderung | plane haben sich geandert
  zu (klein|gross|eng|weit|kurz) | (wohne|wohnen) <between> nicht mehr
  (ziehe|ziehen|zieh) /<gap> um , | (umgezogen|ubersiedelt|gezugelt) | (doppelt|zweimal) (bestellt|gekauft|gebucht) | geht es nicht gut | kann ich <between> nicht
  (die|der|sie|er) (passt|passen) [mir|uns] [<particle>] nicht
  (ist|sind) (abgelaufen|gesperrt|leer|uberzogen|nicht gedeckt) | im minus | (bin|sind) <between> (im urlaub|verreist|unterwegs|auf dienstreise|verhindert) | (drucken|druckt|gedruckt|zwicken)
  [ist] unmoglich | war (schlecht|ungunstig|schwierig|blod|knapp) | arbeite ich /, | (muss|musste) [da|dann|ich] arbeiten | ist (keiner|niemand) (da|zu hause|daheim) | uberschneidet sich | (geht|klappt|passt) [bei mir|mir] [<particle>] nicht [anders|mehr] | das wird [leider] nichts

cancel: |
  storn* | kundig* | gekundigt | absag* | abgesagt | (sage|sagen|sag|melde|melden) /<gap> ab | annull* | losch* | geloscht | streich* | gestrichen | entfern* | beend* | endet | abbestell* | abmeld* | auflos* | widerruf* | cancel* | weg [damit] | erstatt* | zuruckschick* | zuruckgeb* | deaktivier* | schliessen
  (nehmen sie|nimm) (ihn|sie|es|mich|das|den) [bitte|ruhig] raus | rausnehmen | austragen | (tragen sie|trag) /<gap> aus ,
  (lauft|laufen) /<gap> aus , | enden | entfallt | fallt (aus|weg) | aufheb* | (hebe|heben) /<gap> auf , | aufgehoben | aufgelost | abgemeldet | abbestellt | (ziehe|ziehen) /<gap> zuruck , | (machen sie|mach) die (stornierung|kundigung)
change: |
  andern | andere | andert | aendern | geandert | wechs* | gewechselt | tausch* | umtausch* | austausch* | verschieb* | verschoben | verleg* | umbuch* | umgebucht | umstell* | umgestellt | (stelle|stellen|stell|buche|buchen) /<gap> um , | aktualisier* | ersetz* | anpass* | erhoh* | reduzier*
  andere /(ich|ihr*|die|den|das|es|mein*) | ander /(das|es|den|die) | aendere
  (setzen sie|setz) mich /(auf|drauf) | umschreib* | umtrag* | ummeld* | (ubernehmen|speichern) [sie] | abander*
  ist (jetzt|nun|neu) /(am|um|der) | (buchen sie|buch) [das|es|mich|uns|ihn] [bitte|ruhig] um
  (kommt|kommen|ist|wird|gilt) (kunftig|ab sofort|ab jetzt) | (stellen sie|stell) (es|s|das|ihn|sie) [bitte|ruhig] um
  umleit* | umgeleitet | vorverleg* | vorgezogen | vorziehen | (senk*|gesenkt|angepasst|heraufsetz*|herabsetz*|hochstuf*|upgrad*|umgetauscht|ausgetauscht|getauscht) | (steigt|sinkt) /(auf|von) | kunftig | ab sofort /* | (machen sie|mach) die (anderung|umbuchung)
pay: |
  zahlen | zahle | zahlt | zahl | bezahl* | uberweisen | uberweise | uberweist | uberweis | uberwiesen | abbuch* | abgebucht | (buche|buchen|buch) /<gap> ab | belast* | einzieh* | (ziehe|ziehen) /<gap> (ein|ab) , | begleich* | senden | sende | schicken | schicke | schick
  berechn* | abrechn* | (buchen sie|buch) (es|das|s) [ruhig|bitte] ab | uberwei* | gezahlt
  (geht|gehen) /<gap> ab , | werden /<gap> (abgebucht|eingezogen|fallig)
  weg damit
  (lade|laden) /<gap> auf | aufladen
  (wird|werden) /<gap> (berechnet|belastet|beglichen|bezahlt) , | eingezogen | (zahlung|uberweisung|anzahlung|abbuchung) (von|uber) /<figure> | (machen sie|mach) die (zahlung|uberweisung) | spende*
book: |
  buchen | buche | buch | gebucht | reservieren | reserviere | reserviert | eintragen | (trage|tragen|trag) /<gap> ein , | anmelden | bestellen | bestelle | kaufen | verlanger* | vereinbaren
  ich bin [dann] da /, | wir sind [dann] da /, | ich komme /, | wir kommen /(,|schon|doch)
keep: |
  behalt* | beibehalt* | bleibt | bleiben | bleibe
  [bitte] nichts (andern|mehr andern) | (andern sie|ander) [bitte] nichts

question: |
  (wann|wo|wohin|woher|wie|wieviel|welch*|wer|warum|wieso|was (kostet|muss|soll|ist|passiert|brauche|macht|kommt))
  (gibt es|(muss|soll|brauche|bekomme|bekomm|kriege|krieg|erhalte|werde|habe) ich (da|dann|noch|ein*|etwas|was|dafur|das geld|die|mein*)|haben sie (ein*|auch|noch)|kostet (das|es)|dauert (das|es)|fallen|kommt (da|das|die|der|noch)|wird (das|der|die|mir))
  (muss|soll|bekomme|bekomm|kriege|krieg|erhalte|werde) ich /* | kommt /(die|das|der|da) | fallt da
  was /* (ich|wir|das) | (haben sie|habt ihr) /* [*] [*] (offen|auf|geoffnet) | (verkaufen|fuhren|liefern|offnen|schliessen) sie /* [*] [*] ? | haben sie /eigentlich
  <inquiry>
  (vermieten|verkaufen|machen|haben|fuhren|liefern|bieten|nehmen) sie /(eigentlich|auch) | (fahrt|kommt|hat|gibt|gilt|lauft) /(die|der|das) * * [*] [*] (wieder|noch|auch|schon)
  (nehmen|bringen|holen|kommen|bauen|rufen) die /*
request: |
  (konnten sie|wurden sie|konnen sie mir|kannst du mir|kann ich|konnte ich|darf ich|kann man|(ist|ware) es moglich|geht (das|es) [auch]|ist das)
  (schicken|senden|geben|mailen) sie mir | (schick|sende|gib) mir | ich (brauche|mochte|hatte gern*) [noch] (ein*|die) <receipt>
  kann ich (mein*|die|den|das)
also: |
  auch /* | ausserdem | zusatzlich | ubrigens | noch (etwas|was|eins|eine sache) | wo (ich sie|wir) (gerade|schon) | bei der gelegenheit | [noch] ein* [*] fur mein* <relative>
  und (dann|danach|anschliessend|jetzt) /[,] [bitte] (noch|hatt*|mochte|brauche|wollte|wurde|habe|konnen|konnten) | wenn (das|sie) (erledigt|fertig) (ist|sind) | (habe|hatte|hatt) [ich] [da] noch (eine|ein|etwas|was) | bevor ich es vergesse /,
wish: ich (will|mochte|wollte|hatte gern*|brauche|nehme|nehm) | wir (wollen|mochten|brauchen|nehmen) | nehmen | nimm | verwenden | benutzen | setzen | liefern | suchen | (das|es) (ist|sind|war|waren) | mein* (name|adresse|nummer) ist | ich (heisse|wohne) | auf den namen
remark: |
  ich | wir | er | weil | denn | da | damit | dass | dann (ist|habe|bin|kann|haben|sind) | sonst | hoffentlich | man | mir (ist|geht|fehlt|reicht) | bin | habe | war | wird | freue | freut | es /(<verb>|gibt|eilt|reicht|dauert|lohnt|tut|kostet) | sie (ist|hat|sind|haben|wartet|braucht) | hauptsache ich
  (mein*|unser*|der|die|das) /* [*] <verb> | das (hat|wird|hilft|spart|freut|reicht|erleichtert|muss) | (das|es) (ist|war) (ein*|mein*|sehr|dringend|wichtig|nett|lieb|ja|echt|wirklich|fur (ein*|mein*)|hochste) | (will|mochte) [ja] keine (mahnung*|gebuhr*) | wusste [ich] [gar] nicht | kann es kaum erwarten | bevor ich es vergesse
  (mein*|unser*) <relative> /* | (mein*|unser*|der|die|das) /* [*] [*] (nicht|nie|kaum) | (nutze|brauche|gehe|komme|schulde|fahre|fliege) ich | ist (ja|schon|eh|langst|dringend|fallig) /* | hochste zeit | wurde [auch] zeit | gut [,] dass | dann /(passt|kann|muss|klappt|bin|ist) *
  bevor (es|die|der|das|sie mir) | je (eher|schneller|fruher) [,] desto besser | sicher ist sicher | nicht [,] dass
  das /(deckt|entspricht|trifft|kommt mir) | ist /(genug|mir|ja|schon|eh)
  verstehe | das /(mit|weiss|kenne|ware|wurde|hatte) | (weiss|kenne) ich
  (das|es) ist [fur|furs|zum|zur] [die|der|das|den|mein*|ihr*|sein*] <purpose> | vergessen /(zu|,) | (sorry|entschuldigung|tut mir leid) [,] (dass|fur) | schade | gestern | hatte | hatten | haben /wir | muss /(ja|leider|sein|ich) | (brauch|brauche|kann|hatte|wollte|war) /(ich|leider|eh|ja) | so /(spare|spar|habe|bin|kann|komme|schaffe|ist das) * | dann /* (ich|wir) | (geht|lohnt|passt) /(ja|halt|leider|sich) [*] nicht
  (die|der) /<verb> * | (geld|das geld|genug) ist (drauf|da) | (das|es) war (fur|ein*) | (das|es) ist fur /(sein*|ihr*|die kinder) | das ist bei mein* | bevor (sie|die) [mir] [*] [*] (abstellen|sperren|abdrehen|kundigen)
  mag keine (schulden|mahnung*|offenen) | (ungefahr|etwa) (gerechnet|gedacht|erwartet) | (sagen sie|sag|richten sie) /(dem|der|ihm|ihr|frau|herrn) | (will|mochte) (das|es) (vom tisch|erledigt|weg|hinter mir) haben
  (danke|dank) (fur|furs) /* | (sorry|entschuldigung|entschuldigen sie) (fur|furs|wegen) /* | bis dahin /(ist|sind|habe|haben|bin) | hauptsache [,] /* | (der|die) (arzt|arztin|doktor) (sagt|meint) [,] | auf einmal (geht es|schaffe ich|kann ich) [das|es] nicht | ich bin auf null
  (will|mochte) nicht [,] dass (sie|die|man) [mir] [*] [*] (abstellen|abstellt|sperren|sperrt|abdrehen)
option: |
  paypal | visa | mastercard | amex | kreditkarte | ec | girocard | lastschrift | bar | girokonto | sparkonto | tagesgeld* | gutschein | twint
  schwarz* | weisse* | rot | rote* | blau* | grun* | gelb* | grau* | rosa | braun* | xl | premium | basis
  monatlich* | wochentlich* | jahrlich* | raten
morning: |
  vormittag* | morgens | am morgen
afternoon: |
  nachmittag* | abend*

thanks: "[vielen|besten|herzlichen|tausend|lieben] [lieben|herzlichen] (dank|danke|dankeschon|merci) [schon|sehr|ihnen|dir|vielmals|auch] [fur (alles|ihre hilfe|die hilfe)] | ich danke [ihnen] | sehr (nett|freundlich) | gott sei dank"
filler: |
  ah | ahh* | ahm | aeh* | eh | ehm | ohm | oh | och | ach | hm* | mm | mmm* | na | naja | nun | tja | also | dann | und | so | doch | mal | halt | eben | einfach | ruhig | schon | bitte | endlich | jetzt | gleich | sofort | direkt | heute noch | umgehend | so (schnell|bald) wie moglich | schnellstmoglich | endgultig | komplett | wirklich | puh | mensch | mei | gell /, | leider | haha* | junge frau | junger mann | chef | mein* liebe*
  wenn (moglich|es geht|sie so (nett|freundlich|lieb) (waren|sind)) | seien sie so (nett|gut|lieb) | keine (eile|sorge) | [das|den|die] (konnen|durfen) sie /* | sie (konnen|durfen) | kannst du /* | kann /* | sonst nichts | das (ist|war|ware) (alles|es) /<end> | bis (dann|bald|dahin) | bis /(montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag) , | schonen (tag|abend) [noch] | wie (gesagt|besprochen|vereinbart|immer)
  (entschuldigung|sorry|ich meine) [,] /<plain_yes> | ich (denke|glaube) [,] /<as_it_is> | entschuldigen sie die umstande | kostenlos* storn* | stornogebuhr* | stornokosten | alles klar /, dann
  scho | gel | gelle | wa /, | woll | nech | fei | eh /* | denn /, | ei | oje | herrje | gott | mein gott | meine gute | um himmels willen | tjo | so /, | meister | kollege | gnadige frau | (gute|liebe) frau | (guter|lieber) mann | mein (herr|freund|junge) | wenn (sie (wollen|mogen|konnen)|es recht ist|es keine umstande macht) /, | bittschon | bitteschon | unverzuglich | zugig | schnell | gleich mal | auf der stelle | ganz | vollstandig | ein fur alle mal | fur immer | getrost | zum (letzten|dritten|zweiten) mal | namlich | sowieso | ohnehin
  tschuss | [auf] wiederhoren
  (der rest|alles andere) (bleibt|passt|stimmt) [gleich|so|wie es ist] | entschuldigung | sorry | tut mir leid | autsch
  kurz
  [das] macht nichts | [ist] nicht schlimm | [das] ware (nett|lieb|freundlich) | (ist|es ist) halt so
  vollig | voellig | vollkommen | total | hiermit | echt | voll | soweit
  nu | auch /, | fur mich /, | (kurze|eine kurze|noch eine) frage | (sagen sie|sag) mal | aus neugier | sie sind (ein schatz|die beste|der beste|sehr nett) | gute frau | halt eben | nech | ne /? | nun denn | ja mei | mal eben | grad | gerade
  seit <month> | hilft ja nichts | nichts fur ungut | nichts (personliches|gegen sie) | [sie] konnen [ja] nichts dafur | [vielleicht] (ein andermal|ein anderes mal|nachstes (mal|jahr)) /, | [das] (eilt nicht|hat keine eile) | wie (letztes (jahr|mal)|jeden monat|jedes jahr) | lieber (so|jetzt|gleich) als *
  schweren herzens | wohl oder ubel | notgedrungen
  bis (spater|nachher|gleich) /, | diesmal
ending: |
  hinten | am ende | (endet|endend) (auf|mit) | endung | endziffer* | endnummer
from: von | vom | aus
to: auf | zu | zum | zur | nach | an | gegen
preposition: |
  am | um | im | in | ins | mit | fur | bei | beim | per | uber
  von | vom
small: |
  der | die | das | den | dem | des | ein | eine | einen | einem | einer | mein* | ihr | ihre* | unser* | dies* | es | s | ihn | sie | mir | mich | uns | ab | oder | alles | alle | ganze* | gesamte* | selbe* | neue* | ist | sind | werden | soll | endung | endziffern | doktor | dr | herr | herrn | frau | sehr | uhr | davon | dort | hin
  bestellung | auftrag | termin | buchung | reservierung | zahlung | anderung | wechsel | umtausch | uberweisung | kauf | stornierung | kundigung | abo | abonnement | mitgliedschaft | tarif | vertrag | konto | karte | geld | betrag | summe | rechnung | tisch | flug | ticket | adresse | datum | uhrzeit | tag | tage | grosse | nummer | euro* | dollar | franken | cent | personen | monat*
  stutz | mause | kroten | rappen | noch | immer | drin
  volle* | frei | raus | %
  reise | lieferung | produkt | paket | artikel | sache | gebuhr* | preis | kurs | zimmer | anzahlung | vorgang | ganzen | neu
  leute | giro | beide
detail: |
  es | zeit | uhrzeit | datum | tag | betrag | preis
verb_endings: te ten test iert
former: |
  ((der|die|das|den|mein*) (alte|alten|alter|andere|anderen|bisherige*|jetzige*|aktuelle*|vorige*)) /[*] [*] [*] [*] [*]
new: |
  (neue|neuer|neuen|neues) /(anschrift|adresse|lieferadresse|rechnungsadresse|tarif|termin|nummer|flug|grosse|uhrzeit|abschlag)
purpose: |
  miete | vermieter* | mitbewohner* | babysitter* | putzfrau | nachbar* | nichte | neffe* | cousin* | tante | onkel | enkel* | geschenk | geburtstag* | hochzeit | taschengeld | anteil | studium
inquiry: |
  (sagen sie mir|sag mir|(konnen|konnten) sie mir [noch|bitte] sagen|ich (mochte|wollte|wurde gern*|wusste gern*) [noch] wissen|wissen sie) [,] [ob] | [nur] [noch] eine [kurze] frage [noch] | kann ich [das|es|den termin] [auch|noch] (spater|notfalls)
no_objection: |
  (nein|nee*|ne|no) [,] [(nein|nee*|ne) [,]] /<as_it_is>
surprise: |
  oh | ach | ah | ahh* | oje | herrje | autsch
month: |
  januar | februar | marz | april | mai | juni | juli | august | september | oktober | november | dezember | weihnachten | dem sommer
better: |
  besser | praktischer | einfacher | gunstiger | angenehmer | bequemer | entspannter | lieber
