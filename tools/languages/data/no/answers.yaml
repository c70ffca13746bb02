# Norwegian: plain answers only. Any other word makes an answer unclear.
yes: ja | jo | jepp | riktig | korrekt | det er (riktig|korrekt|greit|fint) | det stemmer | stemmer | nettopp | akkurat | selvfølgelig | greit | i orden | gjerne
okay: ok | okay
no: nei | feil | ikke
wait: vent | vent litt | et øyeblikk
filler: takk | tusen takk
again: Skal jeg gjøre det på nytt?
