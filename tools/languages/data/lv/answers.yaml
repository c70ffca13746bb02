# Latvian: plain answers only. Any other word makes an answer unclear.
yes: jā | pareizi | tieši tā | protams | labi | der | piekrītu | apstiprinu
okay: ok | okay
no: nē | nepareizi
wait: pagaidiet | mirklīti
filler: paldies | lūdzu
again: Vai man to izdarīt vēlreiz?
