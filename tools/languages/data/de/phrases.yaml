# What the router itself says to a caller.
read_back: "Zur Bestätigung: {text}. Ist das richtig?"
retry_offer: Ich konnte nicht feststellen, ob das geklappt hat. Soll ich es noch einmal versuchen?
confirmed: Das ist bestätigt.
set_aside: Ich habe nichts bestätigt. Sagen Sie einfach Bescheid, wenn Sie darauf zurückkommen möchten.
quiz_correct: Das ist richtig.
quiz_try_again: Das stimmt nicht. Versuchen Sie es noch einmal.
quiz_wrong: Das stimmt nicht.
quiz_unanswered: Machen wir weiter.
quiz_passed: Sie haben {score} von {count} richtig und damit bestanden.
quiz_not_passed: Sie haben {score} von {count} richtig und damit diesmal nicht bestanden.
holding: Einen Moment, bitte.
broken_promise: Es tut mir leid, das hat nicht geklappt. Könnten Sie mich noch einmal fragen?
missed_words: Entschuldigung, das habe ich nicht gehört. Könnten Sie es wiederholen?
resumed: Entschuldigung, die Verbindung war kurz unterbrochen.
transferring: Ich verbinde Sie jetzt.
transfer_failed: Es tut mir leid, ich konnte Sie nicht verbinden. Kann ich etwas für Sie tun?
please_hold: Bitte bleiben Sie dran, ich versuche, jemanden zu erreichen.
not_reached: Es tut mir leid, niemand konnte Ihren Anruf annehmen. Sie sprechen wieder mit mir.
person_left: Sie sprechen jetzt wieder mit mir.
anyone_there: Sind Sie noch da?
farewell: Vielen Dank für Ihren Anruf. Auf Wiederhören.
farewell_silence: Ich kann Sie nicht hören und beende deshalb das Gespräch. Auf Wiederhören.
farewell_too_long: Wir haben die Höchstdauer für dieses Gespräch erreicht. Rufen Sie gern wieder an, wenn Sie noch etwas brauchen. Auf Wiederhören.
farewell_attempts_spent: Es tut mir leid, ich konnte diese Angaben nicht bestätigen und muss das Gespräch hier beenden. Auf Wiederhören.
offer_keypad: Sie können auch die 1 für Ja oder die 2 für Nein drücken oder eintippen.
repeat_offer: Das habe ich schon einmal gemacht. Soll ich es noch einmal tun?
still_working: Ich arbeite noch daran.
truth_not_done: Es tut mir leid, das wurde nicht ausgeführt.
truth_failed: Es tut mir leid, das hat nicht geklappt.
truth_unknown: Ich konnte nicht feststellen, ob das geklappt hat.
truth_running: Das läuft noch.
truth_held: Das wurde noch nicht ausgeführt.
truth_done: Das hat geklappt.
truth_only_one: Ein Vorgang wurde ausgeführt. Sonst wurde nichts ausgeführt.
truth_part_done: Ein Teil davon wurde ausgeführt.
truth_part_not_done: Ein Teil davon wurde nicht ausgeführt.
truth_part_unknown: Bei einem Teil konnte ich nicht feststellen, ob er ausgeführt wurde.
truth_part_running: Ein Teil davon ist noch in Bearbeitung.
truth_not_verified: Ich konnte Ihre Angaben nicht bestätigen.
truth_figure: Die Angabe, die mir vorliegt, ist {figure}.
not_recorded: Dieses Gespräch wird nicht mehr aufgezeichnet.
truth_no_figure: Es tut mir leid, diese Angabe kann ich Ihnen nicht nennen.
truth_own_rule: Es tut mir leid, dabei kann ich nicht helfen.
# Each of these is the transcript of a recording with its name, such as apology.wav.
apology: Es tut mir leid, wir haben ein technisches Problem und ich kann dieses Gespräch nicht fortsetzen. Bitte rufen Sie später wieder an. Auf Wiederhören.
please_wait: Entschuldigen Sie die Wartezeit. Bitte bleiben Sie dran.
queued: Alle Leitungen sind belegt. Bitte bleiben Sie am Apparat, wir sind so bald wie möglich für Sie da.
turned_away: Leider können wir Ihren Anruf gerade nicht annehmen. Bitte rufen Sie später wieder an. Auf Wiederhören.
# To the person who is rung for a warm transfer. The last two must hold no word for yes or no.
briefing_opening: Hier ist der automatische Assistent, ein Anruf wartet auf Sie.
briefing_reason: "Grund: {text}."
briefing_last_words: "Die Person sagte: {text}."
briefing_facts: "Festgestellt: {text}."
briefing_done: "Bisher erledigt: {text}."
briefing_unsure: "Ergebnis unbekannt: {text}."
briefing_unverified: Die Identität wurde nicht bestätigt.
briefing_keys: Drücken Sie 1 zum Annehmen oder 2 zum Ablehnen, oder sagen Sie es mir.
briefing_question: Nehmen Sie den Anruf an?
