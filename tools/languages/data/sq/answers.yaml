# Albanian: plain answers only. Any other word makes an answer unclear.
yes: po | saktë | është e saktë | ashtu është | sigurisht | patjetër | dakord | në rregull | mirë | e konfirmoj
okay: ok | okay
no: jo | gabim
wait: prisni | një moment
filler: faleminderit | ju lutem
again: Ta bëj përsëri?
