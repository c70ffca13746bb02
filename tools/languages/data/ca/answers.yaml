# Catalan: plain answers only. Any other word makes an answer unclear.
yes: sí | d'acord | correcte | és correcte | exacte | això mateix | és clar | i tant | perfecte | molt bé | està bé | endavant | ho confirmo
okay: ok | okay
no: no | incorrecte
wait: un moment | esperi | espera
filler: gràcies | moltes gràcies | si us plau | sisplau
again: Vol que ho torni a fer?
