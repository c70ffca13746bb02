# Swedish: plain answers only. Any other word makes an answer unclear.
yes: ja | jo | japp | javisst | visst | det stämmer | stämmer | rätt | korrekt | det är (rätt|korrekt|bra) | det (går|blir) bra | precis | absolut | självklart | okej | gärna
okay: ok | okay
no: nej | nä | fel | inte
wait: vänta | vänta lite | ett ögonblick
filler: tack | tack så mycket
again: Ska jag göra det igen?
