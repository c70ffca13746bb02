# Hungarian: plain answers only. Any other word makes an answer unclear.
yes: igen | persze | rendben | rendben van | helyes | így van | pontosan | jó | jó lesz | stimmel | természetesen | megerősítem | oké
okay: ok | okay
no: nem | ne | rossz
wait: pillanat | egy pillanat | várjon
filler: köszönöm | köszönöm szépen | köszi | kérem | legyen szíves
again: Megcsináljam újra?
