# Slovenian: plain answers only. Any other word makes an answer unclear.
yes: da | ja | drži | tako je | pravilno | točno | seveda | v redu | prav | dobro | se strinjam | potrjujem
okay: ok | okay
no: ne | narobe
wait: trenutek | počakajte
filler: hvala | hvala lepa | prosim
again: Naj to naredim še enkrat?
