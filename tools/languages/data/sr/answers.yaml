# Serbian: plain answers only. Any other word makes an answer unclear.
yes: да | тачно | тако је | у реду | може | наравно | важи | добро | потврђујем | da | tačno | tako je | u redu | može | naravno | važi | dobro | potvrđujem
okay: ok | okay
no: не | нетачно | ne | netačno
wait: сачекајте | тренутак | sačekajte | trenutak
filler: хвала | молим вас | hvala | molim vas
again: Да ли да то урадим поново?
