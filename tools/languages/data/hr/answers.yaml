# Croatian: plain answers only. Any other word makes an answer unclear.
yes: da | točno | tako je | ispravno | u redu | može | naravno | svakako | dobro | slažem se | potvrđujem
okay: ok | okay
no: ne | netočno | krivo
wait: trenutak | samo trenutak | čekajte
filler: hvala | hvala lijepa | molim | molim vas
again: Želite li da to učinim ponovno?
