# Malayalam: plain answers only. Any other word makes an answer unclear.
yes: അതെ | ശരി | ശരിയാണ് | ഉവ്വ് | തീർച്ചയായും
okay: ok | okay
no: അല്ല | ഇല്ല | വേണ്ട
wait: ഒരു മിനിറ്റ്
filler: നന്ദി | ദയവായി
again: ഞാൻ ഇത് വീണ്ടും ചെയ്യട്ടെ?
