# Slovak: plain answers only. Any other word makes an answer unclear.
yes: áno | hej | správne | to je správne | presne | presne tak | súhlasím | potvrdzujem | dobre | určite | samozrejme | v poriadku
okay: ok | okay
no: nie | zle | nesúhlasím
wait: moment | počkajte | chvíľu
filler: ďakujem | vďaka | prosím
again: Mám to urobiť znova?
