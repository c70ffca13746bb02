# Macedonian: plain answers only. Any other word makes an answer unclear.
yes: да | точно | така е | во ред | секако | добро | може | се согласувам | потврдувам
okay: ok | okay
no: не | погрешно
wait: момент | почекајте
filler: благодарам | фала | ве молам
again: Да го направам ли тоа повторно?
