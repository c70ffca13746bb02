# Polish: plain answers only. Any other word makes an answer unclear.
yes: tak | zgadza się | wszystko się zgadza | dokładnie | oczywiście | jasne | pewnie | dobrze | w porządku | potwierdzam | zgadzam się | zgoda | okej
okay: ok | okay
no: nie | źle
wait: chwileczkę | chwila | moment | proszę (poczekać|zaczekać)
filler: dziękuję | dziękuję bardzo | dzięki | proszę | poproszę
again: Czy mam to zrobić jeszcze raz?
