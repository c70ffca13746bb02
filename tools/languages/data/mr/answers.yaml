# Marathi: plain answers only. Any other word makes an answer unclear.
yes: हो | होय | बरोबर | बरोबर आहे | ठीक आहे | चालेल | नक्की
okay: ok | okay
no: नाही | नको | चूक
wait: थांबा | एक मिनिट
filler: धन्यवाद | कृपया
again: मी हे पुन्हा करू का?
