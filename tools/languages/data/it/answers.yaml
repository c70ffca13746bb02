# Italian: plain answers only. Any other word makes an answer unclear.
yes: sì | certo | certamente | esatto | esattamente | giusto | corretto | è (giusto|corretto|così) | tutto (giusto|corretto) | va bene | va benissimo | benissimo | perfetto | d'accordo | sono d'accordo | confermo | assolutamente | proceda | procedi | senz'altro | volentieri
okay: ok | okay
no: no | non | sbagliato
wait: un (attimo|momento|secondo) | aspetti | aspetta
filler: grazie | grazie mille | per favore | per piacere | pure | ehm | allora
again: Vuole che lo faccia di nuovo?
