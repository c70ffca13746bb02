# Amharic: plain answers only. Any other word makes an answer unclear.
yes: አዎ | አዎን | እሺ | ትክክል | ትክክል ነው | ልክ ነው
okay: ok | okay
no: አይ | አይደለም | አልፈልግም
wait: ቆይ
filler: አመሰግናለሁ | እባክህ | እባክሽ | እባክዎ
again: እንደገና ላድርገው?
