# Galician: plain answers only. Any other word makes an answer unclear.
yes: si | correcto | é correcto | de acordo | exacto | claro | perfecto | vale | está ben | adiante | confirmo
okay: ok | okay
no: non | incorrecto
wait: un momento | agarde
filler: grazas | moitas grazas | por favor
again: Quere que o faga de novo?
