# Finnish: plain answers only. Any other word makes an answer unclear.
yes: kyllä | joo | juu | oikein | se on oikein | pitää paikkansa | juuri niin | aivan | sopii | se sopii | käy | selvä | hyvä on | totta kai | vahvistan
okay: ok | okay
no: ei | en | väärin
wait: hetki | hetkinen | odota | odottakaa
filler: kiitos | kiitos paljon | kiitti
again: Teenkö sen uudelleen?
