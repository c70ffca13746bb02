# Romanian: plain answers only. Any other word makes an answer unclear.
yes: da | corect | (este|e) corect | exact | așa (este|e) | sigur | desigur | bineînțeles | bine | în regulă | de acord | sunt de acord | confirm | perfect
okay: ok | okay
no: nu | greșit
wait: un moment | așteptați | o clipă
filler: mulțumesc | mersi | vă rog | te rog
again: Doriți să fac asta din nou?
