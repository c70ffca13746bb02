# Uzbek: plain answers only. Any other word makes an answer unclear.
yes: ha | to'g'ri | albatta | xo'p | mayli | yaxshi | roziman | tasdiqlayman
okay: ok | okay
no: yo'q | noto'g'ri | emas
wait: kuting | bir daqiqa
filler: rahmat | iltimos
again: Buni qaytadan bajaraymi?
