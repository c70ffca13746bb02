# Swahili: plain answers only. Any other word makes an answer unclear.
yes: ndiyo | ndio | naam | sawa | sahihi | ni sahihi | kweli | kabisa | bila shaka | nakubali | endelea
okay: ok | okay
no: hapana | la | siyo | sio
wait: subiri | ngoja | subiri kidogo
filler: asante | asante sana | tafadhali
again: Je, nifanye tena?
